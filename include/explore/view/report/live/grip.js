// The handle over the instance, by which the pointer and the keyboard move it.

import { placeOf } from "../data.js";
import { html } from "../dom.js";
import { hideTip } from "../tip.js";
import { movedTo, nudged } from "./movement.js";

/** @import { Instance, Point } from "../data.js" */
/** @import { Plot } from "../plot.js" */
/** @import { LivePanel } from "./panel.js" */

/** In pixels: an arrow key's step, that with Shift, and how far a press may slip before it is a drag. */
const KEY_STEP = 10;
const FINE_KEY_STEP = 1;
const SLIP = 2;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

export class Grip {
  /** @type {{plot: Plot, x: Instance, pointer: Point, hasMoved: boolean} | null} As the drag began. */
  drag = null;
  element = html("div", {
    class: "grip",
    tabindex: 0,
    role: "application",
    title: "Drag the instance",
    "aria-label": "The instance. Arrow keys move it, more finely with Shift.",
  });

  /** @param {LivePanel} panel */
  constructor(panel) {
    this.panel = panel;
    this.session = panel.session;
    const { element } = this;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointercancel", () => this.abandon());
    element.addEventListener("lostpointercapture", () => this.release());
    element.addEventListener("keydown", (event) => this.type(event));
    element.addEventListener("wheel", (event) => panel.roll(event), { passive: false });
  }

  /** Stands where the instance is now, which a picture may not show yet. */
  place() {
    const { plot } = this.panel;
    const place = plot && placeOf(plot.picture, this.session.subject.current);
    if (!plot || !place) return void (this.element.hidden = true);
    const [x, y] = plot.pixel(place).map((value) => Math.min(Math.max(value, 0), plot.side));
    // Hidden, it would lose a drag or the focus.
    const isInUse = this.drag !== null || document.activeElement === this.element;
    this.element.hidden = !plot.holds(place) && !isInUse;
    this.element.style.transform = `translate(${plot.left + x}px, ${plot.top + y}px)`;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { plot } = this.panel;
    if (!plot || event.button !== 0 || this.drag) return;
    const { x } = this.session.subject.current;
    this.drag = { plot, x, pointer: this.panel.pixelOf(event), hasMoved: false };
    this.element.setPointerCapture(event.pointerId);
    hideTip();
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { drag } = this;
    const start = drag && placeOf(drag.plot.picture, drag);
    if (!drag || !start) return;
    const { plot, x, pointer } = drag;
    const shift = this.panel.pixelOf(event).map((value, axis) => value - pointer[axis]);
    drag.hasMoved ||= Math.hypot(...shift) > SLIP;
    if (!drag.hasMoved) return;
    const [right, down] = plot
      .pixel(start)
      .map((value, axis) => Math.min(Math.max(value + shift[axis], 0), plot.side));
    this.session.move(movedTo(plot, x, plot.place([plot.left + right, plot.top + down])), "drag");
    this.panel.element.classList.add("dragged");
    this.place();
  }

  release() {
    const hasMoved = this.drag?.hasMoved;
    this.drag = null;
    this.panel.element.classList.remove("dragged");
    if (hasMoved) this.session.drop();
  }

  /** Puts the instance back where the drag found it. */
  abandon() {
    if (this.drag?.hasMoved) this.session.move(this.drag.x, "drag");
    this.release();
    this.place();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (event.key === "Escape") return this.abandon();
    const { plot } = this.panel;
    const arrow = ARROWS[event.key];
    if (!plot || !arrow || this.drag || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const pixels = arrow.map((way) => way * (event.shiftKey ? FINE_KEY_STEP : KEY_STEP));
    this.session.move(nudged(plot, this.session.subject.current.x, pixels), "gesture");
    this.place();
  }
}
