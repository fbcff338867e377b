// Small helps for controls that change while they may have the focus.

import { byId } from "../dom.js";

/**
 * A button that cannot be used keeps the keyboard's place, which `disabled` would lose.
 * @param {string} id
 * @param {boolean} isUsable
 */
export function setUsable(id, isUsable) {
  byId(id).setAttribute("aria-disabled", String(!isUsable));
}

/**
 * @param {string} id
 * @param {() => unknown} action Runs only while the button is usable.
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && action());
}

/**
 * A screen reader would repeat a text that is written again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
