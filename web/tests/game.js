// Builds a site, serves it under a sub-path, and plays it in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "samara-web-"));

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

/** A blank page in a new browser, which replaces the last. */
export async function newPage(flags = [], options = {}) {
  await browsers.pop()?.close();
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", ...flags];
  browsers.push(await chromium.launch({ executablePath, args }));
  const page = await browsers[0].newPage({ viewport: { width: 760, height: 560 }, ...options });
  page.setDefaultTimeout(180_000);
  return page;
}

/** Software rendering is slow, so the page is small and everything waits on frames or ticks. */
export async function visit(path, flags = [], options = {}) {
  const page = await newPage(flags, options);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => {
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
    frames,
    tick,
    ticks,
    async load() {
      await page.goto(`http://127.0.0.1:${port}/${path}`);
      await page.waitForSelector("#cover", { state: "hidden" });
      await frames();
    },
    goto: () => page.goto(`http://127.0.0.1:${port}/${path}`),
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
    /** Gives the path of the file that `act` downloads. */
    async download(act) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      const file = join(folder, download.suggestedFilename());
      await download.saveAs(file);
      return file;
    },
    async drop(...files) {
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
