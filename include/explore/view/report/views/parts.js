// What all the views are built from.

import { report } from "../data.js";
import { byId, html } from "../dom.js";

/** In pixels, on A4 or Letter. Paper has no width that a script could measure. */
const PRINTED_WIDTH = 500;

let isPrinting = false;
addEventListener("beforeprint", () => (isPrinting = true), { capture: true });
addEventListener("afterprint", () => (isPrinting = false), { capture: true });

/** @param {HTMLElement} element */
export function widthOf(element) {
  return isPrinting ? PRINTED_WIDTH : Math.max(element.clientWidth, 200);
}

/**
 * @param {string} name
 * @param {HTMLElement[]} controls
 * @param {HTMLElement[]} content
 * @param {string} hint
 */
export function viewFrame(name, controls, content, hint) {
  return html(
    "div",
    { class: "view", id: `${name}-view`, role: "tabpanel", "aria-labelledby": `view-tab-${name}` },
    [
      html("div", { class: "controls" }, controls),
      html("div", { class: "view-content" }, content),
      html("p", { class: "waiting" }, ["Working it out…"]),
      html("p", { class: "failed" }, ["The server has not drawn this view for the present choices."]),
      html("p", { class: "hint" }, [hint]),
    ],
  );
}

/**
 * An area that takes the pointer and the keys.
 * @param {string} name With what the keys do.
 * @param {(event: KeyboardEvent) => boolean} press Whether it knew the key.
 */
export function surface(name, press) {
  const element = html("div", { class: "surface", tabindex: 0, role: "application", "aria-label": name });
  element.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event)) event.preventDefault();
  });
  return element;
}

/**
 * @param {MouseEvent} event
 * @param {Element} element
 */
export function pixelIn(event, element) {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * @param {string} id
 * @param {string} text
 * @param {() => void} act
 * @param {string} [name] If the text is a sign.
 */
export function button(id, text, act, name) {
  const element = html("button", { id, "aria-label": name ?? false }, [text]);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {(feature: number) => void} pick
 */
export function featureMenu(id, name, pick) {
  const menu = html("select", { id, "aria-label": name });
  menu.addEventListener("change", () => pick(Number(menu.value)));
  return menu;
}

/**
 * An open menu closes if its options are replaced, so they stay while they are the same.
 * @param {HTMLSelectElement} menu
 * @param {number[]} features
 * @param {number | undefined} chosen
 */
export function fillMenu(menu, features, chosen) {
  if ([...menu.options].map(({ value }) => value).join() !== features.join())
    menu.replaceChildren(...features.map((i) => html("option", { value: i }, [report.features[i]])));
  if (menu.value !== String(chosen)) menu.value = String(chosen);
}

/** @param {string} text What is exact, and what is projected. */
export function showHeld(text) {
  byId("held").textContent = text;
}

/**
 * @param {number} value
 * @param {number} lower
 * @param {number} upper
 */
export function clamp(value, lower, upper) {
  return Math.min(Math.max(value, lower), upper);
}
