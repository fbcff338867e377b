// What the reader has chosen lives in the address, so a link or the back button restores it.

import { report } from "../data.js";
import { chartFilters, pictureOf } from "./data.js";

/** @import { Filter } from "./data.js" */

/**
 * @typedef {"summary" | "rows" | "fragile"} Tab
 *
 * @typedef {object} Query What All rows lists.
 * @property {string} search
 * @property {Filter | null} chart
 * @property {Record<string, string>} menus The chosen option of each menu that has one, by the menu's id.
 * @property {string} sort A column's id, after a minus if it falls.
 * @property {number} size Rows on a page.
 * @property {number | null} page From 1. Null for the page of the first open row, or else the first.
 * @property {number[]} open Row numbers.
 */

export const PAGE_SIZES = [50, 250, 1000];
export const DEFAULT_SORT = "stays";
const MENU_PREFIX = "only-";

function parameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @returns {Tab} */
export function readTab() {
  const given = parameters();
  // The pictures write addresses of their own, which always select an observation.
  const wantsPictures = given.get("tab") === "fragile" || given.has("select");
  if (wantsPictures && report.rows.length > 0) return "fragile";
  return given.get("tab") === "rows" ? "rows" : "summary";
}

/** @returns {Query} */
export function readQuery() {
  const given = parameters();
  const wholeNumbers = (/** @type {string} */ name) => given.get(name)?.match(/\d+/g)?.map(Number) ?? [];
  const menus = [...given]
    .filter(([name]) => name.startsWith(MENU_PREFIX))
    .map(([name, option]) => [name.slice(MENU_PREFIX.length), option]);
  return {
    search: given.get("search") ?? "",
    chart: chartFilters[wholeNumbers("chart")[0]] ?? null,
    menus: Object.fromEntries(menus),
    sort: given.get("sort") ?? DEFAULT_SORT,
    size: PAGE_SIZES.find((size) => size === wholeNumbers("size")[0]) ?? PAGE_SIZES[0],
    page: wholeNumbers("page")[0] ?? null,
    open: wholeNumbers("open"),
  };
}

/** @param {Partial<Query>} query */
export function addressOfRows({ search, chart, menus = {}, sort, size, page, open = [] }) {
  const given = new URLSearchParams({ tab: "rows" });
  if (search) given.set("search", search);
  if (chart) given.set("chart", String(chartFilters.indexOf(chart)));
  for (const [id, option] of Object.entries(menus)) {
    if (option !== "") given.set(MENU_PREFIX + id, option);
  }
  if (sort && sort !== DEFAULT_SORT) given.set("sort", sort);
  if (size && size !== PAGE_SIZES[0]) given.set("size", String(size));
  if (page) given.set("page", String(page));
  if (open.length > 0) given.set("open", open.join());
  return `#${given.toString().replaceAll("%2C", ",")}`;
}

/** @param {string} name An observation's. */
export function addressOfPicture(name) {
  return `#${new URLSearchParams({ select: name })}`;
}

/**
 * A row's picture if it has one, or else its entry in All rows.
 * @param {number} number
 */
export function addressOfRow(number) {
  const name = pictureOf(number);
  return name === undefined ? addressOfRows({ open: [number] }) : addressOfPicture(name);
}
