import { report } from "../../data.js";
import { html } from "../../dom.js";
import { showKeys } from "../../legend.js";
import { curveFeatures } from "../catalogue.js";
import { readFeature } from "../choices.js";
import { featureMenu, fillMenu, pixelIn, showHeld, surface, viewFrame, widthOf } from "../parts.js";
import { Source } from "../source.js";
import { CategoryChart } from "./categories.js";
import { Chart } from "./chart.js";
import { keysOf } from "./pens.js";
import { readout, snapped, stepped } from "./reading.js";

/** @import { Context, Curve } from "../data.js" */

const HINT =
  "Point, tap or use the arrow keys to read the curve (finer with Shift). Page Up and Page Down go from crossing to crossing, and 0 back to the instance.";

/** The confidence along one feature, with all the others held. */
export class CurveView {
  /** @type {Chart | CategoryChart | undefined} */
  chart;
  /** @type {number | null} The value that is read. Null for the instance's own. */
  cursor = null;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.menu = featureMenu("curve-feature", "The feature", (feature) =>
      this.context.choose({ feature: String(feature) }),
    );
    this.surface = surface(`The curve. ${HINT}`, (event) => this.press(event));
    this.surface.classList.add("curve");
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"]))
      this.surface.addEventListener(type, (event) =>
        this.read(this.chart?.valueAt(pixelIn(event, this.surface)) ?? null),
      );
    this.surface.addEventListener(
      "pointerleave",
      (event) => event.pointerType !== "touch" && this.read(null),
    );
    this.substitute = html("p", { id: "curve-substitute" });
    this.status = html("div", { class: "reading-line", id: "curve-readout", role: "status" });
    this.crossings = html("ul", { id: "crossings", "aria-label": "Crossings" });
    this.element = viewFrame(
      "curve",
      [this.menu],
      [this.substitute, this.status, this.surface, this.crossings],
      HINT,
    );
    /** @type {Source<{curve: Curve}>} */
    this.source = new Source("curve", this.element, () => this.show(this.context));
  }

  /** @param {Context} context */
  show(context) {
    this.context = context;
    const { ask, row, choices } = context;
    const chosen = readFeature(choices);
    const stored = row.views?.curves ?? [];
    const curve = ask
      ? this.source.latest(context, { feature: chosen })?.curve
      : (stored.find(({ feature }) => feature === chosen) ?? stored[0]);
    const features = ask ? curveFeatures() : stored.map(({ feature }) => feature);
    const isOffered = chosen !== undefined && features.includes(chosen);
    fillMenu(this.menu, features, isOffered ? chosen : curve?.feature);
    if (!curve) return;
    const isSubstitute = !ask && chosen !== undefined && !isOffered;
    this.substitute.textContent = isSubstitute
      ? `This report holds no curve of ${row.name} along ${report.features[chosen]}.`
      : "";
    this.draw(curve);
    showKeys(keysOf(curve, row.name), context.hidden, context.toggle);
    showHeld(curve.held);
  }

  /** @param {Curve} curve */
  draw(curve) {
    if (curve.feature !== this.chart?.curve.feature) this.cursor = null;
    this.chart = new (curve.form === "categories" ? CategoryChart : Chart)(curve, widthOf(this.element));
    this.surface.replaceChildren(this.chart.draw());
    const texts = curve.crossings.map(({ text }) => text);
    if (new Set(curve.stretches.map((stretch) => stretch[2])).size === 1)
      texts.push("The class is the same all along this curve.");
    this.crossings.replaceChildren(...texts.map((text) => html("li", {}, [text])));
    this.read(this.cursor);
  }

  /** @param {number | null} value */
  read(value) {
    if (!this.chart) return;
    const { curve } = this.chart;
    this.cursor = value;
    this.chart.showCursor(value);
    const shown = value ?? curve.own;
    this.status.replaceChildren(
      ...(shown === null ? ["The instance has no value of this feature."] : readout(curve, shown)),
    );
  }

  /** @param {KeyboardEvent} event */
  press({ key, shiftKey }) {
    if (!this.chart) return false;
    const { curve } = this.chart;
    const from = this.cursor ?? curve.own ?? curve.at[0];
    const crossings = curve.crossings.map(({ at }) => at);
    const [back, on] = [-1, 1].map((way) => stepped(curve, from, way, shiftKey));
    /** @type {Record<string, number | null>} */
    const targets = {
      ArrowLeft: back,
      ArrowRight: on,
      ...(curve.form === "categories" && { ArrowUp: back, ArrowDown: on }),
      Home: snapped(curve, curve.at[0]),
      End: snapped(curve, curve.at[curve.at.length - 1]),
      PageDown: crossings.filter((at) => at < from).at(-1) ?? from,
      PageUp: crossings.find((at) => at > from) ?? from,
      0: null,
      Escape: null,
    };
    if (!Object.hasOwn(targets, key)) return false;
    this.read(targets[key]);
    return true;
  }
}
