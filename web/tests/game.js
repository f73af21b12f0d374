// Builds a site, serves it under a sub-path, and plays it in Chromium, or with `SAMARA_BROWSER=firefox` in Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "samara-web-"));

const downloadsPath = mkdtempSync(join(folder, "downloads-"));
export const isFirefox = process.env.SAMARA_BROWSER === "firefox";
export const succeeds = (ran) => assert.equal(ran.status, 0, ran.stderr);

/** The native command. */
export const samara = (...words) =>
  spawnSync(process.env.SAMARA ?? join(root, "scripts/play"), words, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });

export const build = (...words) =>
  spawnSync(join(root, "scripts/web"), ["--no-serve", ...words], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });

const server = spawn("python3", ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"], {
  cwd: folder,
  stdio: ["ignore", "pipe", "ignore"],
});
const port = /port (\d+)/.exec((await once(server.stdout, "data")).toString())[1];

const browsers = [];
after(async () => {
  await Promise.all(browsers.map((browser) => browser.close()));
  server.kill();
  rmSync(folder, { recursive: true });
});

const which = (names) => execFileSync("sh", ["-c", `which ${names} | head -n 1`], { encoding: "utf8" }).trim();

// A Playwright later than 1.64 asks for more than Firefox 153 has.
function launch(hasWebGl, storageBytes) {
  if (isFirefox) {
    // It has no WebGL without a display, so `scripts/test-web` gives it one.
    const firefoxUserPrefs = {
      "webgl.force-enabled": true,
      "webgl.enable-webgl2": hasWebGl,
      "dom.quotaManager.temporaryStorage.fixedLimit": storageBytes ? storageBytes / 1000 : -1,
      // The list of downloads would take the focus.
      "browser.download.alwaysOpenPanel": false,
      "security.fileuri.strict_origin_policy": true,
      // With no sound card, its sound never starts.
      "media.cubeb.force_mock_context": true,
      "media.autoplay.default": 1,
      "media.autoplay.block-webaudio": true,
    };
    const executablePath = process.env.FIREFOX ?? which("firefox-esr firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath, headless: false, firefoxUserPrefs, downloadsPath });
  }
  const args = ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"];
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  return chromium.launch({ executablePath, args: hasWebGl ? args : [...args, "--disable-webgl2"] });
}

/** A blank page in a new browser, which replaces the last. */
export async function newPage({ hasWebGl = true, storageBytes, ...options } = {}) {
  await browsers.pop()?.close();
  browsers.push(await launch(hasWebGl, storageBytes));
  const page = await (await browsers[0].newContext({ viewport: { width: 760, height: 560 }, ...options })).newPage();
  page.setDefaultTimeout(180_000);
  if (storageBytes && !isFirefox) {
    const quota = { origin: `http://127.0.0.1:${port}`, quotaSize: storageBytes };
    const client = await page.context().newCDPSession(page);
    await client.send("Storage.overrideQuotaForOrigin", quota);
    page.liftQuota = () => client.send("Storage.overrideQuotaForOrigin", { origin: quota.origin });
  }
  return page;
}

/** Playwright is not told of a download that a script starts in Firefox. */
async function nextDownload() {
  for (let tries = 0; tries < 900; tries++) {
    const [name, unfinished] = readdirSync(downloadsPath);
    if (name && !unfinished && statSync(join(downloadsPath, name), { throwIfNoEntry: false })?.size && !name.endsWith(".part")) {
      renameSync(join(downloadsPath, name), join(folder, name));
      return join(folder, name);
    }
    await sleep(200);
  }
  assert.fail("nothing was downloaded");
}

/** Software rendering is slow, so the page is small and everything waits on frames or ticks. */
export const visit = async (path, options = {}) => drive(await newPage(options), path);

function drive(page, path) {
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  const asked = [];
  page.on("request", (request) => {
    asked.push(request.url());
    const isOwn = request.method() === "GET" && request.url().startsWith(`http://127.0.0.1:${port}/${path}`);
    if (!isOwn && !/^(blob|data):/.test(request.url())) errors.push(`asked for ${request.url()}`);
  });

  const frames = (count = 5) =>
    page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  const tick = async () => Number(await page.getAttribute("#game", "data-tick"));
  const ticks = async (count) =>
    page.waitForFunction((last) => document.querySelector("#game").dataset.tick >= last, (await tick()) + count);
  return {
    page,
    asked,
    frames,
    tick,
    ticks,
    async load() {
      await page.goto(`http://127.0.0.1:${port}/${path}`);
      await page.waitForSelector("#cover", { state: "hidden" });
      await frames();
    },
    /** The same site in a second tab. */
    async otherTab() {
      const other = await page.context().newPage();
      other.setDefaultTimeout(180_000);
      return drive(other, path);
    },
    goto: (file = "") => page.goto(`http://127.0.0.1:${port}/${path}${file}`),
    async tap(...keys) {
      for (const key of keys) await page.keyboard.press(key).then(() => frames());
    },
    async hold(key, count) {
      await page.keyboard.down(key);
      await ticks(count);
      await page.keyboard.up(key);
    },
    async pressAt(x, y) {
      for (const step of [() => page.mouse.move(x, y), () => page.mouse.down(), () => page.mouse.up()]) {
        await step().then(() => frames(3));
      }
    },
    /** At once, since a slow frame between the press and the release would make a drag of it. */
    async click([x, y]) {
      await page.mouse.move(x, y).then(() => frames(2));
      await page.mouse.click(x, y).then(() => frames(3));
    },
    async drag([x, y], [toX, toY]) {
      const moves = [[(x + toX) / 2, (y + toY) / 2], [toX, toY]].map((to) => () => page.mouse.move(...to));
      for (const step of [() => page.mouse.move(x, y), () => page.mouse.down(), ...moves, () => page.mouse.up()]) {
        await step().then(() => frames(3));
      }
    },
    /** Gives the path of the file that `act` downloads. */
    async download(act) {
      if (isFirefox) return act().then(nextDownload);
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      const file = join(folder, download.suggestedFilename());
      await download.saveAs(file);
      return file;
    },
    async drop(...files) {
      if (isFirefox) {
        // Nothing can make it drag a file from outside.
        const given = files.map((file) => [basename(file), readFileSync(file, "base64")]);
        await page.evaluate((given) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of given) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }, given);
        return frames(10);
      }
      const client = await page.context().newCDPSession(page);
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await client.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data: { items: [], files, dragOperationsMask: 1 } });
      }
      await frames(10);
    },
    kept: (pattern) =>
      page.evaluate((pattern) => Object.entries(localStorage).find(([key]) => pattern.test(key))?.[1], pattern),
    assertNoErrors: () => assert.deepEqual(errors, []),
  };
}
