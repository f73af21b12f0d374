// What the game asks of its page. `src/plumbing/platform/mod.rs` says what each of these is for.

import { hasUnkeptWork, stored, takeDropped } from "./files.js";
import { bar, canvas, cover, settings, status } from "./settings.js";

export { fetched, isFetching, whenFetched } from "./fetched.js";
export { list, nextDropped, read, remove, rename, stamp, write } from "./files.js";
export { bindTouchControl, showsTouchControls, touchLabel } from "./touch.js";
export { setCaret } from "./typing.js";

/** Each tab has its own, which a reload keeps. */
const LAST_PROJECT = "samara/last project";

let hasUnsavedWork = false;
let hasStarted = false;

export const project = () => settings.project;
export const hasStudio = () => settings.hasStudio;
export const now = () => Date.now();

export const lastProject = () => stored(() => sessionStorage.getItem(LAST_PROJECT));

/** @param {string} [folder] */
export const setLastProject = (folder) => stored(() => sessionStorage.setItem(LAST_PROJECT, folder ?? ""));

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
