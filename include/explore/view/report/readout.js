import { encloses, pointAt, regionsOf, report, significant, toRaw, toUnit } from "./data.js";
import { className, html } from "./dom.js";
import { resolved } from "./ticks.js";

/** @import { Picture, Plane, Point } from "./data.js" */

/** How many features' values the readout of an oblique plane lists. */
const LISTED_FEATURES = 6;
/** About how many pixels a plot has on a side. */
const PIXELS = 500;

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
 * The two values under the pointer, and the place of those values as they are shown, which may lie across a
 * boundary from the pointer.
 * @param {Picture} picture
 * @param {Point} pointer
 * @param {number} viewSize
 */
function onAxes(picture, pointer, viewSize) {
  const values = pointer.map((place, axis) => {
    const value = toRaw(picture, axis, place);
    if (picture.whole[axis]) return significant(Math.round(value), 16);
    return resolved(value, (toRaw(picture, axis, viewSize) - toRaw(picture, axis, 0)) / PIXELS);
  });
  const where = picture.pair.map((feature, axis) =>
    html("div", {}, [html("var", {}, ["xy"[axis]]), ` ${report.features[feature]} = ${values[axis]}`]),
  );
  const [x, y] = values.map((text, axis) => toUnit(picture, axis, Number(text.replace("−", "-"))));
  return { where, point: /** @type {Point} */ ([x, y]) };
}

/**
 * The values under the pointer of the features that weigh most in an oblique plane.
 * @param {Picture} picture
 * @param {Plane} plane
 * @param {Point} pointer
 * @param {number} viewSize
 */
function onPlane(picture, { origin, directions: [across, up], ranges }, pointer, viewSize) {
  const x = pointAt(picture, origin, pointer);
  const pixel = (toRaw(picture, 0, viewSize) - toRaw(picture, 0, 0)) / PIXELS;
  const moving = across
    .map((weight, i) => ({ i, weight: Math.hypot(weight, up[i]) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const where = moving
    .slice(0, LISTED_FEATURES)
    .map(({ i }) => html("div", {}, [`${report.features[i]} = ${resolved(x[i] ?? NaN, pixel * ranges[i])}`]));
  const unlisted = moving.length - where.length;
  if (unlisted > 0) where.push(html("p", {}, [`and ${unlisted} more that the plane moves less`]));
  return { where, point: pointer };
}

/**
 * What the model does at one point of a picture.
 * @param {Picture} picture
 * @param {Point} pointer
 * @param {number} viewSize Decides how many digits tell neighbouring pixels apart.
 * @returns {HTMLElement[]}
 */
export function readout(picture, pointer, viewSize) {
  const { where, point } = picture.plane
    ? onPlane(picture, picture.plane, pointer, viewSize)
    : onAxes(picture, pointer, viewSize);
  const isUnder = (/** @type {string} */ wanted) =>
    picture.ground.some(([layer, , ...rings]) => layer === wanted && encloses(rings, point));
  const winner = picture.areas.findIndex((rings) => encloses(rings, point));
  if (winner < 0) return [html("strong", {}, ["Outside the computed slice"]), ...where];
  if (isUnder("band")) {
    const reason = html("p", {}, [
      "The model is curved, and its boundary may lie anywhere in the grey band.",
    ]);
    return [html("strong", {}, ["Not proven here"]), ...where, reason];
  }
  const heading = html("strong", {}, ["Predicted ", className(winner)]);
  if (isUnder("outside"))
    return [heading, ...where, html("p", {}, ["This is outside the features' ranges."])];
  if (picture.plane) return [heading, ...where];
  if (report.live && picture.regions === "")
    return [heading, ...where, html("p", {}, ["The formula is on its way."])];
  const region = regionsOf(picture).find(({ outline }) => encloses([outline], point));
  if (!region) return [heading, ...where, html("p", {}, ["The formula here is left out, to save space."])];
  const rows = region.scores.map((score, k) =>
    html("tr", { class: k === winner && "winner" }, [
      html("th", {}, [report.classes[k].name]),
      html("td", {}, [formula(score)]),
    ]),
  );
  const lead = picture.curved ? "Scores near here, approximately:" : "Scores in this linear region:";
  return [heading, ...where, html("p", {}, [lead]), html("table", {}, rows)];
}

/** @param {number[]} ring As x, y, x, y, ... */
function areaOf(ring) {
  let twice = 0;
  for (let a = 0, b = ring.length - 2; a < ring.length; b = a, a += 2)
    twice += ring[b] * ring[a + 1] - ring[a] * ring[b + 1];
  return Math.abs(twice) / 2;
}

/**
 * Where the readout has a formula. Empty if it has one everywhere.
 * @param {Picture} picture
 */
export function formulasNote(picture) {
  const regions = regionsOf(picture);
  if (regions.length === picture.regionCount) return "";
  if (regions.length === 0) return report.live ? "" : "To save space, this slice has no formulas.";
  const percent = Math.floor(100 * regions.reduce((sum, { outline }) => sum + areaOf(outline), 0));
  const share = percent === 0 ? "less than 1%" : `${Math.min(percent, 99)}%`;
  return `To save space, only ${share} of this slice has its formulas, around the instance.`;
}
