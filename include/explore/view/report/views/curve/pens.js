// How a curve's series are drawn, and their entries in the legend.

import { glyphOf, report } from "../../data.js";

/** @import { Glyph, Key } from "../../data.js" */
/** @import { Curve } from "../data.js" */

/** As in the pictures from C++. */
const INK = "#1b2430";
/** Dashes repeat what colour says. They go by rank, so that the series which stand out differ. */
const DASHES = ["", "7 5", "0.1 4.5", "9 4.5 0.1 4.5"];

/** @param {number} r */
const circle = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/**
 * @param {string} stroke
 * @param {number} width
 * @param {string} dashes
 * @param {string} path Of its swatch.
 * @returns {Glyph}
 */
function pen(stroke, width, dashes, path) {
  return {
    path,
    attributes: { fill: "none", stroke, "stroke-width": width, "stroke-dasharray": dashes || "none" },
  };
}

export const CUTOFF = pen(INK, 1, "6 4", "M-12 0H12");
export const CROSSING = pen(INK, 1.2, "1 3.5", "M0-9V9");
export const OWN = pen(INK, 2, "", circle(6.5));
/** @type {Glyph} */
export const CROSSING_FOOT = { path: "M0 0-4.5 7H4.5Z", attributes: { fill: INK, stroke: "none" } };

/**
 * How many series have a higher peak than this one.
 * @param {number[][]} values
 * @param {number} index
 */
function rankOf(values, index) {
  const peaks = values.map((series) => series.reduce((peak, height) => Math.max(peak, height)));
  return peaks.filter((peak) => peak > peaks[index]).length;
}

/**
 * @param {Curve} curve
 * @param {number} index
 * @returns {{line: Glyph, dot: Glyph, text: string}} `text` is a colour that is dark enough for its name.
 */
export function seriesPens({ series, values, form }, index) {
  // A lone series stands on the colours of the classes, where its own would be lost.
  const own = form === "categories" && series.length === 1 ? null : series[index].class;
  const dot =
    own === null
      ? { path: circle(3.2), attributes: { fill: INK, stroke: INK } }
      : glyphOf(report.classes[own].dot);
  const line = pen(
    String(dot.attributes.fill),
    2.4,
    DASHES[rankOf(values, index) % DASHES.length],
    "M-13 0H13",
  );
  return { line, dot, text: String(dot.attributes.stroke) };
}

/**
 * Up to three of the classes that are predicted along a curve, side by side.
 * @param {Curve} curve
 */
function stripSwatch({ stretches }) {
  const classes = [...new Set(stretches.map((stretch) => stretch[2]))].slice(0, 3);
  const width = 24 / classes.length;
  return classes.map((k, place) => ({
    path: `M${width * place - 12} -6h${width}v12h${-width}Z`,
    attributes: glyphOf(report.classes[k].area).attributes,
  }));
}

/**
 * @param {Curve} curve
 * @param {string} instance Its name.
 * @returns {Key[]}
 */
export function keysOf(curve, instance) {
  const isRows = curve.form === "categories";
  const keys = curve.series.map(({ name }, k) => {
    const { line, dot } = seriesPens(curve, k);
    return { title: name, text: "", swatch: [curve.form === "line" ? line : dot] };
  });
  const own = curve.own === null ? "Its value is missing, so it is not on the curve." : "Its own value.";
  keys.push({ title: instance, text: own, swatch: [OWN] });
  if (curve.cutoffs.length > 0)
    keys.push({ title: "Cut-off", text: "Where the decision changes.", swatch: [CUTOFF] });
  if (!isRows && curve.crossings.length > 0)
    keys.push({
      title: "Crossing",
      text: "Where the predicted class changes.",
      swatch: [CROSSING, CROSSING_FOOT],
    });
  const strip = isRows ? "The colour behind each category." : "The strip under the curve.";
  keys.push({ title: "Predicted class", text: strip, swatch: stripSwatch(curve) });
  return keys.map((key) => ({ layer: "", ...key }));
}
