// The table of All rows.

import { html } from "../dom.js";
import { detailOf } from "./detail.js";

/** @import { Column } from "./columns.js" */
/** @import { AuditRow } from "./data.js" */
/** @import { Order } from "./selection.js" */

/** @param {Column} column */
function classOf({ kind, essential }) {
  return essential ? kind : `${kind} optional`;
}

/**
 * @param {Column[]} columns
 * @param {Order} order
 * @param {(sort: string) => void} sortBy
 */
export function tableHead(columns, order, sortBy) {
  const heads = columns.map((column) => {
    const isSorted = column === order.column;
    const button = html("button", { id: `order-${column.id}` }, [column.title]);
    button.addEventListener("click", () => sortBy(isSorted && !order.falling ? `-${column.id}` : column.id));
    const direction = order.falling ? "descending" : "ascending";
    return html("th", { scope: "col", class: classOf(column), "aria-sort": isSorted && direction }, [button]);
  });
  return html("thead", {}, [html("tr", {}, heads)]);
}

/**
 * A row's line, and its detail if it is open. The two share a body, so that print keeps them together.
 * @param {Column[]} columns
 * @param {AuditRow} row
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => void} toggled
 */
export function tableEntry([first, ...others], row, isOpen, toggled) {
  const opener = html("button", { id: `open-${row.number}`, class: "opener" }, first.cell(row));
  const line = html("tr", { class: "line" }, [
    html("th", { scope: "row" }, [opener]),
    ...others.map((column) => html("td", { class: classOf(column) }, column.cell(row))),
  ]);
  const entry = html("tbody", {}, [line]);

  /** @param {boolean} open */
  const setOpen = (open) => {
    opener.setAttribute("aria-expanded", String(open));
    entry.classList.toggle("open", open);
    line.nextElementSibling?.remove();
    if (open) line.after(html("tr", {}, [html("td", { colspan: others.length + 1 }, [detailOf(row)])]));
  };
  setOpen(isOpen);
  line.addEventListener("click", ({ target }) => {
    // Dragging over an id to copy it ends in a click too.
    if (target !== opener && getSelection()?.isCollapsed === false) return;
    const opens = !entry.classList.contains("open");
    setOpen(opens);
    toggled(opens);
  });
  return entry;
}
