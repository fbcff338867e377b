// An orthographic view of a cube, whose third feature points up.

import { readNumbers } from "../choices.js";
import { clamp } from "../parts.js";
import { inner, normalised } from "../vectors.js";

/** @import { Cube } from "../data.js" */

/** @typedef {[yaw: number, pitch: number, zoom: number]} Pose The angles are in degrees. */

/** Pixels around the cube for ticks and names. */
const MARGIN = 30;
const DEEPEST_ZOOM = 64;

/**
 * @param {number[]} pose
 * @returns {Pose}
 */
export function limitedPose([yaw, pitch, zoom]) {
  return [((yaw % 360) + 360) % 360, clamp(pitch, -90, 90), clamp(zoom, 1, DEEPEST_ZOOM)];
}

/** @param {string | undefined} text */
export function readPose(text) {
  const numbers = readNumbers(text, 3);
  return numbers && limitedPose(numbers);
}

/** @param {Pose} pose */
export function writePose(pose) {
  return pose.map((value) => Number(value.toFixed(2))).join();
}

/**
 * The screen's right, its up and the way to the viewer.
 * @param {Pose} pose
 */
function basisOf(pose) {
  const [yaw, pitch] = pose.map((degrees) => (degrees * Math.PI) / 180);
  return [
    [Math.cos(yaw), Math.sin(yaw), 0],
    [-Math.sin(yaw) * Math.sin(pitch), Math.cos(yaw) * Math.sin(pitch), Math.cos(pitch)],
    [Math.sin(yaw) * Math.cos(pitch), -Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)],
  ];
}

/**
 * From the instance's side of the nearest boundary, and aslant, so that both the facet and the step show.
 * @param {Cube} cube
 * @returns {Pose}
 */
export function firstPose({ instance, nearest, sides }) {
  const step = nearest && normalised(nearest.to.map((value, axis) => (value - instance[axis]) * sides[axis]));
  /** @type {Pose[]} */
  const poses = [30, 60, 330, 300, 120, 150, 210, 240].map((yaw) => [yaw, 22, 1]);
  const fault = (/** @type {Pose} */ pose) => (step ? Math.abs(inner(basisOf(pose)[2], step) + 0.55) : 0);
  return poses.reduce((best, pose) => (fault(pose) < fault(best) - 0.02 ? pose : best));
}

export class Camera {
  /**
   * @param {Pose} pose
   * @param {number[]} sides
   * @param {number} size Of the square drawing, in pixels. The cube fits it at every angle.
   */
  constructor(pose, sides, size) {
    this.size = size;
    this.basis = basisOf(pose);
    const scale = (size - 2 * MARGIN) / Math.hypot(...sides);
    /** The cube's sides in pixels. */
    this.lengths = sides.map((side) => side * scale);
  }

  /**
   * Pixels rightwards, downwards and towards the viewer.
   * @param {number[]} place In the unit cube.
   */
  project(place) {
    const [right, up, towards] = this.basis;
    const offset = this.lengths.map((length, axis) => (place[axis] - 0.5) * length);
    return [this.size / 2 + inner(right, offset), this.size / 2 - inner(up, offset), inner(towards, offset)];
  }

  /**
   * The reverse of `project`.
   * @param {number[]} pixel
   */
  place([x, y, depth]) {
    const [right, up, towards] = this.basis;
    const [across, above] = [x - this.size / 2, this.size / 2 - y];
    return this.lengths.map(
      (length, k) => 0.5 + (across * right[k] + above * up[k] + depth * towards[k]) / length,
    );
  }
}
