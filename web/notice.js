// What the page itself has to tell the player, over the game.

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => void} act
 */
function button(label, act) {
  const element = Object.assign(document.createElement("button"), { textContent: label });
  element.addEventListener("click", () => act(element));
  return element;
}

/**
 * It stays until it is closed.
 * @param {string} text
 * @param {HTMLElement[]} more
 */
export function tell(text, ...more) {
  const notice = Object.assign(document.createElement("div"), { className: "notice", role: "alert" });
  const close = button("Close", () => {
    notice.remove();
    document.querySelector("canvas")?.focus();
  });
  notice.append(Object.assign(document.createElement("p"), { textContent: text }), ...more, close);
  document.querySelector(".notice")?.remove();
  return document.body.appendChild(notice);
}

/**
 * Another way to get a file, in case its download was forbidden.
 * @param {string} name
 * @param {string} text
 */
export function offerText(name, text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, ariaLabel: name });
  const copy = button("Copy", (element) => {
    area.select();
    // A frame is not allowed the newer clipboard.
    element.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  tell(`If no download of ${name} has begun, this site forbids them. Copy its text instead, and paste it into a file or a message.`, area, copy);
}
