import { report, significant } from "../../data.js";
import { className, html, svg } from "../../dom.js";
import { resolved } from "../../ticks.js";
import { Camera } from "./camera.js";
import { cropped } from "./crop.js";
import { axes, walls } from "./frame.js";
import { Marks } from "./marks.js";
import { depthOn, Relief } from "./relief.js";
import { paintRelief } from "./shading.js";

/** @import { Context, Cube } from "../data.js" */
/** @import { Pose } from "./camera.js" */

/** Samples along a pixel: few while the cube turns, and enough to smooth its edges at rest. */
const DENSITY = { turning: 1, resting: 2 };

/** A cube in three sheets: its walls, its facets, and the marks and axes. */
export class CubeDrawing {
  /** @type {{whole: Cube, zoom: number, cube: Cube, camera: Camera, relief: Relief, sight: string} | undefined} */
  drawn;
  back = svg("svg", { "aria-hidden": true });
  canvas = html("canvas", { "aria-hidden": true });
  front = svg("svg", { "aria-hidden": true });
  cursor = svg("path", { class: "cube-cursor" });
  sheets = [this.back, this.canvas, this.front];

  /**
   * @param {Cube} whole
   * @param {Pose} pose
   * @param {number} size
   * @param {Context} context
   * @param {boolean} isTurning
   */
  draw(whole, pose, size, { hidden, pinned }, isTurning) {
    const zoom = pose[2];
    const sight = String([pose, size, isTurning]);
    if (this.drawn?.whole !== whole || this.drawn.sight !== sight) {
      const cube =
        this.drawn?.whole === whole && this.drawn.zoom === zoom ? this.drawn.cube : cropped(whole, zoom);
      const camera = new Camera(pose, cube.sides, size);
      const relief = new Relief(cube, camera, isTurning ? DENSITY.turning : DENSITY.resting);
      this.drawn = { whole, zoom, cube, camera, relief, sight };
      paintRelief(this.canvas, relief);
    }
    const { cube, camera, relief } = this.drawn;
    for (const sheet of this.sheets) sheet.setAttribute("style", `width:${size}px;height:${size}px`);
    this.back.replaceChildren(...walls(cube, camera));
    this.front.replaceChildren(
      ...axes(cube, camera),
      ...new Marks(cube, camera, relief).draw(hidden, pinned),
      this.cursor,
    );
  }

  /** @param {number[] | null} pixel */
  showCursor(pixel) {
    this.cursor.setAttribute("d", pixel ? `M${pixel[0] - 9} ${pixel[1]}h18m-9-9v18` : "");
  }

  /**
   * The two classes and the values at the facet under a pixel, if there is one.
   * @param {number[]} pixel
   */
  readout([x, y]) {
    const face = this.drawn?.relief.faceAt([x, y]);
    if (!this.drawn || !face) return null;
    const { cube, camera } = this.drawn;
    const [lower, upper] = cube.window;
    const values = camera.place([x, y, depthOn(face, x, y)]).map((share, axis) => {
      const span = upper[axis] - lower[axis];
      const value = lower[axis] + share * span;
      // A facet lies between two whole values.
      const text = cube.whole[axis]
        ? significant(Math.round(10 * value) / 10, 15)
        : resolved(value, span / camera.lengths[axis]);
      return html("span", {}, [`${report.features[cube.features[axis]]} = ${text}`]);
    });
    const classes = html("strong", {}, [
      className(face.before),
      " in front, ",
      className(face.behind),
      " behind",
    ]);
    return [classes, html("div", { class: "values-read" }, values)];
  }
}
