// Zooming into a cube is cutting a smaller one out of it.

import { clamp } from "../parts.js";
import { between } from "../vectors.js";

/** @import { Box, Cube, Step } from "../data.js" */

/** @param {number[]} facet */
export function cornersOf(facet) {
  const corners = [];
  for (let k = 2; k < facet.length; k += 3) corners.push(facet.slice(k, k + 3));
  return corners;
}

/** @param {number[]} place */
export function isInCube(place) {
  return place.every((value) => value >= -1e-6 && value <= 1 + 1e-6);
}

/**
 * The part of a convex polygon where `room` is not negative.
 * @param {number[][]} corners
 * @param {(place: number[]) => number} room Affine.
 */
function clipped(corners, room) {
  return corners.flatMap((from, k) => {
    const to = corners[(k + 1) % corners.length];
    const kept = room(from) >= 0 ? [from] : [];
    if (room(from) * room(to) < 0) kept.push(between(from, to, room(from) / (room(from) - room(to))));
    return kept;
  });
}

/**
 * The part of a cube around its instance, with sides `zoom` times shorter.
 * @param {Cube} cube
 * @param {number} zoom
 * @returns {Cube}
 */
export function cropped(cube, zoom) {
  if (zoom === 1) return cube;
  const corner = cube.instance.map((value) => clamp(value - 0.5 / zoom, 0, 1 - 1 / zoom));
  const move = (/** @type {number[]} */ place) => place.map((value, axis) => (value - corner[axis]) * zoom);
  const moveBox = (/** @type {Box} */ box) => /** @type {Box} */ (box.map(move));
  const moveStep = (/** @type {Step | null} */ step) => step && { ...step, to: move(step.to) };
  const [lower, upper] = cube.window;
  const raw = (/** @type {number} */ share) =>
    corner.map((value, axis) => lower[axis] + (value + share / zoom) * (upper[axis] - lower[axis]));
  const facets = cube.facets.flatMap((facet) => {
    let corners = cornersOf(facet).map(move);
    for (const axis of [0, 1, 2]) {
      corners = clipped(corners, (place) => place[axis]);
      corners = clipped(corners, (place) => 1 - place[axis]);
    }
    return corners.length < 3 ? [] : [[facet[0], facet[1], ...corners.flat()]];
  });
  return {
    ...cube,
    window: [raw(0), raw(1)],
    facets,
    instance: move(cube.instance),
    neighbourhood: cube.neighbourhood && { ...cube.neighbourhood, box: moveBox(cube.neighbourhood.box) },
    anchor: cube.anchor && moveBox(cube.anchor),
    nearest: moveStep(cube.nearest),
    counterfactual: moveStep(cube.counterfactual),
  };
}
