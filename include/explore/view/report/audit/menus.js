// The menus that filter All rows.

import { report } from "../data.js";
import { RECOURSE_TITLES } from "./columns.js";
import { audit, isFlip, isWrong, rows } from "./data.js";

/** @import { AuditRow } from "./data.js" */

/**
 * @typedef {{id: string, title: string, keeps: (row: AuditRow) => boolean}} Option
 * @typedef {{id: string, title: string, options: Option[]}} Menu
 */

/** @returns {Option[]} */
function classOptions() {
  return report.classes.map(({ name }, k) => ({
    id: String(k),
    title: name,
    keeps: (row) => row.predicted === k,
  }));
}

/** @returns {Option[]} */
function outcomeOptions() {
  if (!audit.labelled) return [];
  return [
    { id: "wrong", title: "Wrong", keeps: isWrong },
    { id: "right", title: "Right", keeps: (row) => row.truth === row.predicted },
  ];
}

/** @returns {Menu[]} */
function groupMenus() {
  return audit.groups.map(({ name, values }, g) => ({
    id: `group${g}`,
    title: name,
    options: values.map((value, k) => ({
      id: String(k),
      title: value,
      keeps: (row) => row.groups[g] === value,
    })),
  }));
}

/** @returns {Option[]} */
function flipOptions() {
  /** @type {Option[]} */
  const options = audit.groups.flatMap(({ name, isInput }, g) =>
    isInput ? { id: String(g), title: name, keeps: (row) => isFlip(row.flips[g] ?? "") } : [],
  );
  if (options.length > 1) {
    options.push({ id: "any", title: "Any of these", keeps: (row) => row.flips.some(isFlip) });
  }
  if (rows.some((row) => row.flips.includes("?"))) {
    options.push({ id: "unknown", title: "Not settled", keeps: (row) => row.flips.includes("?") });
  }
  return options;
}

/** @returns {Option[]} */
function recourseOptions() {
  if (rows.every((row) => row.recourse === "")) return [];
  return Object.entries(RECOURSE_TITLES).map(([id, title]) => ({
    id,
    title,
    keeps: (row) => row.recourse === id,
  }));
}

/**
 * Those that this audit has options for.
 * @returns {Menu[]}
 */
export function menusOfAudit() {
  const all = [
    { id: "class", title: "Predicted", options: classOptions() },
    { id: "outcome", title: "Right or wrong", options: outcomeOptions() },
    ...groupMenus(),
    { id: "flip", title: "Flipped by", options: flipOptions() },
    { id: "recourse", title: "Recourse", options: recourseOptions() },
  ];
  return all.filter(({ options }) => options.length > 0);
}
