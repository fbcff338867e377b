import { keyOf, regionsOf, report } from "./data.js";
import { byId, html, swatch } from "./dom.js";

/** @import { Key, KeyRef, Picture } from "./data.js" */

/** What each entry shows. One that has not changed stays, so that it can be clicked while a tour plays. */
const contents = new WeakMap();
/** @type {(layer: string) => void} */
let toggleLayer;

/**
 * @param {Key} key
 * @param {boolean} isOff
 */
function entry({ layer, title, text, swatch: glyphs }, isOff) {
  const words = html("span", {}, [html("strong", {}, [title]), text]);
  if (layer === "") return html("li", {}, [html("div", {}, [html("span"), swatch(glyphs, 30), words])]);
  const box = html("input", { type: "checkbox", id: `show-${layer}`, checked: !isOff });
  box.addEventListener("change", () => toggleLayer(layer));
  return html("li", { class: isOff && "off" }, [html("label", {}, [box, swatch(glyphs, 30), words])]);
}

/**
 * @param {KeyRef[]} keys
 * @param {Set<string>} hidden The layers that are off.
 * @param {(layer: string) => void} toggle
 */
export function showKeys(keys, hidden, toggle) {
  toggleLayer = toggle;
  const list = byId("keys");
  const focused = list.querySelector(":focus")?.id;
  const shown = keys.map(keyOf).filter(({ layer }) => layer !== "others" || report.rows.length > 1);
  for (const [k, key] of shown.entries()) {
    const content = JSON.stringify([key, hidden.has(key.layer)]);
    const old = list.children[k];
    if (contents.get(old) === content) continue;
    const item = entry(key, hidden.has(key.layer));
    contents.set(item, content);
    if (old) old.replaceWith(item);
    else list.append(item);
  }
  while (list.children.length > shown.length) list.lastElementChild?.remove();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {Picture} picture
 * @param {Set<string>} hidden
 * @param {(layer: string) => void} toggle
 */
export function showLegend(picture, hidden, toggle) {
  const kept = regionsOf(picture).length;
  const isPartial = !report.live && kept < picture.regionCount;
  const keys = picture.keys.map(keyOf).map((key) => {
    if (key.layer !== "regions" || !isPartial) return key;
    return { ...key, text: `${key.text} Only the ${kept} nearest are in this file.` };
  });
  showKeys(keys, hidden, toggle);
}
