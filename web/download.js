// Fetches the game's files behind the progress bar, and checks that each is the file that was built.

import { bar, settings, status } from "./settings.js";
import { compile } from "./unpack.js";

/** @typedef {import("./settings.js").Download} Download */

const [PROGRAM, UNPACKER] = ["samara.bin", "unpack.bin"];
const STALL_MS = 20_000;
const TELL = "If that does not help, tell whoever sent you the link.";
const ADVICE = {
  cut: `Part of the game did not arrive. Check your connection, and try again.\n${TELL}`,
  busy: "The game's web site is busy or down. Wait a minute, and try again.",
  missing: `Part of the game is not on its web site. It may have just been updated, so try again.\n${TELL}`,
  refused: `The web site refused to send part of the game. If it needs you to sign in, do that and try again.\n${TELL}`,
  wrong: `Part of the game arrived damaged. If your network has a sign-in page, sign in there. Then try again.\n${TELL}`,
};

/** Its message is for the player, and ends with a detail for whoever runs the site. */
export class DownloadError extends Error {
  /**
   * @param {keyof ADVICE} kind
   * @param {string} detail
   */
  constructor(kind, detail) {
    super(`${ADVICE[kind]}\n(${detail})`);
  }
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/**
 * The browser's own digests are not offered to a page on plain HTTP.
 * @param {number} before The CRC-32 of the bytes before these.
 * @param {Uint8Array} bytes
 */
function crc32(before, bytes) {
  let crc = ~before;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

/** @type {Map<Download, number>} */
const arrived = new Map();
let stall = 0;

/** @param {string} text */
function say(text) {
  // Another download may have failed, and said so.
  if (!bar.hidden) status.textContent = text;
}

function showProgress() {
  bar.value = [...arrived.values()].reduce((sum, size) => sum + size, 0);
  const text = `Loading: ${(bar.value / 1e6).toFixed(1)} of ${(bar.max / 1e6).toFixed(1)} MB`;
  say(text);
  clearTimeout(stall);
  stall = setTimeout(say, STALL_MS, `${text}\nNothing is arriving. Check your connection, or reload the page.`);
}

/**
 * Gives nothing if what came is not the file.
 * @param {Download} file
 * @param {RequestCache} cache
 * @param {(size: number, chunk: Uint8Array) => void} onChunk
 */
async function receive(file, cache, onChunk) {
  const cut = () => Promise.reject(new DownloadError("cut", `${file.url} was cut off`));
  const early = file.name === PROGRAM && cache === "default" && (await Reflect.get(window, "earlyProgram"));
  const response = /** @type {Response} */ (early || (await fetch(file.url, { cache }).catch(cut)));
  const code = response.status;
  if (code === 404 || code === 410) throw new DownloadError("missing", `${file.url} is missing: HTTP ${code}`);
  if (!response.ok) throw new DownloadError(code >= 500 || code === 429 ? "busy" : "refused", `${file.url}: HTTP ${code}`);

  const [reader, bytes] = [response.body?.getReader(), new Uint8Array(file.size)];
  let [size, crc] = [0, 0];
  for (let chunk; (chunk = (await reader?.read().catch(cut))?.value); ) {
    if (size + chunk.length > file.size) return reader?.cancel();
    bytes.set(chunk, size);
    size += chunk.length;
    crc = crc32(crc, chunk);
    onChunk(size, chunk);
  }
  return size === file.size && crc === file.crc ? bytes : undefined;
}

/**
 * @param {Download} file
 * @param {() => Parameters<typeof receive>[2]} begin Called for each attempt, and gives what takes its chunks.
 */
export async function download(file, begin = () => () => {}) {
  // The browser may have kept a bad copy, which reloading the page would not replace.
  const bytes = (await receive(file, "default", begin())) ?? (await receive(file, "reload", begin()));
  if (!bytes) throw new DownloadError("wrong", `${file.url} is not the file that was built`);
  return bytes;
}

/** @param {Download} file */
const counting = (file) => (/** @type {number} */ size) => {
  arrived.set(file, size);
  showProgress();
};

/**
 * @param {Download} file
 * @param {Promise<Uint8Array<ArrayBuffer>>} unpacker
 */
async function downloadProgram(file, unpacker) {
  let program, close;
  await download(file, () => {
    const { readable, writable } = new TransformStream();
    const writer = writable.getWriter();
    program = unpacker.then((bytes) => compile(bytes, readable));
    // If the bytes are at fault, the download says so in better words.
    program.catch(() => {});
    close = () => writer.close().catch(() => {});
    return (size, chunk) => {
      writer.write(chunk).catch(() => {});
      counting(file)(size);
    };
  });
  /** @type {(() => void) | undefined} */ (close)?.();
  return /** @type {Promise<WebAssembly.Module> | undefined} */ (program);
}

/** Gives the compiled program, and the name and bytes of each file that it starts with. */
export function downloadAll() {
  bar.max = settings.downloads.reduce((sum, file) => sum + file.size, 0);
  showProgress();
  const named = (/** @type {string} */ name) => /** @type {Download} */ (settings.downloads.find((it) => it.name === name));
  const counted = (/** @type {Download} */ file) => download(file, () => counting(file));
  const unpacker = counted(named(UNPACKER));
  const program = downloadProgram(named(PROGRAM), unpacker);
  const others = settings.downloads.filter(({ name }) => name !== PROGRAM && name !== UNPACKER);
  const files = Promise.all(others.map(async (file) => /** @type {const} */ ([file.name, await counted(file)])));
  return Promise.all([program, files, unpacker]).finally(() => clearTimeout(stall));
}
