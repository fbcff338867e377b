import { encloses, regionsOf, report, significant, toRaw, toUnit } from "./data.js";
import { className, html } from "./dom.js";

/** @import { Picture, Point } from "./data.js" */

/** @param {number[]} score Its slopes along x and y, and its constant. */
function formula(score) {
  const terms = score
    .map((value, k) => ({ value, unit: [" x", " y", ""][k] }))
    .filter(({ value }) => value !== 0);
  const text = terms.map(
    ({ value, unit }) => `${value < 0 ? "−" : "+"} ${significant(Math.abs(value), 4)}${unit}`,
  );
  return text.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

/**
 * What the model does at one point of a picture.
 * @param {Picture} picture
 * @param {Point} pointer
 * @param {number} viewSize Decides how many digits tell neighbouring pixels apart.
 * @returns {HTMLElement[]}
 */
export function readout(picture, pointer, viewSize) {
  const values = pointer.map((place, axis) => {
    const value = toRaw(picture, axis, place);
    if (picture.whole[axis]) return significant(Math.round(value), 16);
    const pixel = (toRaw(picture, axis, viewSize) - toRaw(picture, axis, 0)) / 500;
    return significant(value, Math.ceil(Math.log10(Math.abs(value) / pixel + 1)) + 1);
  });
  const where = picture.pair.map((feature, axis) =>
    html("div", {}, [html("var", {}, ["xy"[axis]]), ` ${report.features[feature]} = ${values[axis]}`]),
  );
  // The class is that of the values as they are shown, which may lie across a boundary from the pointer.
  const [x, y] = values.map((text, axis) => toUnit(picture, axis, Number(text.replace("−", "-"))));
  /** @type {Point} */
  const point = [x, y];
  const winner = picture.areas.findIndex((rings) => encloses(rings, point));
  if (winner < 0) return [html("strong", {}, ["Outside the computed slice"]), ...where];
  const heading = html("strong", {}, ["Predicted ", className(winner)]);
  const region = regionsOf(picture).find(({ outline }) => encloses([outline], point));
  if (!region)
    return [heading, ...where, html("p", {}, ["This region's formula is left out to save space."])];
  const rows = region.scores.map((score, k) =>
    html("tr", { class: k === winner && "winner" }, [
      html("th", {}, [report.classes[k].name]),
      html("td", {}, [formula(score)]),
    ]),
  );
  return [heading, ...where, html("p", {}, ["Scores in this linear region:"]), html("table", {}, rows)];
}
