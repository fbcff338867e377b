// The three views of an audit, and the ways between them.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { recordStep } from "../history.js";
import { readTab } from "./address.js";
import { RowList } from "./list.js";
import { summary } from "./summary.js";
import { hideTip } from "./tip.js";

/** @import { Tab } from "./address.js" */

/**
 * @typedef {object} View
 * @property {Tab} id
 * @property {string} title
 * @property {HTMLElement} panel
 * @property {() => void} refresh Brings the panel in line with the address.
 */

/** @type {View[]} */
const views = [];

/**
 * Where the reader left each view, so that its tab leads back there.
 * @type {Map<Tab, string>}
 */
const lastAddresses = new Map();

function currentView() {
  return views.find(({ id }) => id === readTab()) ?? views[0];
}

function show() {
  const current = currentView();
  for (const view of views) {
    view.panel.hidden = view !== current;
    byId(`tab-${view.id}`).setAttribute("aria-selected", String(view === current));
    byId(`tab-${view.id}`).tabIndex = view === current ? 0 : -1;
  }
  hideTip();
  current.refresh();
}

/** @param {string} address */
function go(address) {
  lastAddresses.set(readTab(), location.hash || "#tab=summary");
  recordStep(address);
  scrollTo(0, 0);
  show();
}

/** @param {View} view */
function openTab(view) {
  if (view !== currentView()) go(lastAddresses.get(view.id) ?? `#tab=${view.id}`);
  byId(`tab-${view.id}`).focus();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const address = /** @type {Element} */ (event.target).closest("a[href^='#']")?.getAttribute("href");
  const wantsNewWindow = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!address || wantsNewWindow) return;
  event.preventDefault();
  go(address);
  // The link is now hidden, so the keyboard needs a new place.
  const { panel } = currentView();
  const openRow = /** @type {HTMLElement | null} */ (panel.querySelector(".opener[aria-expanded='true']"));
  (openRow ?? panel).focus({ preventScroll: true });
  openRow?.scrollIntoView({ block: "center" });
}

/**
 * @param {View} view
 * @param {number} index
 */
function tab(view, index) {
  const attributes = { id: `tab-${view.id}`, role: "tab", "aria-controls": view.panel.id };
  const button = html("button", attributes, [view.title]);
  button.addEventListener("click", () => openTab(view));
  button.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined || event.altKey) return;
    event.preventDefault();
    openTab(views[(wanted + views.length) % views.length]);
  });
  return button;
}

/**
 * Makes the page an audit, with the report's pictures as its last tab.
 * @param {() => void} showPictures Draws them as the address says.
 */
export function startAudit(showPictures) {
  const pictures = byId("pictures");
  const list = new RowList();
  views.push(
    { id: "summary", title: "Summary", panel: summary(), refresh: () => {} },
    { id: "rows", title: "All rows", panel: list.element, refresh: () => list.refresh() },
  );
  const ownPanels = views.map(({ panel }) => panel);
  for (const panel of ownPanels) panel.addEventListener("click", followLink);
  pictures.hidden = true;
  if (report.rows.length > 0) {
    views.push({ id: "fragile", title: "Most fragile", panel: pictures, refresh: showPictures });
  }
  for (const { id, panel } of views) {
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", `tab-${id}`);
    panel.tabIndex = -1;
  }
  const tabs = html("div", { id: "tabs", role: "tablist", "aria-label": "Views" }, views.map(tab));
  pictures.before(tabs, ...ownPanels);
  // This comes before the browser restores the scroll position, which hashchange does not.
  addEventListener("popstate", show);
  show();
}
