import { placeOf } from "../../data.js";
import { html } from "../../dom.js";
import { showLegend } from "../../legend.js";
import { WHOLE_VIEW, zoomed } from "../../state.js";
import { hideTip } from "../../tip.js";
import { button, showHeld, widthOf } from "../parts.js";

/** @import { Picture, View } from "../../data.js" */
/** @import { Context } from "../data.js" */

const ZOOM_STEP = 1.6;

/** An oblique picture in a panel, with the buttons that zoom it. */
export class ObliquePanel {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Picture | undefined} */
    this.picture = undefined;
    /** @type {View | null} Null for the picture's own. */
    this.view = null;
    this.panel = context.makePanel(
      (layer) => !this.context.hidden.has(layer),
      (view) => this.look(view),
    );
    this.element = html("div", { class: "stage" }, [this.panel.element]);
    this.buttons = html("span", { class: "group" }, [
      button("plane-zoom-in", "+", () => this.zoom(ZOOM_STEP), "Zoom in"),
      button("plane-zoom-out", "−", () => this.zoom(1 / ZOOM_STEP), "Zoom out"),
      button("plane-fit", "Fit", () => this.look(null)),
      button("plane-whole", "Whole", () => this.look(WHOLE_VIEW)),
    ]);
  }

  /**
   * @param {Context} context
   * @param {Picture} picture
   */
  show(context, picture) {
    const isElsewhere = String(picture.plane?.origin) !== String(this.picture?.plane?.origin);
    if (isElsewhere) this.view = null;
    if (picture !== this.picture) hideTip();
    this.context = context;
    this.picture = picture;
    this.draw();
    showLegend(picture, context.hidden, context.toggle);
    showHeld(picture.held);
  }

  draw() {
    const { picture } = this;
    if (picture) this.panel.draw(this.context.row, picture, this.view ?? picture.view, widthOf(this.element));
  }

  /** @param {View | null} view */
  look(view) {
    this.view = view;
    this.draw();
  }

  /** @param {number} factor About the instance, while that is in view. */
  zoom(factor) {
    const { plot } = this.panel;
    if (!plot) return;
    const place = placeOf(plot.picture, this.context.row);
    this.look(zoomed(plot.view, factor, place && plot.holds(place) ? place : undefined));
  }
}
