// The columns of All rows: what each shows, and how it sorts.

import { report } from "../data.js";
import { className, html } from "../dom.js";
import { audit, isFlip, isWrong, rows } from "./data.js";

/** @import { AuditRow } from "./data.js" */

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} title
 * @property {"number" | "words"} kind
 * @property {boolean} [essential] Whether a phone shows it without opening the row.
 * @property {(row: AuditRow) => (Node | string)[]} cell
 * @property {(row: AuditRow) => number | string | null} key Null comes last, in either direction.
 */

export const RECOURSE_TITLES = { found: "Found", none: "Proven not to exist", unknown: "Not settled" };

export function confidenceTitle() {
  return audit.regressor ? "Value" : "Confidence";
}

/** @param {AuditRow} row */
function predictionCell(row) {
  if (!isWrong(row)) return [className(row.predicted)];
  const truth = report.classes[/** @type {number} */ (row.truth)].name;
  return [className(row.predicted), " ", html("small", { class: "flag" }, [`× really ${truth}`])];
}

/** @param {AuditRow} row */
function recourseCell({ recourse, costText }) {
  if (recourse === "") return [];
  return [recourse === "found" ? `Costs ${costText}` : RECOURSE_TITLES[recourse]];
}

/** @param {string} flip */
function flipNote(flip) {
  if (isFlip(flip)) return html("small", { class: "flag" }, [`flips if changed ${flip}`]);
  return flip === "?" ? html("small", {}, ["may flip"]) : "";
}

/** @returns {Column[]} */
function groupColumns() {
  return audit.groups.map(({ name, values }, g) => ({
    id: `group${g}`,
    title: name,
    kind: "words",
    cell: (row) => [row.groups[g], " ", flipNote(row.flips[g] ?? "")],
    key: (row) => values.indexOf(row.groups[g]),
  }));
}

/**
 * @param {"confidence" | "stays" | "distance"} id
 * @param {string} title
 * @returns {Column}
 */
function figureColumn(id, title) {
  return { id, title, kind: "number", cell: (row) => [row[`${id}Text`]], key: (row) => row[id] };
}

/** @param {AuditRow} row */
function mainReason({ reasons }) {
  return reasons.length > 0 ? report.features[reasons[0][0]] : null;
}

/**
 * The cheapest first, then those not settled, and last those with no way out.
 * @param {AuditRow} row
 */
function recourseKey({ recourse, cost }) {
  return { "": null, found: cost, unknown: Number.MAX_VALUE, none: Infinity }[recourse];
}

/** Those that this audit has something for. The row's number comes first. */
export function columnsOfAudit() {
  /** @type {Column[]} */
  const all = [
    {
      id: "row",
      title: "Row",
      kind: "words",
      essential: true,
      cell: (row) => [String(row.number)],
      key: (row) => row.number,
    },
    { id: "id", title: "ID", kind: "words", cell: (row) => [row.id ?? ""], key: (row) => row.id },
    {
      id: "class",
      title: "Predicted",
      kind: "words",
      essential: true,
      cell: predictionCell,
      key: (row) => row.predicted,
    },
    figureColumn("confidence", confidenceTitle()),
    { ...figureColumn("stays", "Stays"), essential: true },
    { ...figureColumn("distance", "Distance"), essential: true },
    ...groupColumns(),
    {
      id: "reason",
      title: "Main reason",
      kind: "words",
      cell: (row) => [mainReason(row) ?? ""],
      key: mainReason,
    },
    { id: "recourse", title: "Recourse", kind: "words", cell: recourseCell, key: recourseKey },
  ];
  return all.filter(({ id, key }) => id === "row" || rows.some((row) => key(row) !== null));
}
