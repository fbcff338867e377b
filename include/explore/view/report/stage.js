// The picture's section, offline and live: the views' tabs, the slice with its controls, and the legend.

import { keyOf, placeOf, report } from "./data.js";
import { byId } from "./dom.js";
import { showLegend } from "./legend.js";
import { formulasNote } from "./readout.js";
import { limited, state, WHOLE_VIEW, zoomed } from "./state.js";
import { hideTip } from "./tip.js";
import { VIEWS } from "./views/catalogue.js";

/** @import { Key, Picture, Row, View } from "./data.js" */
/** @import { Panel } from "./panel.js" */
/** @import { State } from "./state.js" */
/** @import { Context } from "./views/data.js" */

/**
 * What differs between the offline page and the live one.
 * @typedef {object} Front
 * @property {(isGesture: boolean) => void} record Writes the state into the address.
 * @property {(title: string, shows: (layer: string) => boolean, look: (view: View | null) => void) => Panel} makePanel
 * @property {Context["ask"]} ask
 * @property {typeof import("./views/switcher.js") | null} switcher Null on a page that has only slices.
 */

/** The layers that get a panel each when methods are compared. */
const METHODS = [
  "nearest",
  "featurewise",
  "neighbourhood",
  "counterfactual",
  "anchor",
  "rule",
  "shap",
  "lime",
];

/** The widths of a plot on A4 or Letter, in pixels. Paper has no width that a script could measure. */
const PRINTED_WIDTH = { alone: 500, compared: 228 };

const NO_PICTURE = report.live
  ? "A slice needs two numeric features that have a value."
  : "This report has no picture of it. The notes below say why.";

/** @param {string} layer */
const isOn = (layer) => !state.hidden.has(layer);

export function isSliceChosen() {
  const { show } = state.choices;
  return show === "slice" || !VIEWS.some((name) => name === show);
}

export class Stage {
  /** @type {Row | undefined} */
  row;
  /** @type {Panel[]} */
  panels = [];
  /** The layers of the panels, so that these outlive a new picture and keep a drag or the focus. */
  arrangement = "";
  /** @type {Key[]} The methods that the picture has. */
  methods = [];
  isPrinting = false;

  /** @param {Front} front */
  constructor(front) {
    this.front = front;
    this.listen();
  }

  /** @returns {Picture | undefined} */
  get picture() {
    const pictures = this.row?.pictures ?? [];
    return pictures.find(({ pair }) => pair.join() === state.pair.join()) ?? pictures[0];
  }

  /**
   * @param {Row} row
   * @param {boolean} isPartial More findings will come, so the methods' panels wait for theirs.
   */
  show(row, isPartial = false) {
    this.row = row;
    const methods = (this.picture?.keys ?? []).map(keyOf).filter(({ layer }) => METHODS.includes(layer));
    if (!isPartial || methods.length > this.methods.length) this.methods = methods;
    this.refresh();
  }

  /**
   * Only the slice, for an instance on the move.
   * @param {Row} row
   */
  follow(row) {
    this.row = row;
    if (isSliceChosen()) this.draw();
  }

  refresh() {
    const { row, picture } = this;
    if (!row) return;
    const focused = document.activeElement?.id;
    const { switcher } = this.front;
    if (!switcher) delete state.choices.show;
    const isSlice = isSliceChosen();
    hideTip();
    byId("view-tabs").hidden = !switcher;
    switcher?.showViewTabs(byId("view-tabs"), this.context(row));
    byId("view").hidden = isSlice;
    byId("legend").hidden = isSlice && !picture;
    for (const id of ["controls", "panels", "hint"]) byId(id).hidden = !isSlice || !picture;
    byId("formulas").textContent = isSlice && picture && !report.live ? formulasNote(picture) : "";
    if (isSlice) {
      switcher?.leaveView();
      byId("held").textContent = picture?.held ?? NO_PICTURE;
    }
    if (isSlice && picture) {
      byId("compare").setAttribute("aria-pressed", String(state.compare));
      byId("close-up").hidden = !picture.closeUp;
      showLegend(picture, state.hidden, (layer) => this.toggle(layer));
      this.arrangePanels();
    }
    this.draw();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  draw() {
    const { row, picture, panels } = this;
    if (!row || byId("pictures").hidden) return;
    if (!isSliceChosen()) return this.front.switcher?.showView(byId("view"), this.context(row));
    if (!picture) return;
    const onPaper = panels.length > 1 ? PRINTED_WIDTH.compared : PRINTED_WIDTH.alone;
    const width = this.isPrinting ? onPaper : undefined;
    for (const panel of panels) panel.draw(row, picture, state.view ?? picture.view, width);
  }

  arrangePanels() {
    const compared = this.methods.filter(({ layer }) => state.compare && isOn(layer));
    const arrangement = JSON.stringify(compared.map(({ layer, title }) => [layer, title]));
    if (arrangement === this.arrangement) return;
    this.arrangement = arrangement;
    const look = (/** @type {View | null} */ view) => this.look(view, true);
    this.panels = compared.map(({ layer: own, title }) => {
      const shows = (/** @type {string} */ layer) =>
        METHODS.includes(layer) ? layer === own : layer !== "others" && isOn(layer);
      return this.front.makePanel(title, shows, look);
    });
    if (compared.length === 0) this.panels = [this.front.makePanel("", isOn, look)];
    byId("panels").className = compared.length > 1 ? "compared" : "";
    const stops = () => [...byId("panels").querySelectorAll("[tabindex]")];
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    byId("panels").replaceChildren(...this.panels.map(({ element }) => element));
    /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
  }

  /**
   * @param {Row} row
   * @returns {Context}
   */
  context(row) {
    return {
      row,
      choices: state.choices,
      choose: (changes, isGesture = false) => {
        const merged = Object.entries({ ...state.choices, ...changes });
        const choices = Object.fromEntries(merged.filter(([, value]) => value !== undefined));
        this.choose({ choices: /** @type {Record<string, string>} */ (choices) }, isGesture);
      },
      hidden: state.hidden,
      toggle: (layer) => this.toggle(layer),
      makePanel: (shows, look) => this.front.makePanel("", shows, look),
      ask: this.front.ask,
      pinned: report.pinned ?? null,
    };
  }

  /**
   * @param {Partial<State>} changes
   * @param {boolean} isGesture
   */
  choose(changes, isGesture = false) {
    Object.assign(state, changes);
    this.front.record(isGesture);
    this.refresh();
  }

  /** @param {string} layer */
  toggle(layer) {
    const hidden = new Set(state.hidden);
    if (!hidden.delete(layer)) hidden.add(layer);
    this.choose({ hidden });
  }

  /**
   * @param {View | null} view
   * @param {boolean} isGesture
   */
  look(view, isGesture) {
    state.view = view;
    this.draw();
    this.front.record(isGesture);
  }

  /**
   * Zooms about the instance while that is in view.
   * @param {Picture} picture
   * @param {number} factor
   */
  zoomedOnInstance(picture, factor) {
    const place = this.row && placeOf(picture, this.row);
    const isInView = place && this.panels[0].plot?.holds(place);
    return zoomed(state.view ?? picture.view, factor, isInView ? place : undefined);
  }

  listen() {
    /** @type {Record<string, (picture: Picture) => View | null>} */
    const views = {
      "zoom-in": (picture) => this.zoomedOnInstance(picture, 1.6),
      "zoom-out": (picture) => this.zoomedOnInstance(picture, 1 / 1.6),
      "close-up": ({ closeUp }) => closeUp && limited(closeUp),
      fit: () => null,
      whole: () => WHOLE_VIEW,
    };
    for (const [id, viewOf] of Object.entries(views)) {
      byId(id).addEventListener("click", () => this.picture && this.look(viewOf(this.picture), false));
    }
    byId("compare").addEventListener("click", () => this.choose({ compare: !state.compare }));
    addEventListener("resize", () => this.draw());
    for (const type of ["beforeprint", "afterprint"]) {
      addEventListener(type, () => {
        this.isPrinting = type === "beforeprint";
        this.draw();
      });
    }
  }
}
