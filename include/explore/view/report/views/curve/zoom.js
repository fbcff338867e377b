// Which part of a feature's range a curve shows. A skewed feature has all its crossings in a few pixels.

import { clamp } from "../parts.js";

/** @import { Curve } from "../data.js" */

/** @typedef {[lower: number, upper: number]} Span */

const DEEPEST_ZOOM = 10000;

/**
 * Whole values have a cell each.
 * @param {Curve} curve
 * @returns {Span}
 */
export function wholeSpan({ at, own, form }) {
  const ends = [at[0], at[at.length - 1], own ?? at[0]];
  const margin = form === "points" ? 0.5 : 0;
  return [Math.min(...ends) - margin, Math.max(...ends) + margin];
}

/**
 * A span of about this length that is within the curve, with `fixed` at this share of it if there is room.
 * @param {Curve} curve
 * @param {number} wanted
 * @param {number} fixed
 * @param {number} share
 * @returns {Span}
 */
export function spanAround(curve, wanted, fixed, share) {
  const [lower, upper] = wholeSpan(curve);
  const least = curve.form === "points" ? 3 : (upper - lower) / DEEPEST_ZOOM;
  const length = clamp(wanted, least, upper - lower);
  const start = clamp(fixed - share * length, lower, upper - length);
  return [start, start + length];
}

/**
 * The instance and all the crossings.
 * @param {Curve} curve
 */
export function spanOfCrossings(curve) {
  const values = [...curve.crossings.map(({ at }) => at), ...(curve.own === null ? [] : [curve.own])];
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  return spanAround(curve, 1.4 * (greatest - least), (least + greatest) / 2, 0.5);
}
