// Which rows a query lists, and in what order.

import { rows } from "./data.js";
import { searched } from "./search.js";

/** @import { Column } from "./columns.js" */
/** @import { AuditRow, Filter } from "./data.js" */

/**
 * @typedef {{column: Column, falling: boolean}} Order
 * @typedef {{label: string, keeps: (row: AuditRow) => boolean}} Condition
 */

/** Puts "A9" before "A10". */
const collator = new Intl.Collator("en", { numeric: true });

/**
 * Sorting is the slow step, and most changes of a query keep the order.
 * @type {Map<string, AuditRow[]>}
 */
const sortedBefore = new Map();

/**
 * @param {number | string | null} a
 * @param {number | string | null} b
 * @param {boolean} [falling]
 */
function compare(a, b, falling = false) {
  if (a === b) return 0;
  if (a === null) return 1;
  if (b === null) return -1;
  const rising = typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b);
  return falling ? -rising : rising;
}

/**
 * Among equals, the more fragile row comes first.
 * @param {Order} order
 */
function sorted({ column, falling }) {
  const name = `${column.id} ${falling}`;
  let result = sortedBefore.get(name);
  if (!result) {
    result = rows
      .map((row) => ({ row, key: column.key(row) }))
      .sort(
        (a, b) =>
          compare(a.key, b.key, falling) ||
          compare(a.row.stays, b.row.stays) ||
          compare(a.row.distance, b.row.distance),
      )
      .map(({ row }) => row);
    sortedBefore.set(name, result);
  }
  return result;
}

/**
 * @param {Filter} filter
 * @returns {Condition}
 */
export function conditionOf({ label, group, within, stays, reason, recourse }) {
  /** @param {AuditRow} row */
  const keeps = (row) =>
    (group === undefined || row.groups[group[0]] === group[1]) &&
    (within === undefined || (row.distance !== null && row.distance <= within)) &&
    (stays === undefined || (row.stays !== null && stays[0] <= row.stays && row.stays < stays[1])) &&
    (reason === undefined || row.reasons[0]?.[0] === reason) &&
    (recourse === undefined || row.recourse === recourse);
  return { label, keeps };
}

/**
 * @param {Condition[]} conditions
 * @param {string} search
 * @param {Order} order
 */
export function selectRows(conditions, search, order) {
  const kept = sorted(order).filter((row) => conditions.every(({ keeps }) => keeps(row)));
  return searched(kept, search);
}
