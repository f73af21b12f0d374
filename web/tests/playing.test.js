import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { build, folder, root, samara, succeeds, visit } from "./game.js";

const released = join(root, "tests/released/v2");
const saveRun = (game, ...others) => game.download(() => game.tap("Escape", "ArrowDown", ...others, "Enter"));

/** Gives the trace, once it is seen to end where the browser did. */
function replay(file, ...project) {
  const ran = samara("sim", ...project, "--script", file);
  succeeds(ran);
  assert.doesNotMatch(ran.stderr, /warning: the /);
  const trace = ran.stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual([trace.at(-1).x, trace.at(-1).y], /^@end (.+),(.+)$/m.exec(readFileSync(file, "utf8")).slice(1).map(Number));
  return trace;
}

before(() => {
  succeeds(build(join(released, "adventure-project"), "--out", "games/errand", "--no-studio"));
  succeeds(build("--out", "games/plain"));
});

test("a project is played, is found again after a reload, and its run replays natively", async () => {
  const game = await visit("games/errand/");
  await game.load();
  await game.tap("Space");
  await game.tap("KeyM");
  await game.hold("ArrowRight", 110);
  await game.tap("Space");
  await game.hold("KeyX", 120);
  const first = await saveRun(game);
  assert.ok(replay(first, join(released, "adventure-project")).some((line) => line.hits));
  await game.tap("Escape");
  await game.page.waitForTimeout(1500).then(() => game.frames());
  const arrows = /arrows: (\d+)/.exec(await game.kept(/saves.id_Errand-\w+.ron/))[1];
  assert.ok(arrows < 200, "arrows were shot");

  await game.load();
  await game.tap("Space", "KeyT");
  await game.hold("ArrowRight", 20);
  assert.match(await game.kept(/settings/), /muted: true/);
  const second = await saveRun(game);
  assert.match(readFileSync(second, "utf8"), new RegExp(`@progress .*arrows: ${arrows}\\b`));
  replay(second, join(released, "errand.samara"));

  // From the end, since an earlier run may be on offer too.
  await game.tap("Escape", ...Array(3).fill("ArrowUp"), "Enter");
  assert.match(await game.kept(/settings/), /muted: false/);
  game.assertNoErrors();
});

test("sound starts at the first key, keys do not scroll, a gamepad plays, and the game fills any window", async () => {
  const game = await visit("games/plain/");
  await game.page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...rest) {
      window.sound = this.context;
      window.isAudible ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      start.apply(this, rest);
    };
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await game.load();
  await game.page.evaluate(() => {
    window.passed = [];
    addEventListener("keydown", (event) => event.defaultPrevented || window.passed.push(event.code));
  });
  await game.tap("ArrowDown", "Space", "Space", "F12");
  await game.page.waitForFunction(() => window.isAudible && window.sound.state === "running");
  assert.deepEqual(await game.page.evaluate(() => window.passed), ["F12"]);

  await game.page.evaluate(() => (window.pad.axes[0] = 1));
  await game.ticks(30);
  await game.page.evaluate(() => (window.pad.axes[0] = 0));
  assert.match(readFileSync(await saveRun(game, "ArrowDown"), "utf8"), /^\d+ R$/m);

  await game.page.setViewportSize({ width: 333, height: 444 }).then(() => game.frames());
  const size = () => ["width", "height"].map((side) => document.querySelector("#game")[side]);
  assert.deepEqual(await game.page.evaluate(size), [333, 444]);
  await game.tap("Escape", "ArrowUp", "Enter");
  await game.page.waitForFunction(() => document.fullscreenElement !== null);
  await game.page.evaluate(() => document.exitFullscreen()).then(() => game.frames());
  assert.doesNotMatch(await game.kept(/settings/), /full_screen/);
  game.assertNoErrors();
});

test("a dropped pack and a dropped map play, the studio rewinds, and a tuning is downloaded", async () => {
  const game = await visit("games/plain/");
  await game.load();
  await game.drop(join(released, "errand.samara"));
  await game.tap("Space");
  await game.hold("ArrowRight", 20);
  replay(await saveRun(game), join(released, "errand.samara"));

  await game.load();
  await game.drop(join(released, "wall.ron"));
  await game.tap("KeyT");
  await game.hold("ArrowRight", 60);
  await game.tap("KeyP");
  const last = await game.tick();
  await game.tap("Comma");
  assert.equal(await game.tick(), last - 1);
  // On the slider of jump_speed.
  await game.pressAt(580, 296);
  const tuning = await game.download(() => game.tap("Control+KeyS"));
  const height = JSON.parse(samara("measure", "--json", "--tuning", tuning).stdout).jump_height;
  assert.ok(height > 0 && height < 70, `the jump is ${height} px`);
  writeFileSync(join(folder, "wall.ron"), readFileSync(join(released, "wall.ron")));
  assert.ok(replay(await saveRun(game, "ArrowDown")).at(-1).x > -2, "the wall stops the player");
  game.assertNoErrors();
});

test("the bar fills, and a browser with no WebGL 2 or a site with a missing file says so", async () => {
  const says = (game, text) => game.page.getByRole("status").filter({ hasText: text }).waitFor();
  const without = await visit("games/errand/", { hasWebGl: false });
  await without.goto().then(() => says(without, "needs WebGL 2"));

  const game = await visit("games/errand/");
  const held = new Promise((resolve) => game.page.route("**/pack.zip", resolve));
  await game.goto();
  await game.page.waitForFunction(() => document.querySelector("progress").position > 0.99);
  await (await held).fulfill({ status: 404 });
  await says(game, "pack.zip is missing");

  // The cause stays while the other files go on arriving.
  await game.page.route("**/pack.zip", (route) => route.fulfill({ status: 404 }));
  await game.goto();
  await game.page.waitForFunction(() => document.querySelector("progress").position > 0.99);
  assert.match(await game.page.getByRole("status").textContent(), /pack.zip is missing/);
});

test("a shipped game fetches at most 7 MB before its first frame, however much art it has for later", async () => {
  succeeds(samara("new", "shipped", "--class", "archer"));
  const far = `(version: 3, spawns: [(0, 0)], runs: [(points: [(-99, 0), (99, 0)])], pictures: [(art: "pictures/view", at: (0, 0))])`;
  writeFileSync(join(folder, "shipped/maps/far.ron"), far);
  mkdirSync(join(folder, "shipped/art/pictures"));
  const picture = readFileSync(join(root, "assets/props/growth.png"));
  writeFileSync(join(folder, "shipped/art/pictures/view.png"), Buffer.concat([picture, randomBytes(3e6)]));
  succeeds(build("shipped", "--out", "games/shipped", "--no-studio"));
  assert.ok(readdirSync(join(folder, "games/shipped/fetched")).some((name) => name.endsWith(`-${picture.length + 3e6}.png`)));

  const game = await visit("games/shipped/");
  await game.load();
  const bytes = await game.page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName("first frame");
    const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    return files.reduce((sum, file) => sum + (file.startTime < startTime ? file.decodedBodySize : 0), 0);
  });
  assert.ok(bytes > 1e6 && bytes <= 7e6, `${bytes} bytes`);
  game.assertNoErrors();
});

test("art that does not arrive is said, and the game starts once it does", async () => {
  const game = await visit("games/errand/");
  await game.page.route("**/fetched/*", (route) => route.abort());
  await game.goto();
  const notice = game.page.getByRole("alert").filter({ hasText: "did not arrive" });
  await notice.waitFor();
  assert.equal(await game.page.getAttribute("#game", "data-tick"), null);
  await game.page.unroute("**/fetched/*");
  await game.page.waitForSelector("#cover", { state: "hidden" });
  await notice.waitFor({ state: "detached" });
});

test("a build replaces only its own files, and a project's name stays text", () => {
  const name = `<b>"it's" $1 é.2`;
  succeeds(samara("new", name));
  succeeds(build(join(released, "errand.samara"), "--zip", "site.zip"));
  writeFileSync(join(folder, "site/CNAME"), "mine");
  succeeds(build(name, "--zip", "site.zip"));
  assert.equal(readdirSync(join(folder, "site")).filter((file) => file.startsWith("project-")).length, 1);
  assert.ok(existsSync(join(folder, "site/CNAME")));
  assert.ok(readFileSync(join(folder, "site/index.html"), "utf8").includes("<h1>&lt;b&gt;&quot;it&apos;s&quot; $1 é.2</h1>"));

  mkdirSync(join(folder, "blog"));
  writeFileSync(join(folder, "blog/index.html"), "mine");
  assert.match(build("--out", "blog").stderr, /blog: is in use/);
  assert.match(build("--zip", "blog/index.html").stderr, /index.html: is in use/);
  assert.match(build("blog").stderr, /blog: is no project/);
  assert.equal(readFileSync(join(folder, "blog/index.html"), "utf8"), "mine");
});
