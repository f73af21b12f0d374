// What the game asks of its page. `src/platform/mod.rs` says what each of these is for.

/** @typedef {{name: string, url: string, size: number}} Download */

/** @type {{project: string | null, hasStudio: boolean, downloads: Download[]}} */
export const settings = JSON.parse(document.body.dataset.settings ?? "");
export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
export const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
export const status = /** @type {HTMLElement} */ (document.querySelector("#cover p"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));

/** Files here are text, and live in local storage. */
const KEPT = "kept/";
const STORAGE_PREFIX = "samara/";
/** One more than the largest file that the game opens, so that it can refuse a larger one in its own words. */
const MAX_BYTES = 256 * 2 ** 20 + 1;

/** @type {Map<string, {bytes: Uint8Array<ArrayBuffer>, stamp: number}>} */
const files = new Map();
let lastStamp = 0;
/** @type {string[]} */
const dropped = [];
let hasUnsavedWork = false;
let hasStarted = false;

export const project = () => settings.project;
export const hasStudio = () => settings.hasStudio;
export const nextDropped = () => dropped.shift();

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function hold(path, bytes) {
  files.set(path, { bytes, stamp: ++lastStamp });
}

/** @param {string} path */
function kept(path) {
  try {
    return path.startsWith(KEPT) ? localStorage.getItem(STORAGE_PREFIX + path) : null;
  } catch {
    // Storage may be forbidden. The player is told at the first save.
    return null;
  }
}

/** @param {string} path */
export function read(path) {
  const text = kept(path);
  return text === null ? files.get(path)?.bytes : new TextEncoder().encode(text);
}

/** @param {string} path */
export const stamp = (path) => kept(path)?.length ?? files.get(path)?.stamp;

/**
 * @param {string} path
 * @param {Uint8Array} lent The game's own memory, which it will reuse.
 */
export function write(path, lent) {
  const bytes = lent.slice();
  if (path.startsWith(KEPT)) {
    try {
      localStorage.setItem(STORAGE_PREFIX + path, new TextDecoder().decode(bytes));
    } catch {
      return "the browser's storage is full, or is forbidden to this page, so nothing will last across a reload";
    }
    return undefined;
  }
  hold(path, bytes);
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: path }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return undefined;
}

/** @param {string} path */
export const remove = (path) => localStorage.removeItem(STORAGE_PREFIX + path);

/** @param {File[]} given */
export async function drop(given) {
  const paths = [];
  for (const file of given) {
    // A folder cannot be read, and the game says so of a file that it does not find.
    const bytes = await file.slice(0, MAX_BYTES).arrayBuffer().catch(() => null);
    paths.push(`dropped/${file.name}`);
    if (bytes) hold(`dropped/${file.name}`, new Uint8Array(bytes));
  }
  // Together, since maps lead to each other.
  dropped.push(...paths);
  canvas.focus();
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => drop([...(input.files ?? [])]));
  input.click();
}

export const isFullScreen = () => (document.fullscreenEnabled ? document.fullscreenElement !== null : undefined);

/** @param {boolean} isOn */
export function setFullScreen(isOn) {
  if (isOn === isFullScreen() || (isOn && navigator.userActivation?.isActive === false)) return;
  // If it is refused, the game sees that nothing has changed.
  (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/**
 * @param {number} tick
 * @param {boolean} isUnsaved
 */
export function report(tick, isUnsaved) {
  hasUnsavedWork = isUnsaved;
  canvas.dataset.tick = String(tick);
  if (!hasStarted) {
    hasStarted = cover.hidden = true;
    performance.mark("first frame");
    canvas.focus();
  }
}

/** @param {string} cause */
export function fail(cause) {
  hasStarted = bar.hidden = true;
  cover.hidden = false;
  status.textContent = cause;
}

addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork) event.preventDefault();
});
