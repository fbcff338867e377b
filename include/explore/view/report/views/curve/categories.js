import { report } from "../../data.js";
import { glyph, svg } from "../../dom.js";
import { fitted, ticksBetween } from "../../ticks.js";
import { clamp } from "../parts.js";
import { CUTOFF, OWN, seriesPens } from "./pens.js";
import { classAt } from "./reading.js";

/** @import { Curve } from "../data.js" */

/** In pixels: the axis above the lines, and the room that keeps marks off the frame. */
const TOP = 42;
const INSET = 10;

/** A curve along a category. Each gets a line of its own, since names are long and may be many. */
export class CategoryChart {
  /**
   * @param {Curve} curve
   * @param {number} width
   */
  constructor(curve, width) {
    this.curve = curve;
    this.width = width;
    this.pens = curve.series.map((_, k) => seriesPens(curve, k));
    this.pitch = Math.round(clamp(400 / curve.at.length, 16, 34));
    this.left = Math.min(0.42 * width, 16 + 7.2 * Math.max(...curve.names.map((name) => [...name].length)));
    this.wide = width - this.left - 8;
    this.tall = this.pitch * curve.at.length;
    this.cursor = svg("rect", { class: "line-cursor", x: 1, width: width - 8, height: this.pitch, rx: 3 });
  }

  /** @param {number} height */
  x(height) {
    const [lower, upper] = this.curve.limits;
    return this.left + INSET + ((height - lower) / (upper - lower)) * (this.wide - 2 * INSET);
  }

  /** @param {number[]} pixel */
  valueAt([, y]) {
    const { at } = this.curve;
    return at[clamp(Math.floor((y - TOP) / this.pitch), 0, at.length - 1)];
  }

  /** @param {number | null} value */
  showCursor(value) {
    const index = value === null ? -1 : this.curve.at.indexOf(value);
    this.cursor.setAttribute("display", index < 0 ? "none" : "inline");
    this.cursor.setAttribute("y", String(TOP + index * this.pitch));
  }

  /** @param {number} index */
  ground(index) {
    const predicted = classAt(this.curve, this.curve.at[index]);
    if (predicted === undefined) return [];
    const d = `M${this.left} ${TOP + index * this.pitch + 0.5}h${this.wide}v${this.pitch - 1}H${this.left}Z`;
    return [glyph(report.classes[predicted].area, { d, "data-class": predicted })];
  }

  /** @param {number} index */
  marks(index) {
    const { curve } = this;
    const heights = curve.values.map((series) => series[index]);
    const moveTo = (/** @type {number} */ height) =>
      `translate(${this.x(height)} ${TOP + (index + 0.5) * this.pitch})`;
    const dots = heights.map((height, k) =>
      glyph(this.pens[k].dot, { transform: `${moveTo(height)} scale(1.2)` }),
    );
    if (curve.at[index] !== curve.own) return dots;
    return [...dots, glyph(OWN, { transform: moveTo(Math.max(...heights)), "data-layer": "instance" })];
  }

  axes() {
    const { curve, left, wide, tall, pitch } = this;
    const title = fitted(curve.title, left + wide);
    const titleWidth = Math.max(wide, 7 * title.length);
    const [lower, upper] = curve.limits;
    return svg("g", { class: "axes" }, [
      ...ticksBetween(lower, upper, clamp(wide / 55, 2, 6)).flatMap(({ share, text }) => {
        const x = this.x(lower + share * (upper - lower));
        return [
          svg("path", { class: "rule", d: `M${x} ${TOP}v${tall}` }),
          svg("path", { d: `M${x} ${TOP}v-5` }),
          svg("text", { class: "tick x", x, y: TOP - 9 }, [text]),
        ];
      }),
      svg("rect", { x: left, y: TOP, width: wide, height: tall }),
      ...curve.names.map((name, k) => {
        const kind = curve.at[k] === curve.own ? "tick y own" : "tick y";
        return svg("text", { class: kind, x: left - 8, y: TOP + (k + 0.5) * pitch + 4 }, [
          fitted(name, left - 8),
        ]);
      }),
      svg("text", { class: "name x", x: left + wide - titleWidth / 2, y: 14 }, [title]),
    ]);
  }

  draw() {
    const { at, cutoffs } = this.curve;
    return svg("svg", { width: this.width, height: TOP + this.tall + 6, "aria-hidden": true }, [
      ...at.flatMap((_, k) => this.ground(k)),
      this.axes(),
      ...cutoffs.map((cutoff) =>
        glyph(CUTOFF, { d: `M${this.x(cutoff)} ${TOP}v${this.tall}`, "data-layer": "cutoff" }),
      ),
      ...at.flatMap((_, k) => this.marks(k)),
      this.cursor,
    ]);
  }
}
