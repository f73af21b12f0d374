import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { build, folder, samara, succeeds, visit } from "./game.js";

test("one recording of the whole adventure gives the desktop's trace, byte for byte", async () => {
  succeeds(build("--out", "games/trace"));
  const script = join(folder, "games/trace/script.txt");
  const hunt = samara("hunt", "adventure", "--json", "--record", script);
  assert.equal(JSON.parse(hunt.stdout).finished, true);
  const native = samara("sim", "--script", script);
  succeeds(native);

  // An engine that starts with this file plays it with no window.
  const [bytes, index] = [readFileSync(script), join(folder, "games/trace/index.html")];
  const file = JSON.stringify({ name: "script.txt", url: "script.txt", size: bytes.length, crc: crc32(bytes) });
  writeFileSync(index, readFileSync(index, "utf8").replace("[{", `[${file.replaceAll('"', "&quot;")}, {`));
  const game = await visit("games/trace/");
  const [here, there] = [readFileSync(await game.download(game.goto), "utf8"), native.stdout].map((it) => it.split("\n"));
  const first = there.findIndex((line, place) => line !== here[place]);
  assert.deepEqual([here.length, here[first]], [there.length, there[first]]);
});
