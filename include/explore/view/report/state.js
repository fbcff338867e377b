import { report } from "./data.js";

/** @import { View } from "./data.js" */

/**
 * All that the reader has chosen. It lives in the address, so a link or the back button restores it.
 * @typedef {object} State
 * @property {number} row Among the report's rows, of which the live page has none.
 * @property {number[]} pair The two features, or none for the row's default.
 * @property {Set<string>} hidden Layers.
 * @property {boolean} compare
 * @property {string} sort
 * @property {View | null} view Null for the picture's own.
 * @property {Record<string, string>} choices Of the views other than the slice, which define the values.
 */

const CHOICES = ["show", "along", "turn", "axes", "camera", "feature"];

/** What ranks the observations until the reader sorts them. */
const FRAGILITY = report.audit ? "stays" : "distance";

/** Coordinates are stored to about 4e-6, which is half a pixel at this size. */
const SMALLEST_VIEW = 0.004;
/** @type {View} */
export const WHOLE_VIEW = [-0.025, -0.025, 1.05];

/**
 * Within the limits of zoom, and never off the window.
 * @param {View} view
 * @returns {View}
 */
export function limited([x, y, wanted]) {
  const size = Math.min(Math.max(wanted, SMALLEST_VIEW), WHOLE_VIEW[2]);
  const corner = (/** @type {number} */ value) => Math.min(Math.max(value, -size / 2), 1 - size / 2);
  return [corner(x), corner(y), size];
}

/**
 * @param {View} view
 * @param {number} factor Above 1 zooms in.
 * @param {number[]} [fixed] The place that stays where it is. Default: the middle.
 */
export function zoomed([x, y, size], factor, fixed = [x + size / 2, y + size / 2]) {
  const shrink = limited([x, y, size / factor])[2] / size;
  return limited([fixed[0] + (x - fixed[0]) * shrink, fixed[1] + (y - fixed[1]) * shrink, size * shrink]);
}

/** A report that was saved from the live page opens on the view that it was saved from. */
export function givenAddress() {
  return new URLSearchParams((location.hash || document.documentElement.dataset.address || "#").slice(1));
}

/** @returns {State} */
export function readAddress() {
  const given = givenAddress();
  const numbers = (/** @type {string} */ name) => given.get(name)?.split(",").map(Number) ?? [];
  const margins = report.rows.map((row) => row[FRAGILITY] ?? Number.MAX_VALUE);
  const named = report.rows.findIndex(({ name }) => name === given.get("select"));
  const [x, y, size] = numbers("view");
  return {
    row: named >= 0 ? named : margins.indexOf(Math.min(...margins)),
    pair: numbers("pair"),
    hidden: new Set((given.get("hide") ?? "regions").split(",").filter(Boolean)),
    compare: given.has("compare"),
    sort: given.get("sort") ?? FRAGILITY,
    view: Number.isFinite(x + y + size) ? limited([x, y, size]) : null,
    choices: Object.fromEntries([...given].filter(([name]) => CHOICES.includes(name))),
  };
}

export const state = readAddress();

/**
 * The address of the state.
 * @param {Record<string, string>} subject What is explained.
 */
export function addressOf(subject) {
  const { pair, hidden, compare, sort, view, choices } = state;
  const given = new URLSearchParams({ ...subject, ...choices });
  if (pair.length > 0) given.set("pair", pair.join());
  if ([...hidden].join() !== "regions") given.set("hide", [...hidden].join());
  if (compare) given.set("compare", "1");
  if (sort !== FRAGILITY) given.set("sort", sort);
  if (view) given.set("view", view.map((value) => value.toFixed(6)).join());
  return `#${given.toString().replaceAll("%2C", ",")}`;
}
