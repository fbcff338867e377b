import { placeOf, report, significant } from "./data.js";
import { html } from "./dom.js";
import { Plot } from "./plot.js";
import { readout } from "./readout.js";
import { limited, zoomed } from "./state.js";
import { hideFloatingTip, hideTip, showTip } from "./tip.js";

/** @import { Picture, Point, Row, View } from "./data.js" */

/** In pixels: the selected observation's marker with its rim, and how near a pointer must be to another's. */
const MARKER_RADIUS = 8;
const REACH = 10;

/**
 * The pixel under the cross, which the keyboard pans the picture beneath.
 * @param {Plot} plot
 * @returns {Point}
 */
export function middleOf({ left, top, side }) {
  return [left + side / 2, top + side / 2];
}

/** A plot that answers the pointer and the keyboard. */
export class Panel {
  /**
   * @param {string} title Shown if there is one.
   * @param {(layer: string) => boolean} shows
   * @param {{look: (view: View | null) => void, select: (row: number) => void}} actions
   */
  constructor(title, shows, actions) {
    this.shows = shows;
    this.actions = actions;
    /** @type {Plot | undefined} */
    this.plot = undefined;
    /** @type {{start: Point, view: View, moved: boolean} | null} */
    this.drag = null;
    const name = `${title || "The slice"}. Arrow keys pan, plus and minus zoom, and 0 resets.`;
    this.surface = html("div", { class: "plot", tabindex: 0, role: "application", "aria-label": name });
    this.inset = html("button", { class: "inset", title: "Zoom to this close-up", tabindex: -1 });
    const frame = html("div", { class: "frame" }, [this.surface, this.inset]);
    this.element = html("figure", {}, [...(title ? [html("figcaption", {}, [title])] : []), frame]);
    this.surface.addEventListener("pointerdown", (event) => this.press(event));
    this.surface.addEventListener("pointermove", (event) => this.move(event));
    this.surface.addEventListener("pointerup", (event) => this.release(event));
    this.surface.addEventListener("pointercancel", () => (this.drag = null));
    this.surface.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    this.surface.addEventListener("keydown", (event) => this.type(event));
    // A readout under the plot stays, or the page would jump under a finger that is on its way elsewhere.
    this.surface.addEventListener("blur", hideFloatingTip);
    this.surface.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") hideFloatingTip();
    });
  }

  /**
   * @param {Row} row
   * @param {Picture} picture
   * @param {View} view
   * @param {number} width
   */
  draw(row, picture, view, width = this.surface.clientWidth) {
    this.row = row;
    this.plot = new Plot(picture, view, width);
    this.drawInset(row, this.plot);
    this.fill(row, this.plot);
  }

  /**
   * @param {Row} row
   * @param {Plot} plot
   */
  fill(row, plot) {
    this.surface.replaceChildren(plot.draw(row, this.shows));
  }

  /**
   * The close-up stands in a corner of the picture's own view, while a method that needs it is on.
   * @param {Row} row
   * @param {Plot} plot
   */
  drawInset(row, { picture, view, left, top, side, taken }) {
    const { closeUp, inset } = picture;
    const isNeeded = ["nearest", "counterfactual", "featurewise"].some(this.shows);
    this.inset.hidden = !closeUp || view !== picture.view || !isNeeded;
    if (!closeUp || this.inset.hidden) return;
    const size = Math.round(Math.min(Math.max(0.28 * side, 88), 160));
    const [width, height] = [size + 8, size + 23];
    const [x, y] = [inset[0] ? side - width - 6 : 6, inset[1] ? 6 : side - height - 6];
    taken.push([x, y, width, height]);
    Object.assign(this.inset.style, { left: `${left + x}px`, top: `${top + y}px` });
    const shows = (/** @type {string} */ layer) =>
      !["shap", "data", "others"].includes(layer) && this.shows(layer);
    const factor = significant(((view[2] / closeUp[2]) * size) / side, 2);
    this.inset.replaceChildren(
      `Close-up, ×${factor}`,
      new Plot(picture, closeUp, size, true).draw(row, shows),
    );
    this.inset.onclick = () => this.actions.look(limited(closeUp));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pixelOf(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /**
   * The explained observation under a pixel, or -1. The selected one is drawn on top of the others.
   * @param {Point} pixel
   */
  rowAt(pixel) {
    const { plot, row: selected } = this;
    if (!plot || !selected) return -1;
    const distanceTo = (/** @type {Row} */ row) => {
      const place = placeOf(plot.picture, row);
      if (!place || !plot.holds(place)) return Infinity;
      const [x, y] = plot.pixel(place);
      return Math.hypot(x + plot.left - pixel[0], y + plot.top - pixel[1]);
    };
    if (distanceTo(selected) <= MARKER_RADIUS) return report.rows.indexOf(selected);
    if (!this.shows("others")) return -1;
    const distances = report.rows.map((row) => (row === selected ? Infinity : distanceTo(row)));
    const least = Math.min(...distances);
    return least < REACH ? distances.lastIndexOf(least) : -1;
  }

  /**
   * Shows the readout for a pixel, or hides it.
   * @param {Point | null} pixel
   */
  read(pixel) {
    const { plot } = this;
    if (!plot || !pixel || !plot.holds(plot.place(pixel))) return hideTip();
    const { left, top } = this.surface.getBoundingClientRect();
    showTip(this.wordsAt(pixel), this.element, [left + pixel[0], top + pixel[1]]);
  }

  /**
   * The readout's lines.
   * @param {Point} pixel
   * @returns {HTMLElement[]}
   */
  wordsAt(pixel) {
    const plot = /** @type {Plot} */ (this.plot);
    const row = report.rows[this.rowAt(pixel)];
    const isOther = Boolean(row) && row !== this.row;
    this.surface.classList.toggle("on-row", isOther);
    if (!row) return readout(plot.picture, plot.place(pixel), plot.view[2]);
    const advice = isOther ? "Click to select it." : "It is selected.";
    return [html("strong", {}, [row.headline]), html("p", {}, [advice])];
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.plot || event.button !== 0) return;
    this.drag = { start: this.pixelOf(event), view: this.plot.view, moved: false };
    this.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag, plot } = this;
    const pixel = this.pixelOf(event);
    if (!drag || !plot) return this.read(pixel);
    const [right, down] = pixel.map((value, axis) => value - drag.start[axis]);
    drag.moved ||= Math.hypot(right, down) > 4;
    if (!drag.moved) return;
    const [x, y, size] = drag.view;
    this.read(null);
    this.actions.look(limited([x - (right * size) / plot.side, y + (down * size) / plot.side, size]));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const isClick = this.drag?.moved === false;
    this.drag = null;
    if (isClick) this.click(event);
  }

  /** @param {MouseEvent} event */
  click(event) {
    const row = this.rowAt(this.pixelOf(event));
    if (row >= 0 && report.rows[row] !== this.row) this.actions.select(row);
    else this.read(this.pixelOf(event));
  }

  /** @param {WheelEvent} event */
  roll(event) {
    const place = this.plot?.place(this.pixelOf(event));
    if (!place || !this.plot?.holds(place)) return;
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 40 * event.deltaY;
    this.actions.look(zoomed(this.plot.view, Math.exp(-pixels / 400), place));
    this.read(this.pixelOf(event));
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (!this.plot || event.ctrlKey || event.metaKey || event.altKey) return;
    const { view } = this.plot;
    const [x, y, size] = view;
    const step = size / (event.shiftKey ? 100 : 10);
    /** @type {Record<string, View | null>} */
    const views = {
      ArrowLeft: [x - step, y, size],
      ArrowRight: [x + step, y, size],
      ArrowDown: [x, y - step, size],
      ArrowUp: [x, y + step, size],
      "+": zoomed(view, 1.5),
      "=": zoomed(view, 1.5),
      "-": zoomed(view, 1 / 1.5),
      0: null,
    };
    if (event.key === "Escape") this.read(null);
    const next = views[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.actions.look(next && limited(next));
    this.read(middleOf(this.plot));
  }
}
