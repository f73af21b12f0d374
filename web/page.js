// What the game asks of its page. `src/plumbing/platform/mod.rs` says what each of these is for.

import { hasUnkeptWork, takeDropped } from "./files.js";

export { hold, list, nextDropped, read, remove, rename, stamp, write } from "./files.js";

/** @typedef {{name: string, url: string, size: number}} Download */

/** @type {{project: string | null, hasStudio: boolean, downloads: Download[]}} */
export const settings = JSON.parse(document.body.dataset.settings ?? "");
export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
export const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
export const status = /** @type {HTMLElement} */ (document.querySelector("#cover p"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));

let hasUnsavedWork = false;
let hasStarted = false;

export const project = () => settings.project;
export const hasStudio = () => settings.hasStudio;

/** @param {File[]} given */
export async function drop(given) {
  await takeDropped(given);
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
  if (hasUnsavedWork || hasUnkeptWork()) event.preventDefault();
});
