// Web hosts that treat a site's files as real ones do, and that fail on request.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after } from "node:test";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".zip": "application/zip" };
const SUB_PATH = "/html/1234567/";

const servers = [];
after(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Gives its origin. */
async function listen(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const gzipped = (body) => ({ body: gzipSync(body, { level: 1 }), headers: { "Content-Encoding": "gzip" } });

export const plain = (name, body) => ({ body, headers: { "Content-Length": body.length } });
export const compressing = (name, body) => gzipped(body);

/**
 * As `archive.go` of itchio/zipserver: whatever begins as gzip does is sent as encoded, under any name. The page gets
 * a footer, and other files of some types are compressed.
 */
export function itch(name, body) {
  if (body.subarray(0, 3).equals(Buffer.from([0x1f, 0x8b, 8]))) return { body, headers: { "Content-Encoding": "gzip" } };
  if (name === "index.html") return gzipped(`${body}<script defer src="/blocked-footer.js"></script>`);
  return /\.(js|bin|wasm|data)$/.test(name) ? gzipped(body) : plain(name, body);
}

/** Serves `folder` under a sub-path. A function in `faults` answers in place of the file of its name. */
export async function host(folder, treat) {
  const site = { asked: [], faults: {} };
  const origin = await listen((request, response) => {
    const [file, name] = [join(folder, request.url.slice(SUB_PATH.length)), basename(request.url)];
    site.asked.push(name);
    if (!request.url.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    if (site.faults[name]) return site.faults[name](response, readFileSync(file));
    const { body, headers } = treat(name, readFileSync(file));
    response.writeHead(200, headers).end(body);
  });
  return Object.assign(site, { url: `${origin}${SUB_PATH}index.html` });
}

/** Gives the address of a page of another origin, with `url` in a frame. */
export const framed = (url) =>
  listen((request, response) => {
    const frame = `<iframe src="${url}" width="640" height="360" allow="autoplay; fullscreen *; gamepad"></iframe>`;
    response.writeHead(200, { "Content-Type": "text/html" }).end(frame);
  });
