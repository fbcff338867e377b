// How a handle turns a plane.

import { clamp } from "../parts.js";
import { inner, normalised, plus } from "../vectors.js";

/**
 * The first candidate that is not spanned by `others`, made orthogonal to them and of length 1.
 * @param {number[][]} candidates
 * @param {number[][]} others Orthonormal.
 */
function firstApart(candidates, others) {
  for (const candidate of candidates) {
    const rest = others.reduce((left, other) => plus(left, -inner(left, other), other), candidate);
    if (Math.hypot(...rest) > 1e-4) return normalised(rest);
  }
  return null;
}

/**
 * Gives one feature this weight on one axis, while the others keep their proportions. The vertical axis gives way
 * to the horizontal one, so its weights can reach only what that leaves.
 * @param {number[][]} directions Orthonormal.
 * @param {number} axis
 * @param {number} feature
 * @param {number} weight
 * @param {number[]} spare Features that may take up the rest, where the axis was this feature alone.
 */
export function reweighted(directions, axis, feature, weight, spare) {
  const alone = (/** @type {number} */ i) => directions[0].map((_, k) => Number(k === i));
  const kept = directions.slice(0, axis);
  const own = firstApart([alone(feature)], kept);
  if (!own) return directions;
  const rest = firstApart([directions[axis], directions[1], ...spare.map(alone)], [...kept, own]);
  const share = rest ? clamp(weight / own[feature], -1, 1) : Math.sign(weight) || 1;
  const turned = plus(
    own.map((value) => share * value),
    Math.sqrt(1 - share * share),
    rest ?? own,
  );
  if (axis === 1) return [directions[0], turned];
  return [turned, firstApart([directions[1], directions[0]], [turned]) ?? directions[1]];
}
