// The pictures, sounds and fonts that are only fetched once the game wants them.

import { DownloadError, download } from "./download.js";
import { tell } from "./notice.js";

const RETRY_MS = 3000;

/** @type {Map<string, Uint8Array>} */
const arrived = new Map();
/** @type {Map<string, Promise<void>>} */
const coming = new Map();
/** @type {HTMLElement | undefined} */
let notice;

export const isFetching = () => coming.size > 0;

/** @param {() => void} call */
export const whenFetched = (call) => void Promise.all(coming.values()).then(call);

/**
 * It never gives up, since the connection may come back, and the game goes on once it has the file.
 * @param {string} name Its checksum, its size and its ending.
 */
async function bring(name) {
  const [crc, size] = name.split(/[-.]/);
  while (!arrived.has(name)) {
    try {
      arrived.set(name, await download({ name, url: `fetched/${name}`, size: Number(size), crc: parseInt(crc, 16) }));
    } catch (error) {
      notice ??= tell(error instanceof DownloadError ? error.message : String(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  coming.delete(name);
  if (isFetching()) return;
  notice?.remove();
  notice = undefined;
}

/** @param {string} name */
export function fetched(name) {
  if (!arrived.has(name) && !coming.has(name)) coming.set(name, bring(name));
  return arrived.get(name);
}
