// From a place in a picture to values that a person could have typed.

import { placeOf, pointAt, report } from "../data.js";
import { isSame } from "./rows.js";

/** @import { Instance, Kind, Point } from "../data.js" */
/** @import { Plot } from "../plot.js" */

export const kinds = /** @type {Kind[]} */ (report.kinds);

/**
 * The greatest power of ten that is no greater than `size`. At least 1 for an integer.
 * @param {number} feature
 * @param {number} size
 */
export function roundStep(feature, size) {
  const step = Number(`1e${Math.floor(Math.log10(size))}`) || 1;
  return kinds[feature].kind === "integer" ? Math.max(step, 1) : step;
}

/**
 * On a multiple of `step` and in the feature's range, which is widened to hold the value that it had.
 * @param {number} feature
 * @param {number} wanted
 * @param {number} step
 * @param {number} before
 */
export function tidied(feature, wanted, step, before) {
  const { min, max } = kinds[feature];
  const rounded = Number((Math.round(wanted / step) * step).toPrecision(15));
  const [lowest, highest] = [Math.min(min ?? -Infinity, before), Math.max(max ?? Infinity, before)];
  return Math.min(Math.max(rounded, lowest), highest);
}

/**
 * How much of a feature one pixel spans, in its own units.
 * @param {Plot} plot
 * @param {number} feature
 */
function pixelSize({ picture, view, side }, feature) {
  const { pair, plane, window: ends } = picture;
  const axis = plane ? 0 : pair.indexOf(feature);
  return ((ends[1][axis] - ends[0][axis]) * (plane?.ranges[feature] ?? 1) * view[2]) / side;
}

/**
 * The instance, moved within the plot's plane. A value that would move by less than its last digit stays.
 * @param {Plot} plot
 * @param {Instance} x
 * @param {Point} place
 * @returns {Instance}
 */
export function movedTo(plot, x, place) {
  const start = placeOf(plot.picture, { x });
  if (!start) return x;
  // A difference, because x may have left the plane since that was drawn.
  const [from, to] = [start, place].map((end) => pointAt(plot.picture, x, end));
  return x.map((value, i) => {
    const shift = (to[i] ?? 0) - (from[i] ?? 0);
    if (value === null || shift === 0) return value;
    const step = roundStep(i, kinds[i].kind === "integer" ? 1 : pixelSize(plot, i));
    return Math.abs(shift) < step / 2 ? value : tidied(i, value + shift, step, value);
  });
}

/**
 * The instance, moved by some pixels, or by as many more as it takes to reach an integer's next value.
 * @param {Plot} plot
 * @param {Instance} x
 * @param {number[]} pixels To the right and up.
 */
export function nudged(plot, x, [right, up]) {
  const start = placeOf(plot.picture, { x });
  if (!start) return x;
  for (let scale = plot.view[2] / plot.side; scale * Math.hypot(right, up) < 2; scale *= 2) {
    const moved = movedTo(plot, x, [start[0] + scale * right, start[1] + scale * up]);
    if (!isSame(moved, x)) return moved;
  }
  return x;
}
