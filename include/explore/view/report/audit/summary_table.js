// A table of the summary.

import { html } from "../dom.js";
import { addressOfRow } from "./address.js";
import { scrolling } from "./parts.js";

/** @import { Table } from "./data.js" */

/** A column with a cell of more characters may wrap. */
const LONG_CELL = 14;

/**
 * Figures are set to the right. A column holds them if most of its filled cells begin with one.
 * @param {Table} table
 * @param {number} column
 */
function classOfColumn({ rows }, column) {
  const filled = rows.map(({ cells }) => cells[column]).filter((cell) => /[\p{L}\d]/u.test(cell));
  const figures = filled.filter((cell) => /^\P{L}*\d\b/u.test(cell));
  const kind = column > 0 && 2 * figures.length >= filled.length ? "number" : "words";
  return `${kind} ${filled.some((cell) => cell.length > LONG_CELL) ? "lengthy" : "brief"}`;
}

/**
 * @param {Table} table
 * @param {string} title
 */
export function drawTable(table, title) {
  const classes = table.head.map((_, column) => classOfColumn(table, column));
  const heads = table.head.map((text, column) =>
    html("th", { scope: "col", class: classes[column] }, [text]),
  );
  const lines = table.rows.map(({ number, cells: [name, ...others] }) => {
    const heading = number === null ? name : html("a", { href: addressOfRow(number) }, [name]);
    return html("tr", {}, [
      html("th", { scope: "row", class: classes[0] }, [heading]),
      ...others.map((text, k) => html("td", { class: classes[k + 1] }, [text])),
    ]);
  });
  const parts = [html("thead", {}, [html("tr", {}, heads)]), html("tbody", {}, lines)];
  return scrolling(html("table", {}, parts), title);
}
