// The views' choices as the address holds them. What cannot be read counts as not chosen.

import { report } from "../data.js";

/** @typedef {Record<string, string>} Choices */

/** @param {number} index */
const isFeature = (index) => Number.isInteger(index) && index >= 0 && index < report.features.length;

/**
 * @param {string | undefined} text
 * @param {number} count
 */
export function readNumbers(text, count) {
  const numbers = text ? text.split(",").map(Number) : [];
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** @param {Choices} choices */
export function readFeature({ feature }) {
  return readNumbers(feature, 1)?.find(isFeature);
}

/** @param {Choices} choices */
export function readAxes({ axes }) {
  const features = readNumbers(axes, 3);
  return features?.every(isFeature) && new Set(features).size === 3 ? features : undefined;
}

/**
 * As "feature_weight,feature_weight*feature_weight". No digit is dropped, or a step that lay in the plane would
 * leave it.
 * @param {number[][]} directions
 */
export function writeDirections(directions) {
  return directions
    .map((weights) => weights.flatMap((w, i) => (w === 0 ? [] : [`${i}_${w}`])).join())
    .join("*");
}

/** @param {Choices} choices */
export function readDirections({ along }) {
  const directions = (along ?? "").split("*").map((terms) => {
    const weights = report.features.map(() => 0);
    for (const [i, weight] of terms.split(",").map((term) => term.split("_").map(Number))) {
      if (isFeature(i) && Number.isFinite(weight)) weights[i] = weight;
    }
    return weights;
  });
  return directions.length === 2 && directions.every((weights) => weights.some(Boolean))
    ? directions
    : undefined;
}
