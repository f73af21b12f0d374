// Times sites from the link to their first frame, in turn, each in a new Chromium: `node web/tests/first_frame.js FOLDER...`

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";

import { chromium } from "playwright-core";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** In Mbit/s. 0 is no limit. */
const RATES = (process.env.RATES ?? "0 50 10").split(" ").map(Number);
const LATENCY_MS = 20;

async function measure(folder, rate) {
  const server = createServer(async (request, response) => {
    const body = await readFile(join(folder, request.url)).catch(() => "");
    response.writeHead(200, { "Content-Type": request.url.endsWith(".js") ? "text/javascript" : "text/html" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const page = await browser.newPage({ viewport: { width: 760, height: 560 } });
  if (rate) {
    const link = { offline: false, latency: LATENCY_MS, downloadThroughput: (rate * 1e6) / 8, uploadThroughput: -1 };
    await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", link);
  }
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  const mark = await page.waitForFunction(() => performance.getEntriesByName("first frame")[0]?.startTime, null, { timeout: 0 });
  const ms = await mark.jsonValue();
  const files = await page.evaluate(() => ["navigation", "resource"].flatMap((it) => performance.getEntriesByType(it).map((file) => file.toJSON())));
  const bytes = files.reduce((sum, file) => sum + (file.startTime < ms ? file.decodedBodySize : 0), 0);
  const result = { seconds: ms / 1000, megabytes: bytes / 1e6 };
  await browser.close();
  server.close();
  return result;
}

const folders = process.argv.slice(2);
for (const rate of RATES) {
  const results = folders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, folder] of folders.entries()) results[place].push(await measure(folder, rate));
  }
  for (const [place, folder] of folders.entries()) {
    const times = results[place].map((it) => it.seconds).sort((a, b) => a - b);
    const [least, median, most] = [times[0], times[ROUNDS >> 1], times.at(-1)].map((it) => it.toFixed(2));
    const size = results[place][0].megabytes.toFixed(2);
    console.log(`${rate || "any"} Mbit/s, ${folder}: ${size} MB, ${median} s (${least} to ${most})`);
  }
}
