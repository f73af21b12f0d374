// Projects in the browser's storage: they are made with the pointer, they last, and they come and go as packs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { build, folder, root, samara, succeeds, visit } from "./game.js";

/** Where the studio draws these in the tests' page. */
const [FILE, DOWNLOAD, PLATFORM, TITLE, ADD_PICTURE] = [[410, 15], [460, 103], [576, 98], [700, 346], [417, 96]];
const [LOW, HIGH] = [[[240, 300], [350, 300]], [[230, 200], [360, 200]]];
const SITE = "games/studio/";

const inPack = (pack, file) =>
  execFileSync("python3", ["-c", "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))", pack, file]);
const floorsOf = (project) => {
  const { reachable, unreachable } = JSON.parse(samara("reach", project, "--json").stdout);
  return reachable.length + unreachable.length;
};
const downloadPack = (game) => game.download(() => game.click(FILE).then(() => game.click(DOWNLOAD)));
const alert = (game, text) => game.page.getByRole("alert").filter({ hasText: text });

async function addPlatform(game, ends) {
  await game.click(PLATFORM);
  await game.drag(...ends);
  await game.tap("Escape");
}

async function newGame(game, name) {
  await game.load();
  await game.tap("ArrowUp", "Enter");
  await game.page.keyboard.type(name).then(() => game.frames());
  await game.tap("Enter");
  await game.ticks(5);
}

/** From the title screen's Open. */
async function openByName(game, name) {
  await game.load();
  await game.tap("ArrowUp", "ArrowUp", "Enter");
  await game.page.keyboard.type(name).then(() => game.frames());
  await game.tap("Enter");
  await game.ticks(5);
}

/** Each stored file's text, by its path. */
const storedFiles = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const files = await result((await result(indexedDB.open("samara"))).transaction("files").objectStore("files").getAll());
    return Object.fromEntries(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
  });

const mapsOf = (files) => JSON.stringify(Object.entries(files).filter(([path]) => path.includes("/maps/")));

async function until(game, isWanted) {
  for (let tries = 0; !isWanted(await storedFiles(game.page)); tries++) {
    assert.ok(tries < 40, "it was not stored");
    await game.frames();
  }
}

/** Gives the stored maps, once they have changed. */
async function save(game) {
  const before = mapsOf(await storedFiles(game.page));
  await game.tap("Control+KeyS");
  await until(game, (files) => mapsOf(files) !== before);
  return mapsOf(await storedFiles(game.page));
}

before(() => {
  succeeds(build("--out", SITE));
  succeeds(samara("new", "fresh", "--class", "archer"));
});

test("a map is made with the pointer, outlasts a reload and a closed tab, and its pack plays on a desktop", async () => {
  const game = await visit(SITE);
  await newGame(game, "Moon garden");
  await addPlatform(game, LOW);
  const korean = `-${statSync(join(root, "web/assets/fonts/korean.otf")).size}.otf`;
  assert.deepEqual(game.asked.filter((url) => url.endsWith(".otf")), []);
  await game.click(TITLE);
  await game.page.keyboard.insertText(" 달빛").then(() => game.frames());
  await game.tap("Enter", "Control+KeyS");
  assert.deepEqual(game.asked.filter((url) => url.endsWith(".otf")).map((url) => url.endsWith(korean)), [true]);
  const picture = join(root, "assets/characters/pelter.png");
  await game.drop(picture);
  await game.click(ADD_PICTURE);
  await until(game, (files) => "projects/Moon garden/art/characters/pelter.png" in files);

  await game.load();
  await game.ticks(5);
  await addPlatform(game, HIGH);
  await save(game);
  const later = await game.otherTab();
  await game.page.close();
  await openByName(later, "Moon");
  const pack = await downloadPack(later);
  assert.equal(floorsOf(pack), floorsOf("fresh") + 2);
  assert.match(inPack(pack, "maps/home.ron").toString(), /name: "Home 달빛"/);
  assert.deepEqual(inPack(pack, "art/characters/pelter.png"), readFileSync(picture));
  assert.equal(JSON.parse(samara("hunt", pack, "--json").stdout).finished, true);
  game.assertNoErrors();
  later.assertNoErrors();
});

test("the first save of a site's pack keeps a copy with its edits and its art, and a second tab cannot save over it", async () => {
  succeeds(build(join(root, "examples/pixel-quest"), "--out", "games/pixels"));
  const first = await visit("games/pixels/");
  await first.load();
  await first.tap("KeyT");
  await first.click([604, 66]);
  await addPlatform(first, LOW);
  await first.tap("Control+KeyS");
  await first.page.waitForFunction(() => sessionStorage.getItem("samara/last project"));
  const floors = floorsOf(join(root, "examples/pixel-quest"));
  const pack = await downloadPack(first);
  assert.equal(floorsOf(pack), floors + 1);
  succeeds(samara("check", "--strict", pack));

  const second = await first.otherTab();
  const project = await first.page.evaluate(() => sessionStorage.getItem("samara/last project"));
  await second.page.addInitScript((project) => sessionStorage.setItem("samara/last project", project), project);
  await second.load();
  await second.ticks(5);
  await addPlatform(second, HIGH);
  await first.page.bringToFront();
  await first.tap("Control+KeyZ");
  const saved = await save(first);
  await second.page.bringToFront();
  await second.tap("Control+KeyS");
  assert.equal(mapsOf(await storedFiles(second.page)), saved);
  assert.equal(floorsOf(await first.page.bringToFront().then(() => downloadPack(first))), floors);
});

test("with storage refused, that is said at once, and the project can still be downloaded", async () => {
  const game = await visit(SITE);
  await game.page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
  });
  await newGame(game, "Brief");
  await alert(game, "NOT saved: this browser refuses").getByRole("button").click();
  assert.equal(floorsOf(await downloadPack(game)), floorsOf("fresh"));
});

/** A page with the storage's script and no engine, so that the order of events can be chosen. */
async function bare(game) {
  const engine = readdirSync(join(folder, SITE)).find((name) => name.startsWith("engine-"));
  writeFileSync(join(folder, SITE, "bare.html"), "<body>");
  await game.goto("bare.html");
  await game.page.evaluate(async (url) => {
    // As for a tab that the browser has put to sleep.
    BroadcastChannel.prototype.postMessage = () => {};
    window.projects = await import(url);
    await window.projects.loadProjects(() => {});
  }, new URL(`${engine}/projects.js`, game.page.url()).href);
  const store = (files) => files.forEach(([path, text]) => window.projects.storeFile(path, new TextEncoder().encode(text)));
  return {
    store: (...files) => game.page.evaluate(store, files),
    settle: () => game.page.waitForFunction(() => !window.projects.hasUnstoredWork(), null, { polling: 50 }),
  };
}

test("of two tabs that save one file at once, both keep their work", async () => {
  const game = await visit(SITE);
  const other = await game.otherTab();
  const [first, second] = [await bare(game), await bare(other)];
  await first.store(["projects/a/maps/b.ron", "first"]).then(first.settle);
  await second.store(["projects/a/maps/b.ron", "second"]).then(second.settle);
  await alert(other, /Another tab saved first.*maps.b\.other-/).waitFor();
  const { "projects/a/maps/b.ron": kept, ...rest } = await storedFiles(game.page);
  assert.deepEqual([kept, Object.values(rest)], ["first", ["second"]]);
});

test("a save that does not fit is said at once, and changes nothing", async () => {
  const game = await visit(SITE, { storageBytes: 1e6 });
  const tab = await bare(game);
  await tab.store(["projects/a/small.ron", "old"]).then(tab.settle);
  // Random, since the storage compresses.
  const large = Array.from({ length: 400_000 }, () => Math.random().toString(36)).join("");
  await tab.store(["projects/a/small.ron", "new"], ["projects/a/large.ron", large]);
  await alert(game, "NOT saved: this browser's storage is full").waitFor();
  assert.deepEqual(await storedFiles(game.page), { "projects/a/small.ron": "old" });

  await tab.store(["projects/a/large.ron", "smaller"]);
  // A private window of Chromium, as this is, sometimes goes on counting the failed write as used room.
  await game.page.liftQuota?.();
  await alert(game, "has now been saved").waitFor();
  assert.deepEqual(await storedFiles(game.page), { "projects/a/large.ron": "smaller", "projects/a/small.ron": "new" });
});
