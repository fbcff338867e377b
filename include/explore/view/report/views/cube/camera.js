// An orthographic view of a cube, whose third feature points up.

import { readNumbers } from "../choices.js";
import { clamp } from "../parts.js";
import { inner } from "../vectors.js";

/** @typedef {[yaw: number, pitch: number, zoom: number]} Pose The angles are in degrees. */

/** Pixels around the cube. Ticks and names stand to its left and below it. */
const MARGIN = { left: 58, right: 22, top: 4, bottom: 44 };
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
export function basisOf(pose) {
  const [yaw, pitch] = pose.map((degrees) => (degrees * Math.PI) / 180);
  return [
    [Math.cos(yaw), Math.sin(yaw), 0],
    [-Math.sin(yaw) * Math.sin(pitch), Math.cos(yaw) * Math.sin(pitch), Math.cos(pitch)],
    [Math.sin(yaw) * Math.cos(pitch), -Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)],
  ];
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
    const [wide, tall] = [size - MARGIN.left - MARGIN.right, size - MARGIN.top - MARGIN.bottom];
    this.middle = [MARGIN.left + wide / 2, MARGIN.top + tall / 2];
    // The cylinder around the cube sets the scale, which therefore stays while it turns about its upright.
    const diameter = Math.hypot(sides[0], sides[1]);
    const height = sides[2] * this.basis[1][2] + diameter * Math.abs(this.basis[2][2]);
    const scale = Math.min(wide / diameter, tall / height);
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
    return [
      this.middle[0] + inner(right, offset),
      this.middle[1] - inner(up, offset),
      inner(towards, offset),
    ];
  }

  /**
   * The reverse of `project`.
   * @param {number[]} pixel
   */
  place([x, y, depth]) {
    const [right, up, towards] = this.basis;
    const [across, above] = [x - this.middle[0], this.middle[1] - y];
    return this.lengths.map(
      (length, k) => 0.5 + (across * right[k] + above * up[k] + depth * towards[k]) / length,
    );
  }
}
