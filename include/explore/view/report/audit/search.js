// Finds rows by their number, id, values and advice.

/** @import { AuditRow } from "./data.js" */

/**
 * Made at the first search, so that the page opens without the cost.
 * @type {Map<AuditRow, string>}
 */
const texts = new Map();

/**
 * In lower case, and with the minus that a keyboard has.
 * @param {string} text
 */
function folded(text) {
  return text.toLowerCase().replaceAll("−", "-");
}

/** @param {AuditRow} row */
function textOf(row) {
  let text = texts.get(row);
  if (text === undefined) {
    text = folded([row.number, ...row.groups, ...Object.values(row.values), row.advice].join("\n"));
    texts.set(row, text);
  }
  return text;
}

/**
 * Only the start of a word counts, or "male" would find every "Female".
 * @param {string} text
 * @param {string} term
 */
function hasWordStarting(text, term) {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    if (at === 0 || !/[a-z\d]/.test(text[at - 1])) return true;
  }
  return false;
}

/**
 * The rows that have every word of the search, in their order. One that it names exactly comes first.
 * @param {AuditRow[]} rows
 * @param {string} search
 */
export function searched(rows, search) {
  const wanted = folded(search.trim());
  if (wanted === "") return rows;
  const terms = wanted.split(/\s+/);
  const named = [];
  const others = [];
  for (const row of rows) {
    const id = folded(row.id ?? "");
    if ([id, String(row.number), `row ${row.number}`].includes(wanted)) {
      named.push(row);
    } else if (terms.every((term) => id.includes(term) || hasWordStarting(textOf(row), term))) {
      others.push(row);
    }
  }
  return named.concat(others);
}
