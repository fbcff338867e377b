// Which views there are, and which of them a row has.

import { report } from "../data.js";

/** @import { Row } from "../data.js" */

/**
 * @typedef {object} Entry
 * @property {string} title Of its tab.
 * @property {string} noun
 * @property {number} axes How many features it moves.
 * @property {string} needs
 */

/** @type {Record<string, Entry>} */
export const CATALOGUE = {
  slice: { title: "Slice", noun: "slice", axes: 0, needs: "" },
  plane: { title: "Telling plane", noun: "telling plane", axes: 2, needs: "two numbers with a value" },
  tour: { title: "Tour", noun: "tour", axes: 3, needs: "three numbers with a value" },
  cube: { title: "Cube", noun: "cube", axes: 3, needs: "three numbers with a value" },
  curve: { title: "One feature", noun: "curve", axes: 0, needs: "a feature that can change" },
  image: { title: "Images", noun: "image", axes: 0, needs: "a model that reads images, or --image" },
};

export const VIEWS = Object.keys(CATALOGUE);

/**
 * The features along which a row can be drawn.
 * @param {Row} row
 */
export function axesOf(row) {
  return (report.kinds ?? []).flatMap(({ hasAxis }, i) => (hasAxis && row.x[i] !== null ? [i] : []));
}

/** The features that have a curve. A one-hot group has one, at its first column. */
export function curveFeatures() {
  const kinds = report.kinds ?? [];
  const speaksForGroup = (/** @type {number} */ i) =>
    kinds.findIndex(({ oneHot }) => oneHot === kinds[i].oneHot) === i;
  return kinds.flatMap(({ oneHot }, i) => (oneHot === null || speaksForGroup(i) ? [i] : []));
}

/**
 * @param {Row} row
 * @param {string} name
 * @param {boolean} isLive
 */
export function hasView(row, name, isLive) {
  if (name === "slice") return true;
  if (!isLive) return name === "curve" ? Boolean(row.views?.curves?.length) : name in (row.views ?? {});
  if (name === "image") return Boolean(report.isImage);
  if (name === "curve") return curveFeatures().length > 0;
  return axesOf(row).length >= CATALOGUE[name].axes;
}
