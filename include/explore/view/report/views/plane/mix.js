// The two axes' mix of features, as signed bars beside the plot. Live, each bar is a handle.

import { report } from "../../data.js";
import { breakable, byId, html } from "../../dom.js";
import { clamp } from "../parts.js";
import { reweighted } from "./weights.js";

const AXES = ["horizontal", "vertical"];
/** What an arrow key adds to a weight, without and with Shift. */
const KEY_STEPS = [0.05, 0.01];
/** Paper cannot scroll, and shows this many of the heaviest features. */
const PRINTED_FEATURES = 12;

/** @param {number} weight */
function weightText(weight) {
  if (weight === 0) return "0";
  return Math.abs(weight)
    .toFixed(2)
    .replace(/^/, weight < 0 ? "−" : "+");
}

/**
 * The features, the heaviest in either direction first.
 * @param {number[][]} directions
 * @param {number[]} features
 */
export function byWeight([across, up], features) {
  return [...features].sort((a, b) => Math.hypot(across[b], up[b]) - Math.hypot(across[a], up[a]));
}

export class Mix {
  /**
   * @param {((directions: number[][]) => void) | null} steer Null if the plane cannot be chosen.
   * @param {((feature: number) => void) | null} turnTo Null outside a tour.
   */
  constructor(steer, turnTo) {
    this.steer = steer;
    this.turnTo = turnTo;
    /** @type {number[]} */
    this.features = [];
    /** @type {number[][]} */
    this.directions = [];
    /** @type {{handle: HTMLElement, directions: number[][]} | null} The plane when this handle first moved. */
    this.start = null;
    /** The lines stay while this does. */
    this.layout = "";
    /** @type {number | undefined} */
    this.marked = undefined;
    this.list = html("div", { class: "mix-list" });
    this.count = html("p", { class: "mix-count" });
    this.unprinted = html("p", { class: "on-paper" });
    const heads = ["Mix of features", "→ Across", "↑ Up"].map((text) => html("span", {}, [text]));
    this.element = html("div", { id: "mix", role: "group", "aria-label": "The axes' mix of features" }, [
      html("div", { class: "mix-head" }, heads),
      this.list,
      this.count,
      this.unprinted,
    ]);
    this.list.addEventListener("keydown", (event) => this.changeLine(event));
    this.list.addEventListener("focusin", ({ target }) =>
      this.enter(/** @type {Element} */ (target).parentElement),
    );
  }

  /**
   * It stays in sight of the plot: in the legend if that stands beside it, and otherwise right under it.
   * @param {HTMLElement} plot
   */
  standBy(plot) {
    const legend = byId("legend");
    const isBeside = legend.getBoundingClientRect().left >= byId("picture").getBoundingClientRect().right;
    if (isBeside && this.element.parentElement !== legend) legend.prepend(this.element);
    if (!isBeside && this.element.previousElementSibling !== plot) plot.after(this.element);
  }

  /**
   * @param {number[][]} directions
   * @param {number[]} features In the order to list them.
   * @param {number[]} stops Those that a tour can turn to.
   */
  show(directions, features, stops = []) {
    this.directions = directions;

    const layout = JSON.stringify([features, stops]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.features = features;
      this.list.replaceChildren(...features.map((i) => this.line(i, stops.includes(i))));
      this.enter(this.list.firstElementChild);
    }
    const moving = features.filter((i) => directions.some((weights) => weights[i] !== 0));
    const printed = byWeight(directions, moving).slice(0, PRINTED_FEATURES);
    for (const [k, i] of features.entries()) {
      const line = this.list.children[k];
      line.classList.toggle("light", !printed.includes(i));
      for (const axis of [0, 1]) this.showWeight(line.children[axis + 1], directions[axis][i]);
    }
    this.count.textContent =
      `The plane moves ${moving.length} of ${report.features.length} features. ` +
      "Weights and ticks are in units of each feature's range.";
    this.unprinted.textContent = moving.length > printed.length ? `These ${printed.length} weigh most.` : "";
  }

  /**
   * @param {Element} bar
   * @param {number} weight
   */
  showWeight(bar, weight) {
    bar.setAttribute("style", `--weight:${weight.toFixed(3)}`);
    bar.setAttribute("aria-valuenow", weight.toFixed(3));
    bar.classList.toggle("negative", weight < 0);
    bar.classList.toggle("zero", weight === 0);
    bar.children[0].textContent = weightText(weight);
  }

  /**
   * Marks the feature that a tour is at, and keeps it in sight unless the reader is at work in the list.
   * @param {number | undefined} feature
   */
  mark(feature) {
    if (feature === this.marked && this.list.querySelector("[aria-current]")) return;
    this.marked = feature;
    for (const [k, i] of this.features.entries()) {
      const line = /** @type {HTMLElement} */ (this.list.children[k]);
      if (i !== feature) {
        line.removeAttribute("aria-current");
        continue;
      }
      line.setAttribute("aria-current", "true");
      if (!this.list.matches(":hover, :focus-within"))
        this.list.scrollTop = line.offsetTop - this.list.clientHeight / 2;
    }
  }

  /**
   * @param {number} feature
   * @param {boolean} isStop
   */
  line(feature, isStop) {
    const name = report.features[feature];
    const label = html(
      isStop ? "button" : "span",
      { title: isStop ? `Turn to ${name}` : name },
      breakable(name),
    );
    if (isStop) label.addEventListener("click", () => this.turnTo?.(feature));
    const bars = AXES.map((_, axis) => this.bar(feature, axis));
    return html("div", { class: "mix-line", "data-feature": feature }, [label, ...bars]);
  }

  /**
   * @param {number} feature
   * @param {number} axis
   */
  bar(feature, axis) {
    const attributes = {
      class: "weight",
      role: this.steer ? "slider" : "meter",
      "aria-label": `${report.features[feature]} on the ${AXES[axis]} axis`,
      "aria-valuemin": -1,
      "aria-valuemax": 1,
    };
    const handle = html("div", attributes, [html("span")]);
    if (!this.steer) return handle;
    const set = (/** @type {number} */ weight) => {
      if (this.start?.handle !== handle) this.start = { handle, directions: this.directions };
      this.steer?.(reweighted(this.start.directions, axis, feature, clamp(weight, -1, 1), this.features));
    };
    const follow = (/** @type {PointerEvent} */ event) => {
      const { left, width } = handle.getBoundingClientRect();
      // Twentieths, so that 0 can be hit.
      set(Math.round(40 * ((event.clientX - left) / width - 0.5)) / 20);
    };
    handle.addEventListener("blur", () => (this.start = null));
    handle.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      handle.setPointerCapture(event.pointerId);
      // A finger may only be scrolling the list.
      if (event.pointerType !== "touch") follow(event);
    });
    for (const type of /** @type {const} */ (["pointermove", "pointerup"]))
      handle.addEventListener(type, (event) => handle.hasPointerCapture(event.pointerId) && follow(event));
    handle.addEventListener("keydown", (event) => {
      const [now, step] = [this.directions[axis][feature], KEY_STEPS[Number(event.shiftKey)]];
      const weight = { ArrowLeft: now - step, ArrowRight: now + step, Home: -1, End: 1, 0: 0 }[event.key];
      if (weight === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      set(weight);
    });
    return handle;
  }

  /**
   * Tab reaches one line only, or it would take 180 presses to pass 60 features.
   * @param {Element | null} line
   */
  enter(line) {
    for (const control of this.list.querySelectorAll("button, [role=slider]"))
      control.setAttribute("tabindex", control.parentElement === line ? "0" : "-1");
    this.list.tabIndex = this.list.querySelector("[tabindex='0']") ? -1 : 0;
  }

  /** @param {KeyboardEvent} event */
  changeLine(event) {
    const control = /** @type {Element} */ (event.target);
    const line = control.closest(".mix-line");
    const next = { ArrowUp: line?.previousElementSibling, ArrowDown: line?.nextElementSibling }[event.key];
    const target = next?.children[[...(line?.children ?? [])].indexOf(control)];
    if (!(target instanceof HTMLElement) || !target.hasAttribute("tabindex")) return;
    event.preventDefault();
    target.focus();
  }
}
