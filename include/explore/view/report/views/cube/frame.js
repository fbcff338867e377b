// The cube's far walls, and its three axes on the edges where their ticks stand clear of it.

import { report } from "../../data.js";
import { svg } from "../../dom.js";
import { fitted, ticksBetween } from "../../ticks.js";
import { clamp } from "../parts.js";
import { between, inner, normalised, plus } from "../vectors.js";

/** @import { Cube } from "../data.js" */
/** @import { Camera } from "./camera.js" */

const AXES = [0, 1, 2];
/** An axis that points at the viewer, and is shorter than this many pixels, has no room for ticks. */
const SHORTEST_AXIS = 44;

/**
 * A place given along `axis` and the two axes after it.
 * @param {number} axis
 * @param {number[]} values
 */
export function placeFrom(axis, values) {
  return AXES.map((k) => values[(k - axis + 3) % 3]);
}

/** @param {number[][]} points */
export function pathThrough(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join(" ")}`;
}

/**
 * The lowest edge along an axis, or the leftmost if it is upright, and the way out of the cube from there.
 * @param {Camera} camera
 * @param {number} axis
 */
function outerEdge(camera, axis) {
  const edges = [0, 1].flatMap((a) =>
    [0, 1].map((b) => [0, 1].map((end) => camera.project(placeFrom(axis, [end, a, b])).slice(0, 2))),
  );
  const run = plus(edges[0][1], -1, edges[0][0]);
  const [x, y] = normalised(run) ?? [1, 0];
  const flip = Math.abs(x) < 1e-6 ? Math.sign(y) : Math.sign(x);
  const out = [-y * flip, x * flip];
  const ends = edges.reduce((best, edge) => (inner(edge[0], out) > inner(best[0], out) + 1e-6 ? edge : best));
  return { ends, out, length: Math.hypot(...run) };
}

/**
 * @param {Cube} cube
 * @param {number} axis
 * @param {number} length In pixels.
 */
function ticksOf({ window: [lower, upper], whole }, axis, length) {
  return ticksBetween(lower[axis], upper[axis], clamp(length / 34, 4, 8), whole[axis]);
}

/**
 * @param {Cube} cube
 * @param {Camera} camera
 */
export function walls(cube, camera) {
  const line = (/** @type {number} */ axis, /** @type {number[][]} */ places) =>
    pathThrough(places.map((values) => camera.project(placeFrom(axis, values))));
  const shares = AXES.map((axis) =>
    ticksOf(cube, axis, outerEdge(camera, axis).length).map(({ share }) => share),
  );
  return AXES.flatMap((axis) => {
    const far = camera.basis[2][axis] > 0 ? 0 : 1;
    const corners = [0, 1, 3, 2].map((bits) => [far, bits & 1, bits >> 1]);
    const grid = [
      ...shares[(axis + 1) % 3].map((share) => [0, 1].map((end) => [far, share, end])),
      ...shares[(axis + 2) % 3].map((share) => [0, 1].map((end) => [far, end, share])),
    ];
    return [
      svg("path", { class: "wall", d: `${line(axis, corners)}Z` }),
      svg("path", { class: "grid", d: grid.map((places) => line(axis, places)).join("") }),
    ];
  });
}

/**
 * @param {Cube} cube
 * @param {Camera} camera
 */
export function axes(cube, camera) {
  /** @type {number[][]} The middles and half widths of the ticks so far. Two axes meet in a corner. */
  const taken = [];
  return AXES.flatMap((axis) => {
    const { ends, out, length } = outerEdge(camera, axis);
    if (length < SHORTEST_AXIS) return [];
    const ticks = ticksOf(cube, axis, length);
    const reach = (/** @type {string} */ text) => Math.abs(out[0]) * 3.3 * text.length + Math.abs(out[1]) * 6;
    const parts = ticks.flatMap(({ share, text }) => {
      const foot = between(ends[0], ends[1], share);
      const [x, y] = plus(foot, 8 + reach(text), out);
      const half = 3.3 * text.length + 2;
      if (taken.some(([a, b, other]) => Math.abs(a - x) < half + other && Math.abs(b - y) < 12)) return [];
      taken.push([x, y, half]);
      return [
        svg("path", { d: pathThrough([foot, plus(foot, 5, out)]) }),
        svg("text", { class: "tick", x, y: y + 4 }, [text]),
      ];
    });
    const gap = 19 + 2 * Math.max(6, ...ticks.map(({ text }) => reach(text)));
    const [x, y] = plus(between(ends[0], ends[1], 0.5), gap, out).map((value) =>
      clamp(value, 8, camera.size - 8),
    );
    const angle = (Math.atan2(-out[0], out[1]) * 180) / Math.PI;
    const transform = `translate(${x} ${y}) rotate(${angle > 89.99 ? -90 : angle})`;
    const name = fitted(report.features[cube.features[axis]], Math.max(1.15 * length, 130));
    parts.push(
      svg("path", { d: pathThrough(ends) }),
      svg("text", { class: "name", y: 4, transform }, [name]),
    );
    return [svg("g", { class: "axes", "data-axis": axis }, parts)];
  });
}
