// The audit's data. Every figure arrives as finished text; the numbers serve to draw, sort and filter.

import { report } from "../data.js";

/**
 * @typedef {object} Filter The rows that a chart's item counts.
 * @property {string} label
 * @property {[group: number, value: string]} [group]
 * @property {number} [within] The largest distance.
 * @property {[atLeast: number, below: number]} [stays]
 * @property {number} [reason] The feature of the first reason.
 * @property {AuditRow["recourse"]} [recourse]
 *
 * @typedef {object} Item
 * @property {string} label
 * @property {number | null} value
 * @property {number | null} lower
 * @property {number | null} upper Null beside a lower end if the interval has no end.
 * @property {string} ends The interval in words.
 * @property {string} text Printed at the mark.
 * @property {string} detail For pointing, focus and screen readers.
 * @property {Filter | null} filter
 *
 * @typedef {object} Chart
 * @property {"columns" | "bars" | "intervals"} kind
 * @property {string} title
 * @property {string} note
 * @property {{at: number, text: string}[]} ticks The axis runs from the first to the last.
 * @property {Item[]} items
 *
 * @typedef {object} Table
 * @property {string[]} head
 * @property {string} alignment An "l" or an "r" for each column.
 * @property {{number: number | null, cells: string[]}[]} rows With a number, a line stands for that row.
 *
 * @typedef {{status: "proven" | "violated" | "unknown" | "", text: string}} Verdict
 *
 * @typedef {object} Section
 * @property {string} id
 * @property {string} title
 * @property {string[]} text
 * @property {Chart[]} charts
 * @property {Table | null} table
 * @property {Verdict | null} verdict
 *
 * @typedef {object} Audit
 * @property {string[]} lead
 * @property {string[]} warnings
 * @property {{label: string, text: string, note: string}[]} tiles
 * @property {Section[]} sections
 * @property {[name: string, value: string][]} record
 * @property {[mark: string, meaning: string][]} key
 * @property {{name: string, values: string[], isInput: boolean}[]} groups
 * @property {number | null} favourable
 * @property {boolean} labelled
 * @property {boolean} regressor
 * @property {string} effects What the figures beside the reasons are.
 * @property {string} limits What a recourse, or a proof that there is none, keeps to.
 * @property {[number: number, name: string][]} pictured
 *
 * @typedef {object} AuditRow
 * @property {number} number
 * @property {string | null} id
 * @property {number} predicted
 * @property {number | null} truth
 * @property {number | null} confidence
 * @property {string} confidenceText
 * @property {number | null} distance
 * @property {string} distanceText
 * @property {number | null} stays
 * @property {string} staysText
 * @property {string[]} groups
 * @property {string[]} flips For each group, the change that flips the decision: "" if none, "?" if not known.
 * @property {[feature: number, effect: string][]} reasons The main one first.
 * @property {"" | "found" | "none" | "unknown"} recourse Empty if it was not sought.
 * @property {number | null} cost
 * @property {string} costText
 * @property {string} advice
 * @property {string[] | Record<number, string>} values By feature. A wide model has only those that matter most.
 */

/**
 * To save space, a row arrives as a list of these, in this order.
 * @type {(keyof AuditRow)[]}
 */
const FIELDS = [
  "number",
  "id",
  "predicted",
  "truth",
  "confidence",
  "confidenceText",
  "distance",
  "distanceText",
  "stays",
  "staysText",
  "groups",
  "flips",
  "reasons",
  "recourse",
  "cost",
  "costText",
  "advice",
  "values",
];

/** Missing from a report that is no audit, so read it only inside functions. */
export const audit = /** @type {Audit} */ (report.audit);

/** @param {unknown[]} packed */
function unpacked(packed) {
  /** @type {Record<string, unknown>} */
  const row = {};
  FIELDS.forEach((field, k) => (row[field] = packed[k]));
  return /** @type {AuditRow} */ (row);
}

export const rows = (report.auditRows ?? []).map(unpacked);

/** @param {AuditRow} row */
export function isWrong({ predicted, truth }) {
  return truth !== null && truth !== predicted;
}

/** @param {string} flip An entry of a row's `flips`. */
export function isFlip(flip) {
  return flip !== "" && flip !== "?";
}

/**
 * The name of a row among the report's observations, if it has a picture.
 * @param {number} number
 */
export function pictureOf(number) {
  const name = audit.pictured.find(([pictured]) => pictured === number)?.[1];
  return report.rows.find((row) => row.name === name)?.name;
}

/** Every chart's filters, in a fixed order, so that an address can name one by its index. */
export const chartFilters = (report.audit?.sections ?? [])
  .flatMap(({ charts }) => charts)
  .flatMap(({ items }) => items)
  .flatMap(({ filter }) => filter ?? []);
