/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function inner(a, b) {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}

/**
 * a + factor · b.
 * @param {number[]} a
 * @param {number} factor
 * @param {number[]} b
 */
export function plus(a, factor, b) {
  return a.map((value, i) => value + factor * b[i]);
}

/**
 * The point at `share` of the way from a to b.
 * @param {number[]} a
 * @param {number[]} b
 * @param {number} share
 */
export function between(a, b, share) {
  return a.map((value, i) => value + share * (b[i] - value));
}

/**
 * Of length 1, or null if it is too short to have a direction.
 * @param {number[]} a
 */
export function normalised(a) {
  const length = Math.hypot(...a);
  return length < 1e-9 ? null : a.map((value) => value / length);
}

/**
 * A polygon's normal, twice as long as its area. This is Newell's sum, which rounded corners hardly disturb.
 * @param {number[][]} corners
 */
export function areaVector(corners) {
  const sum = [0, 0, 0];
  for (const [k, a] of corners.entries()) {
    const b = corners[(k + 1) % corners.length];
    sum[0] += (a[1] - b[1]) * (a[2] + b[2]);
    sum[1] += (a[2] - b[2]) * (a[0] + b[0]);
    sum[2] += (a[0] - b[0]) * (a[1] + b[1]);
  }
  return sum;
}
