// The rows of the served file, as far as the page has seen them.

import { report } from "../data.js";
import { ask, live } from "./server.js";

/** @import { Instance } from "../data.js" */

/** @type {Map<number, Instance>} */
const known = new Map(live?.rowNumbers.map((row, k) => [row, report.data[k].x]));
if (live) known.set(live.first.row, live.first.x);

/** @param {number} row */
export const knownValues = (row) => known.get(row);

/**
 * Makes a row's values known.
 * @param {number} row
 * @returns {Promise<string>} Why that failed, or "".
 */
export async function fetchRow(row) {
  if (known.has(row)) return "";
  const { reply, refusal } = await ask(`-row${row}`, "instance", { row });
  if (reply) known.set(row, reply.x);
  return reply ? "" : (refusal ?? `Row ${row} cannot be fetched without the server.`);
}

/**
 * The number of the served row before or after one, or undefined at an end.
 * @param {number} row
 * @param {number} step −1 or 1.
 */
export function neighbourOf(row, step) {
  const { rowNumbers, rowCount } = live;
  if (rowNumbers.length === rowCount) return rowNumbers[rowNumbers.indexOf(row) + step];
  return row + step < 0 ? undefined : row + step;
}

/**
 * @param {Instance} a
 * @param {Instance | undefined} b
 */
export const isSame = (a, b) => a.every((value, i) => value === b?.[i]);
