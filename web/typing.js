// Korean, Chinese and Japanese are typed with an input method, and a browser gives none to a canvas.
// So while the game has a text field open, a real field has the keyboard, and passes on what it gets.

import { canvas } from "./settings.js";
import { showsTouchControls } from "./touch.js";

const field = /** @type {HTMLInputElement} */ (document.querySelector("#typing"));

/**
 * Each frame, with where the game's caret is, if it has one.
 * @param {number} [x]
 * @param {number} [y]
 */
export function setCaret(x, y) {
  // A phone's keyboard is opened by the game's own library.
  if (x === undefined || showsTouchControls()) return void (document.activeElement === field && canvas.focus());
  field.style.translate = `${x}px ${y}px`;
  if (document.activeElement === canvas) field.focus({ preventScroll: true });
}

function passOnText() {
  for (const key of field.value) {
    for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
  }
  field.value = "";
}

export function passOnTyping() {
  // The game would let go of its keys, and hide its caret.
  addEventListener("blur", (event) => event.relatedTarget === field && event.stopImmediatePropagation(), { capture: true });
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    field.addEventListener(type, (event) => {
      const isComposing = event.isComposing || event.keyCode === 229;
      if (!isComposing || type === "keyup") {
        const { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
        canvas.dispatchEvent(new KeyboardEvent(type, { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey }));
      }
    });
  }
  field.addEventListener("compositionend", passOnText);
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || passOnText());
  // The game takes what is pasted by itself.
  field.addEventListener("paste", (event) => event.preventDefault());
}
