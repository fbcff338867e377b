import { encloses, glyphOf, placeOf, regionsOf, report, toRaw } from "./data.js";
import { glyph, svg } from "./dom.js";
import { paint } from "./paint.js";
import { fitted, ticksBetween } from "./ticks.js";

/** @import { Dot, Label, Mark, Picture, Point, Row, View } from "./data.js" */

/**
 * What stands behind the point of the live page's second instance.
 * @param {boolean} isNamed
 */
export function pinnedMarker(isNamed) {
  const square = svg("rect", { x: -8, y: -8, width: 16, height: 16, rx: 3 });
  return isNamed ? [square, svg("text", { y: -14 }, ["Pinned"])] : [square];
}

/**
 * An oblique axis along one feature could be taken to show that feature's own values.
 * @param {Picture} picture
 * @param {number} axis
 */
function titleOf({ pair, plane }, axis) {
  if (!plane) return report.features[pair[axis]];
  const isOneFeature = plane.directions[axis].filter(Boolean).length === 1;
  return isOneFeature ? `${plane.titles[axis]}: change, as a share of its range` : plane.titles[axis];
}

/** One square panel with its axes. It draws a picture's marks, whatever they mean. */
export class Plot {
  /**
   * @param {Picture} picture
   * @param {View} view
   * @param {number} width Of the whole drawing, in pixels.
   * @param {boolean} bare Without axes or labels.
   */
  constructor(picture, view, width, bare = false) {
    this.bare = bare;
    this.picture = picture;
    this.view = view;
    this.width = width;
    this.rows = this.ticks(1, Math.min(9, width / 55));
    this.left = bare ? 0 : 30 + 7 * Math.max(2, ...this.rows.map(({ text }) => text.length));
    this.top = bare ? 0 : 6;
    this.side = bare ? width : Math.max(width - this.left - 12, 60);
    this.height = bare ? width : this.top + this.side + 44;
    /** Forces are sized for a side of 520 pixels, and would leave a smaller frame. */
    this.shrink = Math.min(1, this.side / 520);
    /** @type {number[][]} Boxes that labels must avoid, as x, y, width and height. */
    this.taken = [];
    /** @type {Dot[]} The points of the data that were last drawn, the topmost last. */
    this.shownDots = [];
  }

  /**
   * Pixels from the frame's top left corner.
   * @param {number[]} point
   * @returns {Point}
   */
  pixel([x, y]) {
    const [left, bottom, size] = this.view;
    return [((x - left) / size) * this.side, (1 - (y - bottom) / size) * this.side];
  }

  /**
   * The place under a pixel of the whole drawing.
   * @param {Point} pixel
   * @returns {Point}
   */
  place([x, y]) {
    const [left, bottom, size] = this.view;
    return [left + ((x - this.left) / this.side) * size, bottom + (1 - (y - this.top) / this.side) * size];
  }

  /** @param {Point} point */
  holds(point) {
    return this.pixel(point).every((value) => value >= 0 && value <= this.side);
  }

  /**
   * @param {number} axis
   * @param {number} most
   */
  ticks(axis, most) {
    const [lower, upper] = [0, this.view[2]].map((part) => toRaw(this.picture, axis, this.view[axis] + part));
    return ticksBetween(lower, upper, most, this.picture.whole[axis]);
  }

  /**
   * @param {number[][]} lines
   * @param {boolean} closed
   */
  path(lines, closed) {
    let path = "";
    for (const line of lines) {
      for (let k = 0; k < line.length; k += 2) {
        const [x, y] = this.pixel([line[k], line[k + 1]]);
        path += `${k === 0 ? "M" : " "}${x.toFixed(2)} ${y.toFixed(2)}`;
      }
      if (closed) path += "Z";
    }
    return path;
  }

  /** @param {number[]} point */
  moveTo(point) {
    return `translate(${this.pixel(point).map((value) => value.toFixed(2))})`;
  }

  /** @param {Mark} mark */
  mark([layer, ref, ...lines]) {
    const { path, attributes } = glyphOf(ref);
    const scale = layer === "shap" ? ` scale(${this.shrink})` : "";
    if (path) return glyph(ref, { transform: this.moveTo(lines[0]) + scale, "data-layer": layer });
    return glyph(ref, { d: this.path(lines, attributes.fill !== "none"), "data-layer": layer });
  }

  /**
   * @param {Dot} dot
   * @param {Record<string, string | number>} attributes
   * @param {SVGElement[]} behind
   */
  dot(dot, attributes, behind = []) {
    const place = placeOf(this.picture, dot);
    if (!place || !this.holds(place)) return [];
    const scale = this.side < 350 ? " scale(0.72)" : "";
    const parts = [...behind, glyph(report.classes[dot.shown].dot)];
    if (dot.shown !== dot.predicted) parts.push(glyph(report.styles.wrong));
    return [svg("g", { ...attributes, transform: this.moveTo(place) + scale }, parts)];
  }

  /** The points of the data that are not hidden by one nearer to the slice, the nearest last. */
  data() {
    const { picture } = this;
    const squares = this.side / this.view[2] / report.spacing;
    const taken = new Set();
    const shown = report.data
      .map((dot, k) => ({ dot, level: Number(picture.nearness[k]), place: placeOf(picture, dot) }))
      .sort((a, b) => b.level - a.level)
      .filter(({ place }) => {
        if (!place || !this.holds(place)) return false;
        if (report.spacing === 0) return true;
        const square = place.map((value) => Math.round(value * squares)).join();
        return !taken.has(square) && taken.add(square);
      })
      .reverse();
    this.shownDots = shown.map(({ dot }) => dot);
    return shown.flatMap(({ dot, level }) =>
      this.dot(dot, { "data-layer": "data", opacity: report.opacities[level] }),
    );
  }

  pinned() {
    if (!report.pinned) return [];
    return this.dot(report.pinned, { class: "pinned", "data-layer": "pinned" }, pinnedMarker(!this.bare));
  }

  /**
   * Whether the upper and lower edges of a box of pixels lie in one class.
   * @param {number[]} box
   */
  isInOneClass([x, y, width, height]) {
    const points = [0, 0.5, 1].flatMap((across) =>
      [0, 1].map((down) => this.place([this.left + x + across * width, this.top + y + down * height])),
    );
    return this.picture.areas.some((rings) => points.every((point) => encloses(rings, point)));
  }

  /**
   * It takes the first of its places that is in the frame and free. The legend has what is left out.
   * @param {Label} label
   */
  label({ layer, lines, colour, size: [width, height], places, area, clearance }) {
    for (const [placeX, placeY, sideX, sideY, gap, shiftX, shiftY] of places) {
      const [atX, atY] = this.pixel([placeX, placeY]);
      const [toX, toY] = [width / 2 - sideX * (width / 2 + gap), height / 2 + sideY * (height / 2 + gap)];
      const [x, y] = [atX + this.shrink * shiftX - toX, atY - this.shrink * shiftY - toY];
      const isFree =
        Math.min(x, y, this.side - x - width, this.side - y - height) >= 0 &&
        this.taken.every(([a, b, w, h]) => x >= a + w || a >= x + width || y >= b + h || b >= y + height);
      if (!isFree || (area && !this.isInOneClass([x, y, width, height]))) continue;
      this.taken.push([x, y, width, height]);
      const parts = area ? [] : [svg("rect", { width, height, rx: 3 })];
      const slant = Math.hypot(sideX, sideY);
      const ends = [gap, clearance / slant].map((away) => `${toX + away * sideX} ${toY - away * sideY}`);
      const leader =
        gap * slant > 15 ? [svg("path", { d: `M${ends.join(" ")}`, ...paint("none", colour) })] : [];
      const text = lines.map((line, k) =>
        svg("text", { x: width / 2, y: 13 + 14 * k, ...paint(colour) }, [line]),
      );
      const attributes = { class: area ? "label area" : "label", "data-layer": layer };
      return [svg("g", { ...attributes, transform: `translate(${x} ${y})` }, [...parts, ...leader, ...text])];
    }
    return [];
  }

  /** @param {(layer: string) => boolean} shows */
  labels(shows) {
    const shown = this.picture.labels.filter(({ layer }) => !this.bare && shows(layer));
    // Shrunk much, several methods' labels would hide the marks that they were placed between.
    const isShrunk = this.side / this.view[2] < 400 / this.picture.view[2];
    const isCrowded = new Set(shown.map(({ layer }) => layer).filter(Boolean)).size > 1;
    return shown
      .filter(({ layer, area }) => !isShrunk || area || (layer !== "" && !isCrowded))
      .flatMap((label) => this.label(label));
  }

  axes() {
    const { side } = this;
    const longest = Math.max(...this.ticks(0, 9).map(({ text }) => text.length));
    const name = (/** @type {number} */ axis) => fitted(titleOf(this.picture, axis), side);
    return svg("g", { class: "axes" }, [
      svg("rect", { width: side, height: side }),
      ...this.ticks(0, Math.max(2, Math.min(9, side / (7 * longest + 24)))).flatMap(({ share, text }) => [
        svg("path", { d: `M${share * side} ${side}v5` }),
        svg("text", { class: "tick x", x: share * side, y: side + 18 }, [text]),
      ]),
      ...this.rows.flatMap(({ share, text }) => [
        svg("path", { d: `M0 ${(1 - share) * side}h-5` }),
        svg("text", { class: "tick y", x: -8, y: (1 - share) * side + 4 }, [text]),
      ]),
      svg("text", { class: "name x", x: side / 2, y: side + 38 }, [name(0)]),
      svg("text", { class: "name y", x: -side / 2, y: 13 - this.left, transform: "rotate(-90)" }, [name(1)]),
    ]);
  }

  /**
   * All that depends on where the instance lies within the plane.
   * @param {(layer: string) => boolean} shows
   */
  findings(shows) {
    const marks = this.picture.marks.filter(([layer]) => shows(layer)).map((mark) => this.mark(mark));
    return svg("g", { class: "findings" }, [...marks, ...this.labels(shows)]);
  }

  /**
   * @param {Row} selected
   * @param {(layer: string) => boolean} shows
   */
  draw(selected, shows) {
    const { picture, side } = this;
    this.shownDots = [];
    const ground = picture.ground.filter(([layer]) => shows(layer)).map((mark) => this.mark(mark));
    const areas = picture.areas.map((rings, k) =>
      glyph(report.classes[k].area, { d: this.path(rings, true), "data-layer": "classes" }),
    );
    const outlines = shows("regions") ? regionsOf(picture).map(({ outline }) => outline) : null;
    const regions =
      outlines && glyph(report.styles.region, { d: this.path(outlines, true), "data-layer": "regions" });
    const others = (shows("others") ? report.rows : []).flatMap((row, k) =>
      row === selected ? [] : this.dot(row, { class: "other", "data-row": k }, [svg("circle", { r: 7.5 })]),
    );
    const content = svg("svg", { width: side, height: side }, [
      ...areas,
      ...(regions ? [regions] : []),
      ...ground,
      ...(shows("data") ? this.data() : []),
      ...others,
      ...(shows("pinned") ? this.pinned() : []),
      this.findings(shows),
      svg("path", { class: "crosshair", d: `M${side / 2 - 9} ${side / 2}h18m-9-9v18` }),
    ]);
    if (this.bare) return content;
    return svg("svg", { width: this.width, height: this.height, "aria-hidden": true }, [
      svg("g", { transform: `translate(${this.left} ${this.top})` }, [content, this.axes()]),
    ]);
  }
}
