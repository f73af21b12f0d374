import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, folder, isFirefox, visit } from "./game.js";

const PHONE = { viewport: { width: 740, height: 360 }, isMobile: true, hasTouch: true };
/** Where the game draws these on that screen. */
const [NEW_ADVENTURE, FIRST_ROW] = [{ x: 370, y: 150 }, { x: 370, y: 104 }];
/** The host stands at the left end and the weed stays put, so no step depends on how fast the machine is. */
const PROJECT = {
  "samara.ron": `(version: 3, id: "weeds", name: "Weeds", first_map: "yard", data: "data.ron")`,
  "maps/yard.ron": `(version: 3, spawns: [(0, 0)], runs: [(points: [(-100, 0), (600, 0)])], mobs: [(kind: "weed", at: (240, 0))])`,
  "data.ron": `(version: 3, mobs: [(name: "weed", hp: 1, speed: 0, attack: 0, avoid: 0, level: 1, exp: 1)], adventure: (
    start_with: [("arrows", 1), ("bow", 1)],
    items: [(name: "arrows", effect: Arrows(200)), (name: "bow", icon: "twig_bow", effect: Bow(attack: 20, level: 1))],
    npcs: [(name: "host", look: Miner, map: "yard", at: (-60, 0))],
    quests: [(name: "weeding", from: "host", offer: ["Go."], thanks: "Good.", needs: [Defeat("weed", 1)], coins: 1)],
  ))`,
};

async function real(page) {
  const client = await page.context().newCDPSession(page);
  return (point, isDown) =>
    client.send("Input.dispatchTouchEvent", { type: isDown ? "touchStart" : "touchEnd", touchPoints: isDown ? [point] : [] });
}

/** Playwright cannot hold a finger down in Firefox, so the page is sent the events that one would cause. */
const simulated = (page) => (point, isDown) =>
  page.evaluate(
    ([{ x, y }, isDown]) => {
      const finger = { pointerType: "touch", pointerId: 7, isPrimary: true, clientX: x, clientY: y, bubbles: true, cancelable: true };
      document.elementFromPoint(x, y).dispatchEvent(new PointerEvent(isDown ? "pointerdown" : "pointerup", finger));
    },
    [point, isDown],
  );

test("a phone finishes the first quest by touch alone", async () => {
  mkdirSync(join(folder, "weeds/maps"), { recursive: true });
  for (const [path, text] of Object.entries(PROJECT)) writeFileSync(join(folder, "weeds", path), text);
  const built = build("weeds", "--out", "games/weeds");
  assert.equal(built.status, 0, built.stderr);
  const game = await visit("games/weeds/", PHONE);
  await game.load();
  const send = isFirefox ? simulated(game.page) : await real(game.page);
  const touch = async (point, ticks = 0) => {
    const down = send(point, true);
    // A tap is sent whole, or a slow frame would make a long press of it.
    if (ticks) await down.then(() => game.ticks(ticks));
    await Promise.all([down, send(point, false)]);
    await game.frames();
  };
  const on = async (selector, across = 0.5, down = 0.5) => {
    const box = await game.page.locator(selector).boundingBox();
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  };
  await touch(NEW_ADVENTURE);
  const [left, right, up, attack] = await Promise.all([on("#pad", 0.1), on("#pad", 0.9), on("#pad", 0.5, 0.1), on("text=Attack")]);
  const talk = async (saved) => {
    await touch(left, 80);
    await touch(up);
    await touch(FIRST_ROW);
    await game.page.waitForFunction((saved) => Object.values(localStorage).some((file) => saved.test(file)), saved);
  };

  await talk(/active: \{\s*"weeding"/);
  await touch(right, 2);
  await touch(attack, 150);
  await talk(/done: \[\s*"weeding"/);
  game.assertNoErrors();
});
