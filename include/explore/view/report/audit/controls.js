// The search box, the menus and the pager of All rows. They are built once, so that they keep the focus.

import { html } from "../dom.js";
import { PAGE_SIZES } from "./address.js";
import { countText } from "./parts.js";

/** @import { Query } from "./address.js" */
/** @import { Menu } from "./menus.js" */

/**
 * @param {string} title
 * @param {HTMLElement} control
 */
function labelled(title, control) {
  return html("label", {}, [html("span", {}, [title]), control]);
}

/**
 * @param {string} id
 * @param {{id: string, title: string}[]} options
 */
function dropDown(id, options) {
  const entries = options.map((option) => html("option", { value: option.id }, [option.title]));
  return html("select", { id }, entries);
}

export class FilterBar {
  /**
   * @param {Menu[]} menus
   * @param {(changes: Partial<Query>) => void} change
   */
  constructor(menus, change) {
    const placeholder = "Row, ID, value or advice";
    this.search = html("input", { id: "search", type: "search", placeholder, autocomplete: "off" });
    this.search.addEventListener("input", () => change({ search: this.search.value }));
    this.menus = menus.map(({ id, title, options }) => {
      const select = dropDown(`only-${id}`, [{ id: "", title: "All" }, ...options]);
      select.addEventListener("change", () => change({ menus: this.chosen() }));
      return { id, title, select };
    });
    this.element = html("div", { id: "filters", role: "search" }, [
      labelled("Search", this.search),
      ...this.menus.map(({ title, select }) => labelled(title, select)),
    ]);
  }

  /** @returns {Query["menus"]} */
  chosen() {
    return Object.fromEntries(this.menus.map(({ id, select }) => [id, select.value]));
  }

  /** @param {Query} query */
  show(query) {
    if (this.search.value !== query.search) this.search.value = query.search;
    for (const { id, select } of this.menus) {
      select.value = query.menus[id] ?? "";
      if (select.selectedIndex < 0) select.value = "";
      select.classList.toggle("chosen", select.value !== "");
    }
  }
}

export class Pager {
  /** @param {(changes: Partial<Query>) => void} turn */
  constructor(turn) {
    this.page = 1;
    this.pages = 1;
    /** @param {number} wanted */
    const turnTo = (wanted) => turn({ page: Math.min(Math.max(wanted, 1), this.pages) });
    this.previous = html("button", { id: "previous-page" }, ["← Previous"]);
    this.previous.addEventListener("click", () => turnTo(this.page - 1));
    this.next = html("button", { id: "next-page" }, ["Next →"]);
    this.next.addEventListener("click", () => turnTo(this.page + 1));
    this.number = html("input", { id: "page-number", type: "number", min: 1 });
    this.number.addEventListener("change", () => turnTo(Math.trunc(this.number.valueAsNumber) || 1));
    this.total = html("span");
    this.size = dropDown(
      "page-size",
      PAGE_SIZES.map((size) => ({ id: String(size), title: countText(size) })),
    );
    this.size.addEventListener("change", () => turn({ size: Number(this.size.value) }));
    this.element = html("nav", { id: "pager", "aria-label": "Pages" }, [
      this.previous,
      html("label", {}, ["Page", this.number, this.total]),
      this.next,
      labelled("Rows on a page", this.size),
    ]);
  }

  /**
   * @param {number} page
   * @param {number} size
   * @param {number} count Of the rows that match.
   */
  show(page, size, count) {
    this.page = page;
    this.pages = Math.max(1, Math.ceil(count / size));
    this.element.hidden = count <= PAGE_SIZES[0];
    this.previous.disabled = page === 1;
    this.next.disabled = page === this.pages;
    this.number.value = String(page);
    this.number.max = String(this.pages);
    this.total.textContent = `of ${countText(this.pages)}`;
    this.size.value = String(size);
  }
}
