// Which facet is in front at each pixel. Sorting whole facets by depth goes wrong where a long one passes a short
// one, and leaves hairlines between neighbours, so the order is decided pixel by pixel.

import { clamp } from "../parts.js";
import { areaVector, normalised } from "../vectors.js";
import { cornersOf } from "./crop.js";

/** @import { Cube } from "../data.js" */
/** @import { Camera } from "./camera.js" */

/**
 * @typedef {object} Face A facet as the camera sees it.
 * @property {number[][]} corners
 * @property {number[]} normal Towards the viewer.
 * @property {number} before The class on the viewer's side.
 * @property {number} behind
 */

/** A facet whose normal points less than this to the viewer is seen edge-on, and covers nothing. */
const EDGE_ON = 1e-4;

/**
 * @param {number[]} facet
 * @param {Camera} camera
 * @returns {Face[]}
 */
function faceOf(facet, camera) {
  const corners = cornersOf(facet).map((corner) => camera.project(corner));
  const normal = normalised(areaVector(corners));
  if (!normal || Math.abs(normal[2]) < EDGE_ON) return [];
  // The screen's y runs downwards, which reverses the sense of a turn.
  const [behind, before] = normal[2] < 0 ? [facet[0], facet[1]] : [facet[1], facet[0]];
  return [{ corners, normal: normal.map((value) => value * Math.sign(normal[2])), before, behind }];
}

/**
 * @param {Face} face
 * @param {number} x
 * @param {number} y
 */
export function depthOn({ corners, normal }, x, y) {
  const corner = corners[0];
  return corner[2] - (normal[0] * (x - corner[0]) + normal[1] * (y - corner[1])) / normal[2];
}

/**
 * Where a level line enters and leaves a convex polygon.
 * @param {number[][]} corners
 * @param {number} y
 */
function spanAt(corners, y) {
  let [left, right] = [Infinity, -Infinity];
  for (let k = 0, before = corners.length - 1; k < corners.length; before = k++) {
    const a = corners[before];
    const b = corners[k];
    if (a[1] > y === b[1] > y) continue;
    const x = a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]);
    left = Math.min(left, x);
    right = Math.max(right, x);
  }
  return { left, right };
}

export class Relief {
  /**
   * @param {Cube} cube
   * @param {Camera} camera
   * @param {number} density Samples along one pixel.
   */
  constructor(cube, camera, density) {
    this.side = Math.round(camera.size * density);
    this.density = this.side / camera.size;
    this.faces = cube.facets.flatMap((facet) => faceOf(facet, camera));
    /** For each sample the nearest face and the one behind that, or -1. */
    this.front = new Int32Array(this.side ** 2).fill(-1);
    this.second = new Int32Array(this.side ** 2).fill(-1);
    this.frontDepth = new Float32Array(this.side ** 2).fill(-Infinity);
    this.secondDepth = new Float32Array(this.side ** 2).fill(-Infinity);
    for (const [index, face] of this.faces.entries()) this.cover(face, index);
  }

  /**
   * The first sample whose middle is not before this pixel.
   * @param {number} pixel
   */
  sampleFrom(pixel) {
    return clamp(Math.ceil(pixel * this.density - 0.5), 0, this.side);
  }

  /**
   * @param {Face} face
   * @param {number} index
   */
  cover(face, index) {
    const { side, density, front, second, frontDepth, secondDepth } = this;
    const heights = face.corners.map((corner) => corner[1]);
    const slope = -face.normal[0] / face.normal[2] / density;
    const endRow = this.sampleFrom(Math.max(...heights));
    for (let row = this.sampleFrom(Math.min(...heights)); row < endRow; ++row) {
      const y = (row + 0.5) / density;
      const { left, right } = spanAt(face.corners, y);
      const start = this.sampleFrom(left);
      const end = row * side + this.sampleFrom(right);
      let depth = depthOn(face, (start + 0.5) / density, y);
      for (let at = row * side + start; at < end; ++at, depth += slope) {
        if (depth > frontDepth[at]) {
          second[at] = front[at];
          secondDepth[at] = frontDepth[at];
          front[at] = index;
          frontDepth[at] = depth;
        } else if (depth > secondDepth[at]) {
          second[at] = index;
          secondDepth[at] = depth;
        }
      }
    }
  }

  /**
   * The nearest face under a pixel.
   * @param {number[]} pixel
   * @returns {Face | undefined}
   */
  faceAt([x, y]) {
    const [column, row] = [x, y].map((value) => Math.floor(value * this.density));
    if (Math.min(column, row) < 0 || Math.max(column, row) >= this.side) return undefined;
    return this.faces[this.front[row * this.side + column]];
  }

  /**
   * Whether a facet stands before a projected point. One within half a pixel of the facet is not hidden.
   * @param {number[]} point
   */
  hides(point) {
    const face = this.faceAt(point);
    return face !== undefined && (depthOn(face, point[0], point[1]) - point[2]) * face.normal[2] > 0.5;
  }
}
