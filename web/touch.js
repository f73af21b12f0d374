// A pad and buttons for a touch screen. Each presses the key of its action.

import { canvas } from "./settings.js";

/** Within this share of its width from its middle, the pad presses nothing. */
const DEAD_ZONE = 0.14;
/** A thumb that is mostly going sideways must not climb or lie down by accident. */
const LEAST_SLOPE = 0.55;

const controls = /** @type {HTMLElement} */ (document.querySelector("#touch"));
/** @type {Map<string, string>} Each action's key. */
const keys = new Map();
/** @type {Map<number, {control: HTMLElement, codes: string[]}>} By finger. */
const fingers = new Map();
/** @type {Set<string>} */
let held = new Set();

export const showsTouchControls = () => !controls.hidden;

/** @param {string} action */
export const touchLabel = (action) => (controls.hidden ? undefined : controls.querySelector(`[data-action="${action}"]`)?.textContent);

/**
 * @param {string} action
 * @param {string} key
 */
export const bindTouchControl = (action, key) => void keys.set(action, key);

/**
 * @param {HTMLElement} control
 * @param {PointerEvent} event
 */
function actionsAt(control, event) {
  if (control.dataset.action) return [control.dataset.action];
  const box = control.getBoundingClientRect();
  const [x, y] = [(event.clientX - box.left) / box.width - 0.5, (event.clientY - box.top) / box.height - 0.5];
  const actions = [];
  if (Math.abs(x) > Math.max(DEAD_ZONE, LEAST_SLOPE * Math.abs(y))) actions.push(x < 0 ? "Left" : "Right");
  if (Math.abs(y) > Math.max(DEAD_ZONE, LEAST_SLOPE * Math.abs(x))) actions.push(y < 0 ? "Up" : "Down");
  return actions;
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
      if (isDown) fingers.set(event.pointerId, { control, codes: actionsAt(control, event).flatMap((action) => keys.get(action) || []) });
      else fingers.delete(event.pointerId);
      control.classList.toggle("held", isDown);
      sendChanges();
    });
  }
}
