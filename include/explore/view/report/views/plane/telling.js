import { axesOf } from "../catalogue.js";
import { readDirections, writeDirections } from "../choices.js";
import { button, viewFrame } from "../parts.js";
import { Source } from "../source.js";
import { byWeight, Mix } from "./mix.js";
import { ObliquePanel } from "./oblique.js";

/** @import { Picture } from "../../data.js" */
/** @import { Context } from "../data.js" */

const HINT =
  "Point or tap to read the class and the values. Drag or use the arrow keys to pan; + and − zoom.";
const LIVE_HINT =
  " Drag the ringed instance, or click a point or a spot. Drag a bar of the mix, or press ← and → on it, to choose any other plane.";

/** The plane that holds the way to the nearest boundary, or live any other. */
export class PlaneView {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.oblique = new ObliquePanel(context);
    const steer = (/** @type {number[][]} */ directions) =>
      this.context.choose({ along: writeDirections(directions) }, true);
    this.mix = new Mix(context.ask && steer, null);
    this.reset = button("plane-reset", "Towards the nearest boundary", () =>
      this.context.choose({ along: undefined }),
    );
    this.reset.hidden = !context.ask;
    const hint = context.ask ? HINT + LIVE_HINT : HINT;
    this.element = viewFrame("plane", [this.oblique.buttons, this.reset], [this.oblique.element], hint);
    /** @type {Source<{picture: Picture}>} */
    this.source = new Source("plane", this.element, () => this.show(this.context));
  }

  /** @param {Context} context */
  show(context) {
    this.context = context;
    const { ask, row, choices } = context;
    const chosen = ask ? readDirections(choices) : undefined;
    this.reset.setAttribute("aria-pressed", String(!chosen));
    const picture = ask
      ? this.source.latest(context, { directions: chosen }, Boolean(chosen))?.picture
      : row.views?.plane;
    if (!picture?.plane) return;
    this.oblique.show(context, picture);
    this.mix.standBy(this.oblique.element);
    const directions = chosen ?? picture.plane.directions;
    const listed = axesOf(row).filter((i) => ask || directions.some((weights) => weights[i] !== 0));
    // A handle must not move from under the pointer.
    const keepsOrder = chosen && this.mix.features.length === listed.length;
    this.mix.show(directions, keepsOrder ? this.mix.features : byWeight(directions, listed));
  }

  leave() {
    this.mix.element.remove();
  }
}
