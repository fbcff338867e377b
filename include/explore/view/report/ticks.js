import { significant } from "./data.js";

/**
 * Multiples of 1, 2 or 5 times a power of ten, each with its share of the way from `lower` to `upper`.
 * @param {number} lower
 * @param {number} upper
 * @param {number} most
 * @param {boolean} isWhole
 */
export function ticksBetween(lower, upper, most, isWhole = false) {
  const leastStep = Math.max((upper - lower) / most, isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(leastStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= leastStep) ?? 10);
  const digits = Math.floor(Math.log10(Math.max(Math.abs(lower), Math.abs(upper), power) / power)) + 2;
  return Array.from({ length: most + 1 }, (_, k) => (Math.ceil(lower / step) + k) * step)
    .filter((value) => value <= upper)
    .map((value) => ({ share: (value - lower) / (upper - lower), text: significant(value, digits) }));
}

/**
 * A value with the digits that tell it from one `step` away.
 * @param {number} value
 * @param {number} step
 */
export function resolved(value, step) {
  return significant(value, Math.ceil(Math.log10(Math.abs(value) / step + 1)) + 1);
}

/**
 * A name for an axis, cut to about this many pixels.
 * @param {string} name
 * @param {number} pixels
 */
export function fitted(name, pixels) {
  const letters = [...name];
  const most = Math.max(2, Math.floor(pixels / 7.2));
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}
