import { report, significant } from "../../data.js";
import { glyph, svg } from "../../dom.js";
import { paint } from "../../paint.js";
import { fitted, ticksBetween } from "../../ticks.js";
import { clamp } from "../parts.js";
import { CROSSING, CROSSING_FOOT, CUTOFF, OWN, seriesPens } from "./pens.js";
import { isWhole, snapped, valuesAt } from "./reading.js";

/** @import { Curve } from "../data.js" */

/** In pixels: the frame's top, the strip of predicted classes, and the room that keeps marks off the frame. */
const TOP = 4;
const STRIP = 22;
const INSET = 9;
/** How near a pointer must be to the instance's value to read that. */
const REACH = 4;

/** A curve along a number, over the strip of its predicted classes. */
export class Chart {
  /**
   * @param {Curve} curve
   * @param {number} width
   * @param {import("./zoom.js").Span} span
   */
  constructor(curve, width, [lower, upper]) {
    this.curve = curve;
    this.pens = curve.series.map((_, k) => seriesPens(curve, k));
    this.width = width;
    this.tall = Math.round(clamp(0.6 * width, 220, 400));
    this.foot = this.tall + STRIP;
    /** Several series have their names above them. */
    this.ceiling = TOP + (curve.series.length > 1 ? 24 : INSET);
    this.rows = ticksBetween(...curve.limits, 6);
    this.left = 30 + 7 * Math.max(2, ...this.rows.map(({ text }) => text.length));
    this.wide = width - this.left - 18;
    this.lower = lower;
    this.upper = upper;
    this.cursor = svg("g", { class: "curve-cursor" });
  }

  /** @param {number} value */
  x(value) {
    return this.left + ((value - this.lower) / (this.upper - this.lower)) * this.wide;
  }

  /** @param {number} value */
  holds(value) {
    return Math.abs(this.x(value) - this.left - this.wide / 2) <= this.wide / 2 + 0.01;
  }

  /** @param {number} height */
  y(height) {
    const [lower, upper] = this.curve.limits;
    return this.tall - INSET - ((height - lower) / (upper - lower)) * (this.tall - INSET - this.ceiling);
  }

  /** @param {number} value */
  upright(value) {
    return `M${this.x(value)} ${TOP}V${this.foot}`;
  }

  /**
   * The feature's value under a pixel.
   * @param {number[]} pixel
   */
  valueAt([x]) {
    const { own } = this.curve;
    if (own !== null && Math.abs(this.x(own) - x) <= REACH && this.curve.form === "line") return own;
    const length = this.upper - this.lower;
    return snapped(this.curve, this.lower + clamp((x - this.left) / this.wide, 0, 1) * length, length);
  }

  /** @param {number | null} value */
  showCursor(value) {
    if (value === null || !this.holds(value)) return this.cursor.replaceChildren();
    this.cursor.replaceChildren(svg("path", { class: "hair", d: this.upright(value) }), ...this.dots(value));
  }

  /** @param {number} value */
  dots(value) {
    return valuesAt(this.curve, value).map((height, k) =>
      glyph(this.pens[k].dot, { transform: `translate(${this.x(value)} ${this.y(height)})` }),
    );
  }

  axes() {
    const { curve, left, wide, foot, lower, upper } = this;
    const longest = Math.max(...ticksBetween(lower, upper, 9).map(({ text }) => text.length));
    const columns = ticksBetween(lower, upper, clamp(wide / (7 * longest + 24), 2, 10), isWhole(curve));
    return svg("g", { class: "axes" }, [
      ...columns.flatMap(({ share, text }) => [
        svg("path", { d: `M${left + share * wide} ${foot}v5` }),
        svg("text", { class: "tick x", x: left + share * wide, y: foot + 20 }, [text]),
      ]),
      ...this.rows.flatMap(({ share, text }) => {
        const y = this.y(curve.limits[0] + share * (curve.limits[1] - curve.limits[0]));
        return [
          svg("path", { class: "grid", d: `M${left} ${y}h${wide}` }),
          svg("path", { d: `M${left} ${y}h-5` }),
          svg("text", { class: "tick y", x: left - 8, y: y + 4 }, [text]),
        ];
      }),
      svg("rect", { x: left, y: TOP, width: wide, height: foot - TOP }),
      svg("text", { class: "name x", x: left + wide / 2, y: foot + 40 }, [
        fitted(report.features[curve.feature], wide),
      ]),
      svg("text", { class: "name y", x: -foot / 2, y: 13, transform: "rotate(-90)" }, [
        fitted(curve.title, foot * 1.15),
      ]),
    ]);
  }

  /** Whole values have a cell each, so that their stretches meet halfway. */
  strip() {
    return this.curve.stretches.flatMap(([from, to, predicted]) => {
      const margin = isWhole(this.curve) && Number.isInteger(from) && Number.isInteger(to) ? 0.5 : 0;
      if (to + margin < this.lower || from - margin > this.upper) return [];
      const [start, end] = [from - margin, to + margin].map((value) =>
        this.x(clamp(value, this.lower, this.upper)),
      );
      const { area, name } = report.classes[predicted];
      const d = `M${start} ${this.tall}H${Math.max(end, start + 0.5)}v${STRIP}H${start}Z`;
      const text = fitted(name, end - start - 4);
      const fits = end - start > 7 * [...text].length + 4 && (text === name || text.length > 4);
      const label = svg("text", { class: "stretch", x: (start + end) / 2, y: this.tall + 15 }, [text]);
      return [glyph(area, { d, "data-class": predicted }), ...(fits ? [label] : [])];
    });
  }

  /** @param {number} index */
  series(index) {
    const { at, values, form } = this.curve;
    const { line, dot } = this.pens[index];
    const points = at.map((value, k) => `${this.x(value).toFixed(2)} ${this.y(values[index][k]).toFixed(2)}`);
    const attributes = { d: `M${points.join(" ")}`, "data-series": index };
    if (form === "line") return [glyph(line, attributes)];
    const scale = clamp(this.wide / (this.upper - this.lower) / 7, 0.45, 1.1);
    // The faint line only leads the eye: there are no values between the points.
    return [
      glyph(line, { ...attributes, "stroke-width": 1, "stroke-dasharray": "none", opacity: 0.4 }),
      ...points.map((point) => glyph(dot, { transform: `translate(${point}) scale(${scale})` })),
    ];
  }

  /** Each series that stands out is named where it is highest, if that place is free. */
  names() {
    const { at, values, series, limits } = this.curve;
    /** @type {number[][]} */
    const taken = [];
    const shown = [...at.keys()].filter((place) => this.holds(at[place]));
    if (series.length < 2 || shown.length === 0) return [];
    return series.flatMap(({ name }, k) => {
      const top = shown.reduce((best, place) => (values[k][place] > values[k][best] ? place : best));
      if (values[k][top] < limits[0] + 0.12 * (limits[1] - limits[0])) return [];
      const text = fitted(name, 130);
      const half = 3.6 * [...text].length + 4;
      const x = clamp(this.x(at[top]), this.left + half + 6, this.left + this.wide - half - 6);
      const y = this.y(values[k][top]) - 10;
      if (taken.some(([a, b, other]) => Math.abs(a - x) < half + other && Math.abs(b - y) < 14)) return [];
      taken.push([x, y, half]);
      return [
        svg("g", { class: "label area" }, [svg("text", { x, y, ...paint(this.pens[k].text) }, [text])]),
      ];
    });
  }

  cutoffs() {
    return this.curve.cutoffs.flatMap((cutoff) => [
      glyph(CUTOFF, { d: `M${this.left} ${this.y(cutoff)}h${this.wide}`, "data-layer": "cutoff" }),
      svg("text", { class: "cutoff", x: this.left + this.wide - 5, y: this.y(cutoff) - 5 }, [
        `cut-off ${significant(cutoff, 6)}`,
      ]),
    ]);
  }

  crossings() {
    return this.curve.crossings
      .filter(({ at }) => this.holds(at))
      .flatMap(({ at }) => [
        glyph(CROSSING, { d: this.upright(at), "data-layer": "crossing" }),
        glyph(CROSSING_FOOT, { transform: `translate(${this.x(at)} ${this.foot})` }),
      ]);
  }

  /** Rings the highest series at the instance's value. */
  own() {
    const { own, ownValues } = this.curve;
    if (own === null || !this.holds(own)) return [];
    const transform = `translate(${this.x(own)} ${this.y(Math.max(...ownValues))})`;
    return [
      svg("path", { class: "plumb", d: this.upright(own) }),
      ...this.dots(own),
      glyph(OWN, { transform, "data-layer": "instance" }),
    ];
  }

  draw() {
    const { left, wide, tall } = this;
    const clip = { x: left, width: wide, height: tall, viewBox: `${left} 0 ${wide} ${tall}` };
    return svg("svg", { width: this.width, height: this.foot + 46, "aria-hidden": true }, [
      ...this.strip(),
      this.axes(),
      ...this.crossings(),
      svg(
        "svg",
        clip,
        this.curve.series.flatMap((_, k) => this.series(k)),
      ),
      ...this.cutoffs(),
      ...this.own(),
      ...this.names(),
      this.cursor,
    ]);
  }
}
