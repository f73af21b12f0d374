// The game's files in a page: those that it came with, those that are dropped on it, and those that it writes.

import { offerText, tell } from "./notice.js";
import { hasUnstoredWork, storeFile } from "./projects.js";

/** Files here are text, and live in local storage. */
const KEPT = "kept/";
const PROJECTS = "projects/";
const STORAGE_PREFIX = "samara/";
/** One more than the largest file that the game opens, so that it can refuse a larger one in its own words. */
const MAX_BYTES = 256 * 2 ** 20 + 1;

/**
 * A kept file is only here if the browser would not store it.
 * @type {Map<string, {bytes: Uint8Array<ArrayBuffer>, stamp: number}>}
 */
const held = new Map();
let lastStamp = 0;
/** @type {string[]} */
const dropped = [];
let drops = 0;
let hasToldOfStorage = false;

export const nextDropped = () => dropped.shift();
/** Whether a project, a save or a run would be lost with the page. */
export const hasUnkeptWork = () => hasUnstoredWork() || [...held.keys()].some((path) => /^kept\/(saves|runs)\//.test(path));

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} [bytes] With none, the file goes.
 */
export function hold(path, bytes) {
  if (bytes) held.set(path, { bytes, stamp: ++lastStamp });
  else held.delete(path);
}

/**
 * Storage may be forbidden or full, and then throws.
 * @template T
 * @param {() => T} use
 */
export function stored(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
const keptText = (path) => (path.startsWith(KEPT) ? stored(() => localStorage.getItem(STORAGE_PREFIX + path)) : null);

/** @param {string} path */
export function read(path) {
  const text = held.has(path) ? null : keptText(path);
  return typeof text === "string" ? new TextEncoder().encode(text) : held.get(path)?.bytes;
}

/**
 * Another tab may write a kept file, so its stamp comes from its text.
 * @param {string} path
 */
export function stamp(path) {
  const text = held.has(path) ? null : keptText(path);
  if (typeof text !== "string") return held.get(path)?.stamp;
  return [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 0);
}

/** @param {string} folder */
export function list(folder) {
  const start = folder && `${folder}/`;
  const keys = (start.startsWith(KEPT) && stored(() => Object.keys(localStorage))?.filter((key) => key.startsWith(STORAGE_PREFIX))) || [];
  const paths = new Set([...held.keys(), ...keys.map((key) => key.slice(STORAGE_PREFIX.length))]);
  return [...paths].filter((path) => path.startsWith(start)).map((path) => path.slice(start.length)).sort();
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function keep(path, bytes) {
  const isStored = stored(() => {
    localStorage.setItem(STORAGE_PREFIX + path, new TextDecoder().decode(bytes));
    return true;
  });
  if (isStored) return void held.delete(path);
  hold(path, bytes);
  if (!hasToldOfStorage) {
    hasToldOfStorage = true;
    tell(
      "This browser will not store your progress, so it only lasts until you close or reload this page. " +
        "To keep it, allow this site to store data, or free some of its room.",
    );
  }
}

/**
 * Gives whether it is one that lasts.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function put(path, bytes) {
  (path.startsWith(KEPT) ? keep : hold)(path, bytes);
  if (path.startsWith(PROJECTS)) storeFile(path, bytes);
  return path.startsWith(KEPT) || path.startsWith(PROJECTS);
}

/**
 * @param {string} path
 * @param {Uint8Array} lent The game's own memory, which it will reuse.
 */
export function write(path, lent) {
  const bytes = lent.slice();
  if (put(path, bytes)) return;
  const [href, name] = [URL.createObjectURL(new Blob([bytes])), path.slice(path.lastIndexOf("/") + 1)];
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // The page around a frame may forbid downloads, and nothing tells the frame.
  if (window === top) return;
  if (name.endsWith(".samara")) tell(`If no download of ${name} has begun, the site around this game forbids them.`);
  else offerText(name, new TextDecoder().decode(bytes));
}

/** @param {string} path */
export function remove(path) {
  held.delete(path);
  if (path.startsWith(PROJECTS)) storeFile(path);
  else stored(() => localStorage.removeItem(STORAGE_PREFIX + path));
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
  const bytes = read(from);
  if (!bytes) return;
  // First, so that its room in a full storage is free for the new name.
  remove(from);
  put(to, bytes);
}

/** @param {File[]} given */
export async function takeDropped(given) {
  /** @type {string[]} */
  const paths = [];
  const folder = `incoming/${++drops}`;
  for (const file of given) {
    // A folder cannot be read, and the game says what to do about a file that it does not find.
    const buffer = await file.slice(0, MAX_BYTES).arrayBuffer().catch(() => null);
    const bytes = buffer && new Uint8Array(buffer);
    // A download that has not finished has another ending.
    const isPack = bytes?.[0] === 0x50 && bytes[1] === 0x4b && /\.(samara|zip)\./i.test(file.name);
    const name = isPack ? file.name.replace(/(\.samara|\.zip)\.[^.]*$/i, "$1") : file.name;
    const path = `${paths.includes(`${folder}/${name}`) ? `incoming/${++drops}` : folder}/${name}`;
    paths.push(path);
    if (bytes) hold(path, bytes);
  }
  // Together, since maps lead to each other.
  dropped.push(...paths);
}
