import { html } from "../../dom.js";
import { showKeys } from "../../legend.js";
import { axesOf } from "../catalogue.js";
import { readAxes } from "../choices.js";
import {
  button,
  clamp,
  featureMenu,
  fillMenu,
  pixelIn,
  showHeld,
  surface,
  viewFrame,
  widthOf,
} from "../parts.js";
import { Source } from "../source.js";
import { limitedPose, readPose, writePose } from "./camera.js";
import { CubeDrawing } from "./drawing.js";
import { firstPose } from "./first_pose.js";

/** @import { Context, Cube } from "../data.js" */
/** @import { Pose } from "./camera.js" */

const HINT =
  "Drag or use the arrow keys to turn the cube; + and − zoom, and 0 resets. Point at a facet to read it, or move a cross there with Shift and the arrow keys.";
const AT_REST = "A facet has the colour of the class behind it. The marks that it hides are faint.";
const DEGREES_PER_PIXEL = 0.45;
const DEGREES_PER_KEY = 7.5;
const PIXELS_PER_KEY = 10;
const ZOOM_STEP = 2;

/** The boundary's facets along three features, in a cube that turns. */
export class CubeView {
  /** @type {Cube | undefined} */
  cube;
  /** @type {Pose} Until the reader turns the cube. Live it stays while the features do. */
  firstPose = [0, 0, 1];
  /** @type {{start: number[], from: Pose, to: Pose | null} | null} */
  drag = null;
  /** @type {number[] | null} The pixel that the keys read. */
  cursor = null;
  request = 0;
  drawing = new CubeDrawing();

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.surface = surface(`The cube. ${HINT}`, (event) => this.press(event));
    this.surface.classList.add("cube");
    this.surface.append(...this.drawing.sheets);
    this.listen();
    this.status = html("div", { class: "reading-line", id: "cube-readout", role: "status" });
    this.menus = ["First", "Second", "Upright"].map((word, axis) =>
      featureMenu(`cube-axis-${axis}`, `${word} feature of the cube`, (feature) => this.pick(axis, feature)),
    );
    const buttons = html("span", { class: "group" }, [
      button("cube-zoom-in", "+", () => this.turn(0, 0, ZOOM_STEP), "Zoom in"),
      button("cube-zoom-out", "−", () => this.turn(0, 0, 1 / ZOOM_STEP), "Zoom out"),
      button("cube-reset", "Reset", () => this.context.choose({ camera: undefined })),
    ]);
    this.stage = html("div", { class: "stage" }, [this.surface]);
    this.element = viewFrame(
      "cube",
      [...(context.ask ? this.menus : []), buttons],
      [this.status, this.stage],
      HINT,
    );
    /** @type {Source<{cube: Cube}>} */
    this.source = new Source("cube", this.element, () => this.show(this.context));
  }

  /** @param {Context} context */
  show(context) {
    this.context = context;
    const { ask, row, choices } = context;
    const asked = readAxes(choices);
    const chosen = asked?.every((i) => axesOf(row).includes(i)) ? asked : undefined;
    const cube = ask ? this.source.latest(context, { features: chosen })?.cube : row.views?.cube;
    for (const [axis, menu] of this.menus.entries())
      fillMenu(menu, axesOf(row), (chosen ?? cube?.features)?.[axis]);
    if (!cube) return;
    const isAlike = String(cube.features) === String(this.cube?.features) && this.cube?.nearest;
    if (cube !== this.cube && (!ask || !isAlike)) this.firstPose = firstPose(cube);
    this.cube = cube;
    this.draw();
    this.read(this.cursor);
    showKeys(cube.keys, context.hidden, context.toggle);
    showHeld(cube.held);
  }

  pose() {
    return this.drag?.to ?? readPose(this.context.choices.camera) ?? this.firstPose;
  }

  draw() {
    if (this.cube)
      this.drawing.draw(this.cube, this.pose(), widthOf(this.stage), this.context, Boolean(this.drag?.to));
  }

  /** @param {number[] | null} pixel */
  read(pixel) {
    const cross = pixel === this.cursor ? pixel : null;
    this.drawing.showCursor(cross);
    let otherwise = cross ? "No facet is under the cross." : AT_REST;
    if (this.drawing.drawn?.cube.facets.length === 0) otherwise = "No facet lies in this cube.";
    this.status.replaceChildren(...((pixel && this.drawing.readout(pixel)) ?? [otherwise]));
  }

  /**
   * A feature that another axis has changes places with this one's.
   * @param {number} axis
   * @param {number} feature
   */
  pick(axis, feature) {
    const old = readAxes(this.context.choices) ?? this.cube?.features ?? axesOf(this.context.row).slice(0, 3);
    const features = old.map((other) => (other === feature ? old[axis] : other));
    features[axis] = feature;
    this.context.choose({ axes: features.join() });
  }

  /**
   * @param {number} right Degrees that the near side moves.
   * @param {number} down
   * @param {number} factor Of the zoom.
   */
  turn(right, down, factor = 1) {
    const [yaw, pitch, zoom] = this.pose();
    this.context.choose({ camera: writePose(limitedPose([yaw - right, pitch + down, zoom * factor])) }, true);
  }

  listen() {
    const { surface: area } = this;
    area.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.drag = { start: pixelIn(event, area), from: this.pose(), to: null };
      area.setPointerCapture(event.pointerId);
    });
    area.addEventListener("pointermove", (event) => this.move(pixelIn(event, area)));
    area.addEventListener("pointerup", (event) => this.release(pixelIn(event, area)));
    area.addEventListener("pointercancel", () => this.release(null));
    area.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.read(this.cursor));
  }

  /** @param {number[]} pixel */
  move(pixel) {
    const { drag } = this;
    if (!drag) return this.read(pixel);
    const [right, down] = pixel.map((value, axis) => value - drag.start[axis]);
    if (!drag.to && Math.hypot(right, down) < 4) return;
    const [yaw, pitch, zoom] = drag.from;
    drag.to = limitedPose([yaw - right * DEGREES_PER_PIXEL, pitch + down * DEGREES_PER_PIXEL, zoom]);
    this.read(null);
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  /** @param {number[] | null} pixel */
  release(pixel) {
    const pose = this.drag?.to;
    this.drag = null;
    if (pose) this.context.choose({ camera: writePose(pose) });
    else this.read(pixel);
  }

  /** @param {number[] | null} way Null takes the cross away. */
  moveCursor(way) {
    const size = widthOf(this.stage);
    const from = this.cursor ?? [size / 2, size / 2];
    this.cursor = way && from.map((value, axis) => clamp(value + way[axis] * PIXELS_PER_KEY, 0, size));
    this.read(this.cursor);
  }

  /** @param {KeyboardEvent} event */
  press({ key, shiftKey }) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
    if (way && shiftKey) this.moveCursor(way);
    else if (way) this.turn(way[0] * DEGREES_PER_KEY, way[1] * DEGREES_PER_KEY);
    else if (factor) this.turn(0, 0, factor);
    else if (key === "0") this.context.choose({ camera: undefined });
    else if (key === "Escape") this.moveCursor(null);
    else return false;
    return true;
  }
}
