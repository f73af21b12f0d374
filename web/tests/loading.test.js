// From the link to the first frame. The engine is slow to start, so only the first two tests let it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { build, folder, isFirefox, newPage, root, succeeds } from "./game.js";
import { compressing, framed, host, itch, plain } from "./hosts.js";

const project = join(root, "tests/released/v2/adventure-project");
const site = join(folder, "uploaded");
const python = (...words) => execFileSync("python3", words, { cwd: folder });
const filesOf = (top) => readdirSync(top, { recursive: true }).filter((file) => statSync(join(top, file)).isFile());

before(() => {
  succeeds(build(project, "--zip", "game.zip"));
  python("-m", "zipfile", "--extract", "game.zip", site);
});

/**
 * Has the game's page tell its state through the console, since all of Playwright's ways of asking count as the
 * player's gesture. Gives a function that waits for a state.
 */
async function overhear(page) {
  await page.addInitScript(() => {
    let sound;
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        sound = super(options);
      }
    };
    setInterval(() => {
      const [cover, bar, status] = ["#cover", "progress", "#cover p"].map((part) => document.querySelector(part));
      if (!status) return;
      const state = {
        isPlaying: cover.hidden,
        hasFailed: bar.hidden,
        status: status.textContent,
        asksForClick: document.querySelector("#unfocused")?.checkVisibility(),
        hasKeys: document.hasFocus() && document.activeElement.id === "game",
        sound: sound?.state,
        isTouched: navigator.userActivation.hasBeenActive,
      };
      console.debug(`state ${JSON.stringify(state)}`);
    }, 200);
  });
  return async (isWanted) => {
    const read = (message) => JSON.parse(message.text().slice("state ".length));
    return read(await page.waitForEvent("console", (message) => /^state /.test(message.text()) && isWanted(read(message))));
  };
}

const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const progress = (page) => page.locator("progress").evaluate((bar) => [bar.value, bar.max]);
const sizes = (pattern) =>
  filesOf(site).reduce((sum, file) => sum + (pattern.test(file) ? statSync(join(site, file)).size : 0), 0);
const stop = () => {};
const signInPage = (response) =>
  response.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "max-age=9999" }).end("<h1>Sign in</h1>");

/** Loads the game and touches nothing. */
async function untouched(url) {
  const page = await newPage();
  const until = await overhear(page);
  await page.goto(url);
  const loaded = await until((state) => state.isPlaying || state.hasFailed);
  assert.ok(loaded.isPlaying, loaded.status);
  // To Firefox, Playwright's own scripts count as a touch, so there the sound may have begun.
  if (!isFirefox) assert.deepEqual([loaded.sound, loaded.isTouched], ["suspended", false]);
  return { page, until, loaded };
}

test("the first key starts the sound of a visitor who touched nothing, on a host that compresses", async () => {
  const { page, until, loaded } = await untouched((await host(site, compressing)).url);
  assert.ok(!loaded.asksForClick);
  await page.keyboard.press("ArrowDown");
  await until((state) => state.sound === "running");
});

test("it plays in a frame on itch.io, and asks for the click that brings the keys and the sound", async () => {
  const { page, until, loaded } = await untouched(await framed((await host(site, itch)).url));
  assert.equal(loaded.asksForClick, !loaded.hasKeys);
  await page.mouse.click(30, 100);
  await until((state) => state.sound === "running" && state.hasKeys && !state.asksForClick);
});

test("a bad copy in the cache is replaced", async () => {
  const [page, server] = [await newPage(), await host(site, plain)];
  // An engine that only draws its first frame.
  const engine = (response) => response.end("import { report } from './page.js'; export default () => report(0, false);");
  server.faults = { "samara.js": engine, "assets.zip": signInPage };
  await page.goto(server.url);
  await says(page, "arrived damaged");
  delete server.faults["assets.zip"];
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForSelector("#cover", { state: "hidden" });
});

test("the bar counts the same bytes from every host, and a download that stalls says so", async () => {
  for (const treat of [plain, compressing, itch]) {
    const [page, server] = [await newPage(), await host(site, treat)];
    server.faults = { "pack.zip": stop };
    await page.clock.install();
    await page.goto(server.url);
    const expected = [sizes(/\.bin|assets.zip/), sizes(/\.(bin|zip)$/)];
    await page.waitForFunction((bytes) => document.querySelector("progress").value >= bytes, expected[0]);
    assert.deepEqual(await progress(page), expected, treat.name);
    await page.clock.fastForward(60_000);
    await says(page, "Nothing is arriving");
  }
});

test("each way that a file can fail says what to do, and the engine does not start", async () => {
  const code = (status) => (response) => response.writeHead(status).end();
  const cut = (response, body) =>
    response.writeHead(200, { "Content-Length": body.length }).write(body.subarray(0, body.length >> 1), () => response.destroy());
  const short = (response, body) => response.end(body.subarray(0, -9));
  const long = (response, body) => response.end(Buffer.concat([body, body]));
  const changed = (response, body) => response.end(body.fill(body.at(-99) ^ 1, body.length - 99, body.length - 98));
  const faults = [
    ["load.js", code(503), /did not arrive. Check your connection/],
    ["load.js", (response) => response.end(), /did not arrive/],
    ["page.js", signInPage, /did not arrive/],
    ["download.js", short, /did not arrive/],
    ["samara.js", code(404), /did not arrive/],
    ["samara.bin", code(503), /busy or down. Wait a minute/],
    ["samara.bin", cut, /did not arrive.*samara.bin was cut off/s],
    ["samara.bin", signInPage, /arrived damaged/],
    ["samara.bin", changed, /arrived damaged/],
    ["unpack.bin", code(404), /not on its web site/],
    ["assets.zip", signInPage, /arrived damaged.*assets.zip/s],
    ["assets.zip", changed, /arrived damaged/],
    ["pack.zip", short, /arrived damaged/],
    ["pack.zip", long, /arrived damaged/],
    ["pack.zip", code(204), /arrived damaged/],
    ["pack.zip", code(403), /refused/],
    ["pack.zip", code(404), /not on its web site/],
  ];
  const page = await newPage();
  for (const [name, fault, advice] of faults) {
    // A host of its own, which shares no cache with the last.
    const server = await host(site, plain);
    server.faults = { [name]: fault };
    await page.goto(server.url);
    await page.getByRole("button", { name: "Try again" }).waitFor();
    assert.match(await page.getByRole("status").textContent(), advice, name);
    assert.equal(await page.getAttribute("#game", "data-tick"), null);
  }
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  await says(page, "cannot be opened as a file");
});

test("no file of a site holds a path of this machine", () => {
  const unzip = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(z.namelist(), [z.read(n) for n in z.namelist()])";
  const open = {
    bin: (file) => execFileSync("xz", ["--decompress", "--force", "--stdout", file], { maxBuffer: 2 ** 28 }),
    zip: (file) => execFileSync("python3", ["-c", unzip, file], { maxBuffer: 2 ** 28 }),
  };
  const paths = [root, folder, join(homedir(), ".cargo"), join(homedir(), ".rustup"), process.env.CARGO_HOME, process.env.CARGO_TARGET_DIR];
  for (const file of filesOf(site)) {
    const contents = (open[file.split(".").at(-1)] ?? readFileSync)(join(site, file));
    assert.deepEqual(paths.filter((path) => path && contents.includes(path)), [], file);
  }
});

test("a build deletes and replaces only what an earlier build wrote", () => {
  const out = join(folder, "site");
  const old = readdirSync(out).find((name) => name.startsWith("project-"));
  const mine = ["engine-0123456789ab/load.js", `${old}/notes.txt`, ".index.html.tmp"];
  mkdirSync(join(out, "engine-0123456789ab"));
  for (const file of mine) writeFileSync(join(out, file), "mine");
  succeeds(build("--zip", "game.zip"));
  assert.deepEqual(mine.map((file) => readFileSync(join(out, file), "utf8")), ["mine", "mine", "mine"]);
  assert.ok(!existsSync(join(out, old, "pack.zip")));

  python("-c", "import zipfile; z = zipfile.ZipFile('game.zip', 'a'); z.writestr('credits.txt', 'mine'); z.close()");
  assert.match(build("--zip", "game.zip").stderr, /game.zip: is in use/);
  assert.match(build("--out", "new", "--zip", "new/index.html").stderr, /index.html: is in use/);
  // The page's own template is no build.
  mkdirSync(join(folder, "source"));
  writeFileSync(join(folder, "source/index.html"), readFileSync(join(root, "web/index.html")));
  assert.match(build("--out", "source").stderr, /source: is in use/);
});
