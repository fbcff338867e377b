// A table of the summary.

import { html } from "../dom.js";
import { addressOfRow } from "./address.js";
import { scrolling } from "./parts.js";

/** @import { Table } from "./data.js" */

/** A column with a cell of more characters may wrap. */
const LONG_CELL = 16;

/**
 * @param {Table} table
 * @param {number} column
 */
function classOfColumn({ alignment, rows }, column) {
  const kind = alignment[column] === "r" ? "number" : "words";
  return `${kind} ${rows.some(({ cells }) => cells[column].length > LONG_CELL) ? "lengthy" : "brief"}`;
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
