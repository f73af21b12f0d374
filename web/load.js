// Downloads the game, starts it, and keeps the browser out of its way.

import { DownloadError, downloadAll } from "./download.js";
import { hold } from "./files.js";
import { drop, fail } from "./page.js";
import { loadProjects } from "./projects.js";
import { canvas, settings, status } from "./settings.js";
import { offerTouchControls } from "./touch.js";
import { passOnTyping } from "./typing.js";

const RELOAD = "Reload the page to go on from your save.";
const OTHER_BROWSER = "a recent Chrome, Edge, Firefox or Safari";

/**
 * Reloading, full screen, the developer's tools, zoom, the address bar and the clipboard stay the browser's.
 * `src/window/controls/browser_keys.rs` keeps the player's bindings off them.
 */
const BROWSER_KEYS = /^(F5|F11|F12|Ctrl (Key[RLCVXI]|Equal|Minus|Digit0))$/;

function keepInputForTheGame() {
  addEventListener("keydown", (event) => {
    // A notice's buttons and text are used with the keyboard as in any page.
    if (event.target instanceof Element && event.target.closest(".notice")) return;
    const chord = (event.ctrlKey || event.metaKey ? "Ctrl " : "") + event.code;
    if (!BROWSER_KEYS.test(chord) && !BROWSER_KEYS.test(event.code)) event.preventDefault();
  });
  // Alt alone opens a browser's menu when it is let go.
  for (const type of ["keyup", "wheel", "contextmenu", "dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("drop", (event) => drop([...(event.dataTransfer?.files ?? [])]));
}

/** In a frame of another site, as on itch.io, a page cannot take the keyboard until it is clicked. */
function askForKeyboard() {
  const request = /** @type {HTMLElement} */ (document.querySelector("#unfocused"));
  const update = () => (request.hidden = window === top || document.hasFocus());
  addEventListener("blur", update);
  addEventListener("focus", () => {
    // It is the frame's window that is given the keys.
    canvas.focus();
    update();
  });
  update();
}

/**
 * A browser keeps a page silent until the player does something, and the game's sound does not ask again.
 * This must come before the engine's script is imported, which keeps the class that it finds then.
 */
function startSoundAtFirstKey() {
  globalThis.AudioContext &&= class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      const wake = () => this.state !== "running" && this.state !== "closed" && this.resume();
      for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wake, { capture: true });
      // A gamepad's buttons send no events.
      setInterval(() => navigator.userActivation?.isActive && wake(), 500);
    }
  };
}

async function run() {
  startSoundAtFirstKey();
  const script = import(new URL("samara.js", import.meta.url).href).catch(() => {
    throw new DownloadError("cut", "samara.js did not load");
  });
  const [[program, files], bindings] = await Promise.all([downloadAll(), script, settings.hasStudio && loadProjects(hold)]);
  status.textContent = "Starting";
  files.forEach(([name, bytes]) => hold(name, bytes));
  keepInputForTheGame();
  askForKeyboard();
  offerTouchControls();
  passOnTyping();
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) fail(`The game has stopped on an error. ${RELOAD}`);
  });
  canvas.addEventListener("webglcontextlost", () => fail(`The graphics card was reset. ${RELOAD}`));
  await bindings.default({ module_or_path: program });
}

export async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail(
      "This game needs WebGL 2, which this browser does not offer.\n" +
        `Turn on hardware acceleration in its settings, or try ${OTHER_BROWSER}.`,
    );
  }
  await run().catch((error) => {
    const advice = `The game could not start in this browser. Close some other tabs and try again, or try ${OTHER_BROWSER}.`;
    fail(error instanceof DownloadError ? error.message : `${advice}\n(${error.message})`);
  });
}
