// Saves, runs and dropped files: nothing is lost, and a bad file changes nothing.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { build, folder, root, samara, succeeds, visit } from "./game.js";

const released = join(root, "tests/released/v2");
const menu = (game, row) => game.tap("Escape", ...Array(row).fill("ArrowDown"), "Enter");
const SAVE = /saves.id_[\w-]+\.ron$/;

/** `sim` fails if the replay ends elsewhere. */
function replays(file, project) {
  const ran = samara("sim", project, "--script", file);
  assert.deepEqual([ran.status, ran.stderr], [0, ""]);
  return ran.stdout;
}

before(() => succeeds(build(join(released, "adventure-project"), "--out", "games/errand")));

test("another tab's progress is never written over, and a run can be saved after a reload", async () => {
  const game = await visit("games/errand/");
  await game.load();
  await game.tap("Space");
  const further = (await game.kept(SAVE)).replace("level: 1,", "level: 9,");
  await game.page.evaluate(
    ([pattern, text]) => localStorage.setItem(Object.keys(localStorage).find((key) => pattern.test(key)), text),
    [SAVE, further],
  );
  await game.hold("KeyX", 40);
  await game.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith(".other-1.ron")));
  assert.equal(await game.kept(SAVE), further);

  await game.tap("Escape");
  await game.load();
  await game.tap("Space");
  const earlier = await game.download(() => menu(game, 2));
  assert.match(readFileSync(earlier, "utf8"), /^\d+ A$/m);
  replays(earlier, join(released, "adventure-project"));
  game.assertNoErrors();
});

test("a dropped pack has a run of its own, and outlasts a cut-off copy", async () => {
  succeeds(samara("new", "other"));
  succeeds(samara("pack", "other", "--out", "other.samara"));
  mkdirSync(join(folder, "cut"));
  writeFileSync(join(folder, "cut/other.samara"), readFileSync(join(folder, "other.samara")).subarray(0, 900));
  renameSync(join(folder, "other.samara"), join(folder, "other.samara.download"));

  const game = await visit("games/errand/");
  await game.load();
  await game.tap("Space");
  await game.hold("ArrowRight", 10);
  await game.drop(join(folder, "other.samara.download"));
  await game.hold("ArrowRight", 10);
  await game.drop(join(folder, "cut/other.samara"));
  await game.hold("ArrowRight", 10);
  const run = await game.download(() => menu(game, 2));
  assert.match(readFileSync(run, "utf8"), /^@map project:.maps.glade.ron$/m);
  replays(run, "other");
  game.assertNoErrors();
});

test("with storage and downloads forbidden, the adventure goes on and its run can be copied", async () => {
  writeFileSync(
    join(folder, "games/frame.html"),
    `<iframe src="errand/" sandbox="allow-scripts allow-same-origin" style="width: 740px; height: 540px"></iframe>`,
  );
  const game = await visit("games/frame.html");
  await game.page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    }),
  );
  await game.goto();
  const frame = game.page.frameLocator("iframe");
  await frame.locator("#game[data-tick]").waitFor();
  await game.pressAt(20, 300);
  await game.tap("Space");
  await frame.getByRole("alert").filter({ hasText: "will not store your progress" }).getByRole("button").click();
  // The title screen, and then Continue.
  await menu(game, 4);
  await game.tap("Space");
  await menu(game, 1);
  const text = await frame.getByRole("textbox").inputValue();
  assert.match(text, /^@progress \(hp/m);
  writeFileSync(join(folder, "copied.txt"), text);
  replays("copied.txt", join(released, "adventure-project"));
});
