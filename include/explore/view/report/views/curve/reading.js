// What a curve says at one value of its feature, and the values that the pointer and the keys can reach.

import { report, significant } from "../../data.js";
import { className, html } from "../../dom.js";
import { resolved } from "../../ticks.js";
import { clamp } from "../parts.js";

/** @import { Curve } from "../data.js" */

/** How many steps of an arrow key cross the chart, without and with Shift. */
const KEY_STEPS = [100, 1000];
/** The readout names at most this many of the highest series. */
const LISTED_SERIES = 4;

/** @param {Curve} curve */
export function isWhole({ feature }) {
  return report.kinds?.[feature].kind === "integer";
}

/**
 * The nearest value that the feature can take and the readout can show in full.
 * @param {Curve} curve
 * @param {number} value
 * @param {number} length Of the part of the feature's range that is shown.
 */
export function snapped(curve, value, length) {
  const { at, form } = curve;
  if (form !== "line")
    return at.reduce((best, other) => (Math.abs(other - value) < Math.abs(best - value) ? other : best));
  const [lower, upper] = [at[0], at[at.length - 1]];
  if (isWhole(curve)) return clamp(Math.round(value), Math.ceil(lower), Math.floor(upper));
  return clamp(Number(resolved(value, length / KEY_STEPS[1]).replace("−", "-")), lower, upper);
}

/**
 * Where an arrow key leads.
 * @param {Curve} curve
 * @param {number} value
 * @param {number} way 1 or -1.
 * @param {boolean} isFine
 * @param {number} length
 */
function stepped(curve, value, way, isFine, length) {
  const { at, form } = curve;
  if (form === "categories") return at[clamp(at.indexOf(value) + way, 0, at.length - 1)];
  if (form === "points")
    return (way > 0 ? at : [...at].reverse()).find((other) => way * (other - value) > 0) ?? value;
  const step = length / KEY_STEPS[Number(isFine)];
  if (!isWhole(curve)) return snapped(curve, value + way * step, length);
  return snapped(curve, value + way * (isFine ? 1 : Math.max(step, 1)), length);
}

/**
 * The value that a key leads to, if it is one that moves.
 * @param {Curve} curve
 * @param {number} from
 * @param {KeyboardEvent} event
 * @param {number} length
 */
export function targetOf(curve, from, { key, shiftKey }, length) {
  const crossings = curve.crossings.map(({ at }) => at);
  const [back, on] = [-1, 1].map((way) => stepped(curve, from, way, shiftKey, length));
  return {
    ArrowLeft: back,
    ArrowRight: on,
    ...(curve.form === "categories" && { ArrowUp: back, ArrowDown: on }),
    Home: snapped(curve, curve.at[0], length),
    End: snapped(curve, curve.at[curve.at.length - 1], length),
    PageDown: crossings.filter((at) => at < from).at(-1) ?? from,
    PageUp: crossings.find((at) => at > from) ?? from,
  }[key];
}

/**
 * Each series at a value.
 * @param {Curve} curve
 * @param {number} value
 */
export function valuesAt({ at, values, form, own, ownValues }, value) {
  if (value === own) return ownValues;
  const after = form === "line" ? at.findIndex((other) => other >= value) : at.indexOf(value);
  if (after < 0) return [];
  if (at[after] === value || after === 0) return values.map((series) => series[after]);
  const share = (value - at[after - 1]) / (at[after] - at[after - 1]);
  return values.map((series) => series[after - 1] + share * (series[after] - series[after - 1]));
}

/**
 * The class at a value, unless it is not known or two meet there.
 * @param {Curve} curve
 * @param {number} value
 */
export function classAt({ stretches }, value) {
  const classes = new Set(
    stretches.filter(([from, to]) => from <= value && value <= to).map((stretch) => stretch[2]),
  );
  return classes.size === 1 ? [...classes][0] : undefined;
}

/**
 * @param {Curve} curve
 * @param {number} value
 */
export function readout(curve, value) {
  const { form, names, at, series, limits } = curve;
  const crossing = curve.crossings.find((other) => other.at === value);
  const predicted = classAt(curve, value);
  if (crossing && predicted === undefined) return [html("strong", {}, [crossing.text])];
  const text =
    form === "categories" ? (names[at.indexOf(value)] ?? "an unseen category") : significant(value, 10);
  const heading = html("strong", {}, [
    `${report.features[curve.feature]} = ${text}`,
    value === curve.own ? " (as it is)" : "",
    ...(predicted === undefined ? [] : [": predicted ", className(predicted)]),
  ]);
  const decimals = clamp(3 - Math.round(Math.log10(limits[1] - limits[0])), 0, 12);
  const heights = valuesAt(curve, value)
    .map((height, k) => ({ height, name: series[k].name }))
    .sort((a, b) => b.height - a.height)
    .filter(
      ({ height }, rank) => rank < 2 || (rank < LISTED_SERIES && Number(height.toFixed(decimals)) !== 0),
    )
    .map(({ height, name }) => html("span", {}, [`${name}: ${height.toFixed(decimals).replace("-", "−")}`]));
  return [heading, html("div", { class: "values-read" }, heights)];
}
