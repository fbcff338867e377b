// Boxes and balls as lines in space, and which parts of a line a facet hides.

import { clamp } from "../parts.js";
import { between } from "../vectors.js";
import { isInCube } from "./crop.js";
import { pathThrough, placeFrom } from "./frame.js";

/** @import { Box } from "../data.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Relief } from "./relief.js" */

/** A line is tested against the facets in pieces of about this many pixels. */
const PIECE = 3;
const RING_CORNERS = 48;

/**
 * The edges of the part of a box that is in the cube, but for those where only the cube's own walls meet.
 * @param {Box} box
 */
export function boxEdges(box) {
  const corner = (/** @type {number[]} */ sides) => sides.map((side, axis) => clamp(box[side][axis], 0, 1));
  const isOwnFace = (/** @type {number} */ side, /** @type {number} */ axis) =>
    isInCube([box[side][axis % 3]]);
  return [0, 1, 2].flatMap((axis) =>
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]
      .filter(([a, b]) => isOwnFace(a, axis + 1) || isOwnFace(b, axis + 2))
      .map((sides) => [0, 1].map((end) => corner(placeFrom(axis, [end, ...sides])))),
  );
}

/**
 * The three great circles of the ball in a box.
 * @param {Box} box
 */
export function ballRings([lower, upper]) {
  return [0, 1, 2].map((axis) =>
    Array.from({ length: RING_CORNERS + 1 }, (_, k) => {
      const angle = (2 * Math.PI * k) / RING_CORNERS;
      const way = placeFrom(axis, [0, Math.cos(angle), Math.sin(angle)]);
      return way.map((value, a) => lower[a] + ((value + 1) / 2) * (upper[a] - lower[a]));
    }),
  );
}

/**
 * Path data for the parts of these lines that are in the cube: those in sight, and those behind a facet.
 * @param {number[][][]} lines
 * @param {Camera} camera
 * @param {Relief} relief
 */
export function sortedBySight(lines, camera, relief) {
  /** @type {Record<string, number[][][]>} */
  const runs = { seen: [], hidden: [], outside: [] };
  for (const line of lines) {
    let last = "";
    for (let k = 1; k < line.length; ++k) {
      const [from, to] = [line[k - 1], line[k]].map((place) => camera.project(place));
      const pieces = Math.max(Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / PIECE), 1);
      for (let piece = 0; piece < pieces; ++piece) {
        const [start, middle, end] = [0, 0.5, 1].map((part) => between(from, to, (piece + part) / pieces));
        const inSight = relief.hides(middle) ? "hidden" : "seen";
        const kind = isInCube(camera.place(middle)) ? inSight : "outside";
        if (kind !== last) runs[kind].push([start]);
        runs[kind].at(-1)?.push(end);
        last = kind;
      }
    }
  }
  return { seen: runs.seen.map(pathThrough).join(""), hidden: runs.hidden.map(pathThrough).join("") };
}
