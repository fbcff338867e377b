import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { CATALOGUE, hasView, VIEWS } from "./catalogue.js";

/** @import { Context } from "./data.js" */

/** @type {Context["choose"]} */
let choose;

/** @param {string} name */
function open(name) {
  choose({ show: name === "slice" ? undefined : name });
  byId(`view-tab-${name}`).focus({ preventScroll: true });
}

/**
 * @param {string} name
 * @param {number} index
 * @param {string[]} names
 */
function tab(name, index, names) {
  const button = html("button", { id: `view-tab-${name}`, role: "tab" }, [CATALOGUE[name].title]);
  button.addEventListener("click", () => open(name));
  button.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined || event.altKey) return;
    event.preventDefault();
    open(names[(wanted + names.length) % names.length]);
  });
  return button;
}

/**
 * The tabs above the picture. A report shows those that any of its rows has, so that they stay in place.
 * @param {HTMLElement} container
 * @param {Context} context
 */
export function showViewTabs(container, context) {
  choose = context.choose;
  const chosen = VIEWS.find((name) => name === context.choices.show) ?? "slice";
  const rows = context.ask ? [context.row] : report.rows;
  const names = VIEWS.filter(
    (name) => name === chosen || rows.some((row) => hasView(row, name, context.ask !== null)),
  );
  container.hidden = names.length < 2;
  if (container.dataset.views !== names.join()) {
    container.dataset.views = names.join();
    const attributes = { class: "view-tabs", role: "tablist", "aria-label": "Kinds of picture" };
    container.replaceChildren(html("div", attributes, names.map(tab)));
  }
  for (const name of names) {
    byId(`view-tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    byId(`view-tab-${name}`).tabIndex = name === chosen ? 0 : -1;
  }
}
