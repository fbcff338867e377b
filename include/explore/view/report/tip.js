// Where the readout stands: beside the pointer, or under its plot where a finger or a small screen leaves no room.

import { byId } from "./dom.js";

/** @import { Point } from "./data.js" */

const tip = byId("readout");
const isDocked = matchMedia("(max-width: 600px), (hover: none)");

export function hideTip() {
  tip.hidden = true;
  // A plot is replaced with each choice, and would take the readout with it.
  if (tip.parentElement !== document.body) document.body.append(tip);
}

/**
 * Along one axis: after the pointer, or before it where there is no room.
 * @param {number} pointer
 * @param {number} size
 * @param {number} room
 */
function beside(pointer, size, room) {
  return `${Math.max(4, pointer + size + 20 > room ? pointer - size - 16 : pointer + 16)}px`;
}

/**
 * @param {HTMLElement[]} lines
 * @param {HTMLElement} figure The plot that it is about.
 * @param {Point} pointer In the window.
 */
export function showTip(lines, figure, [x, y]) {
  if (tip.parentElement !== figure) figure.append(tip);
  tip.replaceChildren(...lines);
  tip.className = isDocked.matches ? "docked" : "floating";
  tip.hidden = false;
  tip.style.left = beside(x, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(y, tip.offsetHeight, innerHeight);
}

export function hideFloatingTip() {
  if (!isDocked.matches) hideTip();
}

// It would stay on the screen, over whatever scrolls beneath it.
addEventListener("scroll", hideFloatingTip);
