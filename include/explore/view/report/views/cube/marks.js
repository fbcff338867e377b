// The data and the findings in a cube, in the pens of the legend. What a facet hides is drawn faintly.

import { keyOf, report } from "../../data.js";
import { glyph, svg } from "../../dom.js";
import { pinnedMarker } from "../../plot.js";
import { plus } from "../vectors.js";
import { isInCube } from "./crop.js";
import { ballRings, boxEdges, sortedBySight } from "./outlines.js";

/** @import { Dot, GlyphRef } from "../../data.js" */
/** @import { Cube, Step } from "../data.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Relief } from "./relief.js" */

/** Each of this many cells along a side shows one point of the data. Thinning on the screen would flicker. */
const DATA_CELLS = 14;
const HIDDEN_OPACITY = 0.35;

export class Marks {
  /**
   * @param {Cube} cube
   * @param {Camera} camera
   * @param {Relief} relief
   */
  constructor(cube, camera, relief) {
    this.cube = cube;
    this.camera = camera;
    this.relief = relief;
  }

  /**
   * The instance's key is the last that belongs to no layer.
   * @param {string} layer
   */
  swatch(layer) {
    const keys = this.cube.keys.map(keyOf).filter((key) => key.layer === layer);
    return keys.at(-1)?.swatch ?? [];
  }

  /** @param {number[]} place */
  moveTo(place) {
    const [x, y] = this.camera.project(place);
    return `translate(${x.toFixed(2)} ${y.toFixed(2)})`;
  }

  /**
   * @param {number[][][]} lines
   * @param {(d: string) => SVGElement} pen
   */
  lines(lines, pen) {
    const { seen, hidden } = sortedBySight(lines, this.camera, this.relief);
    return [svg("g", { class: "behind", opacity: HIDDEN_OPACITY }, [pen(hidden)]), pen(seen)];
  }

  /**
   * @param {string} layer
   * @param {number[][][]} lines
   */
  outline(layer, lines) {
    const [pen] = this.swatch(layer);
    return pen === undefined ? [] : this.lines(lines, (d) => glyph(pen, { d }));
  }

  /** @param {Step} step */
  arrow({ to }) {
    const [, head] = this.swatch("nearest");
    const parts = this.outline("nearest", [[this.cube.instance, to]]);
    const [x, y] = plus(this.camera.project(to), -1, this.camera.project(this.cube.instance));
    if (head === undefined || !isInCube(to) || Math.hypot(x, y) < 1e-6) return parts;
    const transform = `${this.moveTo(to)} rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
    return [...parts, glyph(head, { d: "M0 0-9 3.6V-3.6Z", transform })];
  }

  /** @param {Step} step */
  diamond({ to, projected }) {
    const link = this.lines([[this.cube.instance, to]], (d) =>
      svg("path", { class: projected ? "link projected" : "link", d }),
    );
    return isInCube(to) ? [...link, this.marker(to, this.swatch("counterfactual"))] : link;
  }

  /**
   * @param {number[]} place
   * @param {GlyphRef[]} glyphs
   */
  marker(place, glyphs) {
    const parts = glyphs.map((ref) => glyph(ref));
    return svg("g", { transform: this.moveTo(place) }, parts);
  }

  /** @param {Dot} dot */
  placeOf({ x }) {
    const [lower, upper] = this.cube.window;
    return this.cube.features.map((i, axis) => ((x[i] ?? NaN) - lower[axis]) / (upper[axis] - lower[axis]));
  }

  /**
   * @param {Dot} dot
   * @param {number[]} place
   */
  dot({ shown, predicted }, place) {
    return this.marker(place, [
      report.classes[shown].dot,
      ...(shown === predicted ? [] : [report.styles.wrong]),
    ]);
  }

  /** In each cell the point that is nearest to the cube in the held features. The furthest from the viewer first. */
  data() {
    const taken = new Set();
    return report.data
      .map((dot, k) => ({ dot, level: Number(this.cube.nearness[k]), place: this.placeOf(dot) }))
      .filter(({ place }) => isInCube(place))
      .sort((a, b) => b.level - a.level)
      .filter(({ place }) => {
        const cell = place.map((value) => Math.round(value * DATA_CELLS)).join();
        return report.spacing === 0 || (!taken.has(cell) && taken.add(cell));
      })
      .map((point) => ({ ...point, pixel: this.camera.project(point.place) }))
      .sort((a, b) => a.pixel[2] - b.pixel[2])
      .map(({ dot, level, place, pixel }) => {
        const marker = this.dot(dot, place);
        marker.setAttribute(
          "opacity",
          String(report.opacities[level] * (this.relief.hides(pixel) ? HIDDEN_OPACITY : 1)),
        );
        return marker;
      });
  }

  /** @param {Dot} dot */
  pinned(dot) {
    const place = this.placeOf(dot);
    if (!isInCube(place)) return [];
    return [
      svg("g", { class: "pinned", transform: this.moveTo(place) }, pinnedMarker(true)),
      this.dot(dot, place),
    ];
  }

  /** A line down to the floor tells where in the depth the instance stands. */
  instance() {
    const { instance } = this.cube;
    const [x, y] = instance;
    const floor = [[0, 1].map((end) => [end, y, 0]), [0, 1].map((end) => [x, end, 0])];
    const plumb = this.lines([[instance, [x, y, 0]], ...floor], (d) => svg("path", { class: "plumb", d }));
    return [...plumb, this.marker(instance, this.swatch(""))];
  }

  /**
   * @param {Set<string>} hidden
   * @param {Dot | null} pinned
   */
  draw(hidden, pinned) {
    const { neighbourhood, anchor, nearest, counterfactual } = this.cube;
    /** @type {Record<string, () => SVGElement[] | null>} */
    const layers = {
      data: () => this.data(),
      anchor: () => anchor && this.outline("anchor", boxEdges(anchor)),
      neighbourhood: () =>
        neighbourhood &&
        this.outline("neighbourhood", (neighbourhood.round ? ballRings : boxEdges)(neighbourhood.box)),
      pinned: () => pinned && this.pinned(pinned),
      counterfactual: () => counterfactual && this.diamond(counterfactual),
      nearest: () => nearest && this.arrow(nearest),
      instance: () => this.instance(),
    };
    return Object.entries(layers).flatMap(([layer, draw]) => {
      const parts = hidden.has(layer) ? null : draw();
      return parts ? [svg("g", { "data-layer": layer }, parts)] : [];
    });
  }
}
