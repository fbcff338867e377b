// Colours a relief: each facet by the class behind it, lit from the upper left, with its folds and rims drawn.

import { glyphOf, report } from "../../data.js";
import { channelsOf } from "../../paint.js";
import { inner } from "../vectors.js";
import { depthOn } from "./relief.js";

/** @import { Face, Relief } from "./relief.js" */

const LIGHT = [-0.42, -0.66, 0.62];
/** How much shows, through the nearest facet, of the next one or else of the cube's walls. */
const SEE_THROUGH = 0.1;
/** Neighbours whose normals have a smaller product meet in a fold. This is about 20°. */
const FOLD = 0.94;
const RIM_DARKNESS = 0.55;

/**
 * The same in dark mode.
 * @param {Face} face
 * @param {number[][]} colours Of the classes.
 */
function shade({ normal, behind }, colours) {
  const lit = Math.max(0.2 + 0.8 * inner(normal, LIGHT), 0);
  const white = 0.08 + 0.55 * lit;
  return colours[behind].map((channel) => (channel + (255 - channel) * white) * (0.84 + 0.16 * lit));
}

/**
 * Whether a line belongs between two faces that meet on the screen at this pixel.
 * @param {Face | undefined} a
 * @param {Face | undefined} b
 * @param {number} x
 * @param {number} y
 */
function areApart(a, b, x, y) {
  if (!a || !b || a.behind !== b.behind || inner(a.normal, b.normal) < FOLD) return true;
  return Math.abs(depthOn(a, x, y) - depthOn(b, x, y)) * Math.min(a.normal[2], b.normal[2]) > 1;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Relief} relief
 */
export function paintRelief(canvas, { side, density, faces, front, second }) {
  const colours = report.classes.map(({ dot }) => channelsOf(String(glyphOf(dot).attributes.fill)));
  const shades = faces.map((face) => shade(face, colours));
  const image = new ImageData(side, side);
  const { data } = image;
  for (let at = 0; at < side * side - side; ++at) {
    const index = front[at];
    const neighbour = front[at + 1] === index ? front[at + side] : front[at + 1];
    if (index < 0 && neighbour < 0) continue;
    const isRim =
      neighbour !== index &&
      areApart(
        faces[index],
        faces[neighbour],
        ((at % side) + 0.5) / density,
        (Math.floor(at / side) + 0.5) / density,
      );
    const near = shades[index < 0 ? neighbour : index];
    const far = second[at] < 0 ? near : shades[second[at]];
    for (let k = 0; k < 3; ++k)
      data[4 * at + k] = isRim ? near[k] * RIM_DARKNESS : near[k] + (far[k] - near[k]) * SEE_THROUGH;
    data[4 * at + 3] = isRim || second[at] >= 0 ? 255 : 255 * (1 - SEE_THROUGH);
  }
  canvas.width = canvas.height = side;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
