import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { build, root, visit } from "./game.js";

const PHONE = { viewport: { width: 740, height: 360 }, isMobile: true, hasTouch: true };
/** Where the game draws these on that screen. */
const [NEW_ADVENTURE, FIRST_ROW] = [{ x: 370, y: 150 }, { x: 370, y: 104 }];

test("a phone finishes the first quest by touch alone", async () => {
  const built = build(join(root, "tests/released/v2/adventure-project"), "--out", "games/errand");
  assert.equal(built.status, 0, built.stderr);
  const game = await visit("games/errand/", [], PHONE);
  await game.load();
  const client = await game.page.context().newCDPSession(game.page);
  const touch = async (point, during = () => {}) => {
    await client.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
    await during();
    await client.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await game.frames();
  };
  const on = async (selector, across = 0.5, down = 0.5) => {
    const box = await game.page.locator(selector).boundingBox();
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  };
  const [left, right, up, attack] = await Promise.all([on("#pad", 0.1), on("#pad", 0.9), on("#pad", 0.5, 0.1), on("text=Attack")]);
  const walk = (way, ticks) => touch(way, () => game.ticks(ticks));
  const saved = () => game.page.waitForTimeout(1200).then(() => game.frames()).then(() => game.kept(/saves.id_Errand-\w+.ron/));
  /** The host stands near the left end, so this looks for it from there. */
  const talk = async (ticks, isDone) => {
    await walk(left, ticks);
    for (let tries = 0; !isDone.test(await saved()); tries++) {
      assert.ok(tries < 40, await saved());
      // On a slow machine a step may go past it.
      await (tries % 8 === 7 ? walk(left, 200) : walk(right, 12));
      await touch(up);
      await touch(FIRST_ROW);
    }
  };

  await touch(NEW_ADVENTURE);
  await talk(30, /active: \{\s*"errand"/);
  await walk(right, 120);
  for (let tries = 0; !/"scarf"/.test(await saved()); tries++) {
    assert.ok(tries < 40, await saved());
    await touch(attack, () => game.ticks(100));
    await walk(tries % 6 < 3 ? right : left, 60);
  }
  await talk(320, /done: \[\s*"errand"/);
  game.assertNoErrors();
});
