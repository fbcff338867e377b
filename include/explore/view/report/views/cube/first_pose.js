import { areaVector, inner, normalised, plus } from "../vectors.js";
import { basisOf } from "./camera.js";
import { cornersOf } from "./crop.js";

/** @import { Cube } from "../data.js" */
/** @import { Pose } from "./camera.js" */

/** In degrees. None looks along a wall, and the first is the best for a cube without facets. */
const YAWS = [30, 60, 330, 300, 120, 150, 210, 240];
const PITCH = 22;
/** The cosine between the nearest step and the line of sight, at which both it and its facet show well. */
const BEST_SLANT = 0.55;

/**
 * A pose that shows much of the facets, and the nearest step aslant from the instance's side.
 * @param {Cube} cube
 * @returns {Pose}
 */
export function firstPose({ instance, nearest, sides, facets }) {
  const inProportion = (/** @type {number[]} */ place) => place.map((value, axis) => value * sides[axis]);
  const step = nearest && normalised(inProportion(plus(nearest.to, -1, instance)));
  const areas = facets.map((facet) => areaVector(cornersOf(facet).map(inProportion)));
  const ways = YAWS.map((yaw) => basisOf([yaw, PITCH, 1])[2]);
  const seen = ways.map((towards) => areas.reduce((sum, area) => sum + Math.abs(inner(area, towards)), 0));
  const most = Math.max(...seen) || 1;
  const merits = ways.map(
    (towards, k) => seen[k] / most - (step ? Math.abs(inner(towards, step) + BEST_SLANT) / 2 : 0),
  );
  return [YAWS[merits.findIndex((merit) => merit > Math.max(...merits) - 0.01)], PITCH, 1];
}
