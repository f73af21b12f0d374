// A pad and buttons for a touch screen. Each presses the game's usual key.

import { canvas } from "./page.js";

/** Within this share of its width from its middle, the pad presses nothing. */
const DEAD_ZONE = 0.14;
/** A thumb that is mostly going sideways must not climb or lie down by accident. */
const LEAST_SLOPE = 0.55;

/** @type {Map<number, {control: HTMLElement, codes: string[]}>} By finger. */
const fingers = new Map();
/** @type {Set<string>} */
let held = new Set();

/**
 * @param {HTMLElement} control
 * @param {PointerEvent} event
 */
function codesAt(control, event) {
  if (control.dataset.code) return [control.dataset.code];
  const box = control.getBoundingClientRect();
  const [x, y] = [(event.clientX - box.left) / box.width - 0.5, (event.clientY - box.top) / box.height - 0.5];
  const codes = [];
  if (Math.abs(x) > Math.max(DEAD_ZONE, LEAST_SLOPE * Math.abs(y))) codes.push(x < 0 ? "ArrowLeft" : "ArrowRight");
  if (Math.abs(y) > Math.max(DEAD_ZONE, LEAST_SLOPE * Math.abs(x))) codes.push(y < 0 ? "ArrowUp" : "ArrowDown");
  return codes;
}

function sendChanges() {
  const now = new Set([...fingers.values()].flatMap((finger) => finger.codes));
  for (const code of new Set([...held, ...now])) {
    if (held.has(code) === now.has(code)) continue;
    const key = code === "Space" ? " " : code.replace(/^(?:Key|Digit)(.)/, (_, letter) => letter.toLowerCase());
    canvas.dispatchEvent(new KeyboardEvent(now.has(code) ? "keydown" : "keyup", { code, key, bubbles: true }));
  }
  held = now;
}

export function offerTouchControls() {
  const controls = /** @type {HTMLElement} */ (document.querySelector("#touch"));
  controls.hidden = !matchMedia("(pointer: coarse)").matches;
  // A laptop may have both, and a tablet may be given a keyboard.
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && (controls.hidden = false), { capture: true });
  addEventListener("keydown", (event) => event.isTrusted && (controls.hidden = true));

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    controls.addEventListener(type, (event) => {
      // The canvas must keep the focus, or the game lets go of its keys.
      event.preventDefault();
      const control = type === "pointerdown" ? /** @type {HTMLElement} */ (event.target) : fingers.get(event.pointerId)?.control;
      if (!control) return;
      const isDown = type === "pointerdown" || type === "pointermove";
      if (isDown) fingers.set(event.pointerId, { control, codes: codesAt(control, event) });
      else fingers.delete(event.pointerId);
      control.classList.toggle("held", isDown);
      sendChanges();
    });
  }
}
