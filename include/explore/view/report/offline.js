// The page of a report's file: a list of observations, of which one is selected.

import { report } from "./data.js";
import { byId, html } from "./dom.js";
import { record } from "./history.js";
import { showMethods } from "./methods.js";
import { revealObservation, showObservations } from "./observations.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";
import { addressOf, readAddress, state } from "./state.js";

/** @import { State } from "./state.js" */

export class OfflinePage {
  /** @param {import("./stage.js").Front["switcher"]} switcher */
  constructor(switcher) {
    this.stage = new Stage({
      record: (isGesture) => record(addressOf({ select: report.rows[state.row].name }), isGesture),
      makePanel: (title, shows, look) => new Panel(title, shows, { look, select: (row) => this.select(row) }),
      ask: null,
      switcher,
    });
    const pair = /** @type {HTMLSelectElement} */ (byId("pair"));
    pair.addEventListener("change", () =>
      this.choose({ pair: pair.value.split(",").map(Number), view: null }),
    );
    byId("observations").addEventListener("click", (event) => this.click(event));
    byId("observations").addEventListener("keydown", (event) => this.type(event));
  }

  start() {
    addEventListener("hashchange", () => this.showAddress());
    this.showAddress();
  }

  showAddress() {
    Object.assign(state, readAddress());
    this.show();
    revealObservation(state.row);
    // The page's scroll bar may have appeared, and taken some of the width.
    this.stage.draw();
  }

  show() {
    const focused = document.activeElement?.id;
    const row = report.rows[state.row];
    byId("headline").textContent = row.headline;
    byId("closeness").textContent = row.verdict;
    byId("proof").textContent = row.proof;
    showObservations(state.row, state.sort);
    showMethods(row);
    this.stage.show(row);
    const options = row.pictures.map(({ pair }) =>
      html("option", { value: pair.join(), selected: pair === this.stage.picture?.pair }, [
        pair.map((i) => report.features[i]).join(" × "),
      ]),
    );
    byId("pair").replaceChildren(...options);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {Partial<State>} changes */
  choose(changes) {
    Object.assign(state, changes);
    this.stage.front.record(false);
    this.show();
  }

  /** @param {number} row */
  select(row) {
    if (row === state.row) return;
    this.choose({ row, view: null });
    revealObservation(row);
  }

  /** @param {MouseEvent} event */
  click({ target }) {
    const chosen = /** @type {HTMLElement} */ (target).closest("[data-sort], [data-row]");
    const { sort, row } = chosen instanceof HTMLElement ? chosen.dataset : {};
    if (row) this.select(Number(row));
    if (!sort) return;
    this.choose({ sort });
    byId("list").scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const line = /** @type {HTMLElement} */ (event.target).closest("tbody tr");
    const next = { ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    this.select(Number(next.dataset.row));
    byId(`row-${state.row}`).focus({ preventScroll: true });
  }
}
