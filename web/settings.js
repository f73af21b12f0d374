// What the build wrote into the page, and the page's parts.

/** @typedef {{name: string, url: string, size: number, crc: number}} Download */

/** @type {{project: string | null, hasStudio: boolean, downloads: Download[]}} */
export const settings = JSON.parse(document.body.dataset.settings ?? "");
export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
export const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
export const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
export const status = /** @type {HTMLElement} */ (document.querySelector("#cover p"));
