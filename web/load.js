// Downloads the game, starts it, and keeps the browser out of its way.

import { bar, canvas, drop, fail, hold, settings, status } from "./page.js";

const PROGRAM = "samara.bin";
const RELOAD = "Reload the page to go on from your save.";

/** Reloading, full screen, the developer's tools, zoom, the address bar and the clipboard stay the browser's. */
const BROWSER_KEYS = /^(F5|F11|F12|Ctrl (Key[RLCVXI]|Equal|Minus|Digit0))$/;

function keepInputForTheGame() {
  addEventListener("keydown", (event) => {
    const chord = (event.ctrlKey || event.metaKey ? "Ctrl " : "") + event.code;
    if (!BROWSER_KEYS.test(chord) && !BROWSER_KEYS.test(event.code)) event.preventDefault();
  });
  // Alt alone opens a browser's menu when it is let go.
  for (const type of ["keyup", "wheel", "contextmenu", "dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("drop", (event) => drop([...(event.dataTransfer?.files ?? [])]));
  // In a frame of another page, it is the window that is given the keys.
  addEventListener("focus", () => canvas.focus());
}

/** A browser keeps a page silent until the player does something, and the game's sound does not ask again. */
function startSoundAtFirstKey() {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const type of ["keydown", "pointerdown", "gamepadconnected"]) {
        addEventListener(type, () => this.state === "suspended" && this.resume(), { capture: true });
      }
    }
  };
}

/** @param {import("./page.js").Download} file */
async function download({ url }) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} is missing (HTTP ${response.status}).`);
  const counter = new TransformStream({
    transform(chunk, next) {
      bar.value += chunk.length;
      // Another download may have failed, and said so.
      if (!bar.hidden) status.textContent = `Loading: ${(bar.value / 1e6).toFixed(1)} of ${(bar.max / 1e6).toFixed(1)} MB`;
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

/** Gives the program, which is compiled as it arrives. */
async function downloadAll() {
  bar.max = settings.downloads.reduce((sum, file) => sum + file.size, 0);
  const results = await Promise.all(
    settings.downloads.map(async (file) => {
      const stream = await download(file);
      if (file.name !== PROGRAM) return hold(file.name, new Uint8Array(await new Response(stream).arrayBuffer()));
      const wasm = stream.pipeThrough(new DecompressionStream("gzip"));
      return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
    }),
  );
  return results.find(Boolean);
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail(
      "This game needs WebGL 2, which this browser does not offer.\n" +
        "Turn on hardware acceleration in its settings, or try a recent Chrome, Edge, Firefox or Safari.",
    );
  }
  status.textContent = "Loading";
  const [program, bindings] = await Promise.all([downloadAll(), import(new URL("samara.js", import.meta.url).href)]);
  status.textContent = "Starting";
  keepInputForTheGame();
  startSoundAtFirstKey();
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) fail(`The game has stopped on an error. ${RELOAD}`);
  });
  canvas.addEventListener("webglcontextlost", () => fail(`The graphics card was reset. ${RELOAD}`));
  await bindings.default({ module_or_path: program });
}

start().catch((error) => fail(`The game could not be loaded.\n${error.message}`));
