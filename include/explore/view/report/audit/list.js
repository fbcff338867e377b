// All rows: one page of those that the reader's query selects.

import { html } from "../dom.js";
import { addressOfRows, DEFAULT_SORT, readQuery } from "./address.js";
import { columnsOfAudit } from "./columns.js";
import { FilterBar, Pager } from "./controls.js";
import { audit, rows } from "./data.js";
import { menusOfAudit } from "./menus.js";
import { countText, definitionList, scrolling } from "./parts.js";
import { conditionOf, selectRows } from "./selection.js";
import { tableEntry, tableHead } from "./list_table.js";

/** @import { Query } from "./address.js" */
/** @import { AuditRow } from "./data.js" */
/** @import { Condition, Order } from "./selection.js" */
/** @typedef {{label: string, removal: Partial<Query>}} Chip */

/** @param {number} matches */
function matchesText(matches) {
  const total = `${countText(rows.length)} ${rows.length === 1 ? "row" : "rows"}`;
  return matches === rows.length ? total : `${countText(matches)} of ${total}`;
}

/**
 * What a printout holds, and what it does not.
 * @param {number} start The index of the first listed row among those that match.
 * @param {number} listed
 * @param {number} matches
 * @param {Order} order
 */
function printNote(start, listed, matches, { column, falling }) {
  const sentences = [`Sorted by ${column.title}, ${falling ? "falling" : "rising"}.`];
  if (listed < matches) {
    sentences.push(
      `This printout lists places ${countText(start + 1)} to ${countText(start + listed)} in that order,`,
      `and leaves out the other ${countText(matches - listed)}.`,
    );
  }
  if (matches < rows.length) sentences.push(`The filters leave out ${countText(rows.length - matches)}.`);
  return sentences.join(" ");
}

/**
 * The page that the query asks for, among those that exist.
 * @param {Query} query
 * @param {AuditRow[]} matches
 */
function pageOf({ page, size, open }, matches) {
  const wanted = page ?? Math.floor(matches.findIndex(({ number }) => number === open[0]) / size) + 1;
  return Math.max(1, Math.min(wanted, Math.ceil(matches.length / size)));
}

export class RowList {
  constructor() {
    this.query = readQuery();
    this.columns = columnsOfAudit();
    this.menus = menusOfAudit();
    this.filters = new FilterBar(this.menus, (changes) => this.change(changes));
    this.pager = new Pager((changes) => this.turn(changes));
    this.count = html("h2", { id: "matches", tabindex: -1, "aria-live": "polite" });
    this.chips = html("div", { id: "chips" });
    this.printNote = html("p", { id: "print-note" });
    this.table = html("table", { id: "audit-rows" });
    this.nothing = html("p", { id: "no-match" }, ["No row matches. Remove a filter, or shorten the search."]);
    const hasRecourse = this.columns.some(({ id }) => id === "recourse");
    this.element = html("div", { id: "all-rows", class: "sheet" }, [
      this.filters.element,
      html("div", { id: "selection" }, [this.count, this.chips]),
      this.printNote,
      hasRecourse ? html("p", { id: "recourse-limits", class: "footnote" }, [audit.limits]) : "",
      scrolling(this.table, "Rows"),
      this.nothing,
      this.pager.element,
      definitionList("key", audit.key),
    ]);
  }

  refresh() {
    this.query = readQuery();
    this.show();
  }

  /**
   * Starts from the top of a new selection, unless the changes name a page.
   * @param {Partial<Query>} changes
   */
  change(changes) {
    // Back undoes a whole search, not each letter of it.
    const goesOnTyping = Boolean(changes.search && this.query.search);
    this.query = { ...this.query, page: null, open: [], ...changes };
    history[goesOnTyping ? "replaceState" : "pushState"](null, "", addressOfRows(this.query));
    this.show();
  }

  /** @param {Partial<Query>} changes */
  turn(changes) {
    this.change(changes);
    this.count.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  /**
   * @param {number} number
   * @param {boolean} isOpen
   */
  recordOpen(number, isOpen) {
    const others = this.query.open.filter((other) => other !== number);
    this.query = { ...this.query, page: this.pager.page, open: isOpen ? [...others, number] : others };
    history.replaceState(null, "", addressOfRows(this.query));
  }

  /** @returns {Order} */
  order() {
    const { sort } = this.query;
    const named = (/** @type {string} */ wanted) => this.columns.find(({ id }) => id === wanted);
    const column = named(sort.replace(/^-/, "")) ?? named(DEFAULT_SORT) ?? this.columns[0];
    return { column, falling: sort.startsWith("-") };
  }

  /** @returns {(Condition & Chip)[]} */
  conditions() {
    const { chart, menus } = this.query;
    const fromMenus = this.menus.flatMap(({ id, title, options }) => {
      const option = options.find((candidate) => candidate.id === menus[id]);
      if (!option) return [];
      return {
        label: `${title}: ${option.title}`,
        keeps: option.keeps,
        removal: { menus: { ...menus, [id]: "" } },
      };
    });
    return chart ? [{ ...conditionOf(chart), removal: { chart: null } }, ...fromMenus] : fromMenus;
  }

  /** @param {Chip} chip */
  drawChip({ label, removal }) {
    const button = html("button", { class: "chip", "aria-label": `Remove the filter ${label}` }, [label]);
    button.addEventListener("click", () => {
      this.change(removal);
      this.count.focus({ preventScroll: true });
    });
    return button;
  }

  /**
   * @param {AuditRow[]} listed
   * @param {Order} order
   */
  showTable(listed, order) {
    const focused = this.table.contains(document.activeElement) ? document.activeElement?.id : "";
    const entries = listed.map((row) =>
      tableEntry(this.columns, row, this.query.open.includes(row.number), (isOpen) =>
        this.recordOpen(row.number, isOpen),
      ),
    );
    const head = tableHead(this.columns, order, (sort) => this.change({ sort }));
    this.table.replaceChildren(head, ...entries);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  show() {
    const { search, size } = this.query;
    const conditions = this.conditions();
    const order = this.order();
    const matches = selectRows(conditions, search, order);
    const page = pageOf(this.query, matches);
    const start = (page - 1) * size;
    const listed = matches.slice(start, start + size);
    const searchChips = search.trim() ? [{ label: `Search: ${search}`, removal: { search: "" } }] : [];

    this.filters.show(this.query);
    this.count.textContent = matchesText(matches.length);
    this.chips.replaceChildren(...[...conditions, ...searchChips].map((chip) => this.drawChip(chip)));
    this.printNote.textContent = printNote(start, listed.length, matches.length, order);
    this.showTable(listed, order);
    this.nothing.hidden = matches.length > 0;
    this.pager.show(page, size, matches.length);
  }
}
