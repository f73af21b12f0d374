// Stores the files of projects in IndexedDB. The game cannot wait for that, so it works on a copy in memory.
//
// Each stored file has a revision, and is only replaced by a tab that has seen that revision. Tabs tell each other what
// they have written, so the game sees another tab's save as it sees an outside edit on a desktop.

import { tell } from "./notice.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{path: string, bytes: Bytes, revision: string}} StoredFile */

const STORE = "files";
const RETRY_MS = 5000;
const channel = new BroadcastChannel("samara projects");

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Map<string, string>} */
const revisions = new Map();
/**
 * What has yet to be stored. A removed file has no bytes.
 * @type {Map<string, Bytes | undefined>}
 */
const unstored = new Map();
let queue = Promise.resolve();
let isQueued = false;
let retry = 0;
let [hasFailed, isSaid] = [false, false];
/** @type {(path: string, bytes?: Bytes) => void} */
let show;

export const hasUnstoredWork = () => unstored.size > 0;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("samara", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  return resultOf(request);
}

/** @param {IDBTransactionMode} mode */
const transaction = async (mode) => (await (database ??= open())).transaction(STORE, mode, { durability: "strict" });

/**
 * @param {string} path
 * @param {StoredFile | undefined} file
 */
function take(path, file) {
  if (file) revisions.set(path, file.revision);
  else revisions.delete(path);
  show(path, file?.bytes);
}

/** @param {string[]} paths Those that another tab has written. */
async function follow(paths) {
  const store = (await transaction("readonly")).objectStore(STORE);
  const files = await Promise.all(paths.map((path) => resultOf(store.get(path))));
  // One that this tab has written too is left for `storeTogether` to settle.
  paths.forEach((path, place) => unstored.has(path) || take(path, files[place]));
}

/** @param {typeof show} showFile Gives the game a file, or takes it away. */
export async function loadProjects(showFile) {
  show = showFile;
  channel.onmessage = ({ data }) => (queue = queue.then(() => follow(data)).catch(() => {}));
  // If storage is refused, that is said when there is something to store.
  queue = transaction("readonly")
    .then((reading) => resultOf(reading.objectStore(STORE).getAll()))
    .then((files) => files.forEach((file) => take(file.path, file)))
    .catch(() => {});
  await queue;
}

/**
 * All of them or none, so that a project is never left half saved.
 * @param {[string, Bytes | undefined][]} batch
 */
async function storeTogether(batch) {
  const writing = await transaction("readwrite");
  const ended = new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
  const [store, revision] = [writing.objectStore(STORE), `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`];
  /** @type {Map<string, StoredFile | undefined>} */
  const theirs = new Map();
  /** @type {StoredFile[]} */
  const copies = [];
  const replace = async (/** @type {[string, Bytes | undefined]} */ [path, bytes]) => {
    const old = await resultOf(store.get(path));
    if (!old || old.revision === revisions.get(path)) return resultOf(/** @type {IDBRequest} */ (bytes ? store.put({ path, bytes, revision }) : store.delete(path)));
    theirs.set(path, old);
    if (!bytes) return;
    copies.push({ path: path.replace(/(\.[^./]*)?$/, `.other-${revision}$1`), bytes, revision });
    return resultOf(store.put(copies.at(-1)));
  };
  const replaced = Promise.all(batch.map(replace));
  // A request that throws at once would leave the others to be stored.
  replaced.catch(() => writing.error ?? writing.abort()).catch(() => {});
  await Promise.all([replaced, ended]);

  for (const [path, bytes] of batch) {
    const isLatest = unstored.get(path) === bytes;
    if (isLatest) unstored.delete(path);
    if (theirs.has(path)) isLatest && take(path, theirs.get(path));
    else if (bytes) revisions.set(path, revision);
    else revisions.delete(path);
  }
  copies.forEach((copy) => take(copy.path, copy));
  channel.postMessage([...batch.map(([path]) => path), ...copies.map((copy) => copy.path)]);
  const names = copies.map((copy) => copy.path.split("/").slice(2).join("/")).join(", ");
  if (names) tell(`Another tab saved first, so its work has been loaded. Yours is in the project too, as ${names}.`);
}

/** @param {Error | null} cause */
function sayFailure(cause) {
  if (isSaid) return;
  hasFailed = isSaid = true;
  const isFull = cause?.name === "QuotaExceededError";
  tell(
    `Your project is NOT saved: ${isFull ? "this browser's storage is full" : "this browser refuses to store it"}. ` +
      "It only lasts until you close or reload this page, so choose File > Download as a pack now. " +
      (isFull ? "Then delete a project or free some disk space, and it will be saved." : "To keep it here, allow this site to store data."),
  );
}

/** Each project by itself, so that one can be deleted to make room for another. */
async function storeAll() {
  isQueued = false;
  const folderOf = (/** @type {string} */ path) => path.split("/")[1];
  let isWhole = true;
  for (const folder of new Set([...unstored.keys()].map(folderOf))) {
    await storeTogether([...unstored].filter(([path]) => folderOf(path) === folder)).catch((cause) => {
      isWhole = false;
      sayFailure(cause);
      // The next try opens it anew, since the browser may have closed it, or may no longer refuse.
      database?.then((opened) => opened.close()).catch(() => {});
      database = undefined;
    });
  }
  clearTimeout(retry);
  if (!isWhole) retry = setTimeout(storeSoon, RETRY_MS);
  else if (hasFailed && unstored.size === 0) tell("Your project has now been saved.");
  if (unstored.size === 0) hasFailed = isSaid = false;
}

function storeSoon() {
  if (!isQueued) queue = queue.then(storeAll);
  isQueued = true;
}

/**
 * @param {string} path
 * @param {Bytes} [bytes] With none, the file is removed.
 */
export function storeFile(path, bytes) {
  unstored.set(path, bytes);
  // Each save that fails is said, but not each copy of unsaved edits.
  isSaid &&= path.includes("/.");
  // Otherwise the browser may clear the storage when the disk runs low.
  if (path.endsWith("/samara.ron")) navigator.storage?.persist?.().catch(() => {});
  storeSoon();
}
