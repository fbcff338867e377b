import { report } from "../../data.js";
import { html } from "../../dom.js";
import { showKeys } from "../../legend.js";
import { curveFeatures } from "../catalogue.js";
import { readFeature } from "../choices.js";
import { button, featureMenu, fillMenu, pixelIn, showHeld, surface, viewFrame, widthOf } from "../parts.js";
import { Source } from "../source.js";
import { CategoryChart } from "./categories.js";
import { Chart } from "./chart.js";
import { keysOf } from "./pens.js";
import { readout, targetOf } from "./reading.js";
import { spanAround, spanOfCrossings, wholeSpan } from "./zoom.js";

/** @import { Context, Curve } from "../data.js" */
/** @import { Span } from "./zoom.js" */

const HINT =
  "Point, tap or use the arrow keys to read the curve (finer with Shift). Page Up and Page Down go from crossing to crossing, + and − zoom, and 0 resets.";
const ZOOM_STEP = 2.5;

/** The confidence along one feature, with all the others held. */
export class CurveView {
  /** @type {Chart | CategoryChart | undefined} */
  chart;
  /** @type {number | null} The value that is read. Null for the instance's own. */
  cursor = null;
  /** @type {Span | null} Null for the whole range. */
  span = null;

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
    this.closeUp = button(
      "curve-close-up",
      "Crossings",
      () => this.chart && this.look(spanOfCrossings(this.chart.curve)),
    );
    this.buttons = html("span", { class: "group" }, [
      button("curve-zoom-in", "+", () => this.zoom(ZOOM_STEP), "Zoom in"),
      button("curve-zoom-out", "−", () => this.zoom(1 / ZOOM_STEP), "Zoom out"),
      this.closeUp,
      button("curve-whole", "Full range", () => this.look(null)),
    ]);
    this.substitute = html("p", { id: "curve-substitute" });
    this.status = html("div", { class: "reading-line", id: "curve-readout", role: "status" });
    this.crossings = html("ul", { id: "crossings", "aria-label": "Crossings" });
    this.element = viewFrame(
      "curve",
      [this.menu, this.buttons],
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
    const old = this.chart?.curve;
    if (curve.feature !== old?.feature || curve.own !== old.own) [this.cursor, this.span] = [null, null];
    const width = widthOf(this.element);
    const isCategory = curve.form === "categories";
    this.chart = isCategory
      ? new CategoryChart(curve, width)
      : new Chart(curve, width, this.span ?? wholeSpan(curve));
    this.buttons.hidden = isCategory;
    this.closeUp.hidden = curve.crossings.length === 0;
    this.surface.replaceChildren(this.chart.draw());
    const texts = curve.crossings.map(({ text }) => text);
    if (new Set(curve.stretches.map((stretch) => stretch[2])).size === 1)
      texts.push("This curve shows no change of class.");
    this.crossings.replaceChildren(...texts.map((text) => html("li", {}, [text])));
    this.read(this.cursor);
  }

  /** @param {Span | null} span */
  look(span) {
    this.span = span;
    if (this.chart) this.draw(this.chart.curve);
  }

  /** @param {number} factor About the value that is read. */
  zoom(factor) {
    if (!(this.chart instanceof Chart)) return;
    const { curve, lower, upper } = this.chart;
    this.look(
      spanAround(curve, (upper - lower) / factor, this.cursor ?? curve.own ?? (lower + upper) / 2, 0.5),
    );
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
  press(event) {
    if (!this.chart) return false;
    const { curve } = this.chart;
    const [lower, upper] = this.span ?? wholeSpan(curve);
    const target = targetOf(curve, this.cursor ?? curve.own ?? curve.at[0], event, upper - lower);
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (target !== undefined) {
      this.read(target);
      if (this.span && (target < lower || target > upper))
        this.look(spanAround(curve, upper - lower, target, 0.5));
    } else if (factor) {
      this.zoom(factor);
    } else if (event.key === "0" || event.key === "Escape") {
      this.cursor = null;
      this.look(event.key === "0" ? null : this.span);
    } else {
      return false;
    }
    return true;
  }
}
