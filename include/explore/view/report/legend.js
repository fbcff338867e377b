import { keyOf, regionsOf, report } from "./data.js";
import { byId, html, swatch } from "./dom.js";

/** @import { Picture } from "./data.js" */

/**
 * @param {Picture} picture
 * @param {Set<string>} hidden The layers that are off.
 * @param {(layer: string) => void} toggle
 */
export function showLegend(picture, hidden, toggle) {
  const kept = regionsOf(picture).length;
  const entries = picture.keys.map((ref) => {
    const { layer, title, text, swatch: glyphs } = keyOf(ref);
    if (layer === "others" && report.rows.length < 2) return "";
    const isPartial = layer === "regions" && kept < picture.regionCount;
    const words = html("span", {}, [
      html("strong", {}, [title]),
      isPartial ? `${text} Only the ${kept} nearest are in this file.` : text,
    ]);
    if (layer === "") return html("li", {}, [html("div", {}, [html("span"), swatch(glyphs, 30), words])]);
    const box = html("input", { type: "checkbox", id: `show-${layer}`, checked: !hidden.has(layer) });
    box.addEventListener("change", () => toggle(layer));
    return html("li", { class: hidden.has(layer) && "off" }, [
      html("label", {}, [box, swatch(glyphs, 30), words]),
    ]);
  });
  byId("keys").replaceChildren(...entries);
}
