import { startAudit } from "./audit/tabs.js";
import { keyOf, placeOf, report } from "./data.js";
import { byId, className, definitions, html } from "./dom.js";
import { recordMove, recordStep } from "./history.js";
import { showLegend } from "./legend.js";
import { showMethods } from "./methods.js";
import { revealObservation, showObservations } from "./observations.js";
import { Panel } from "./panel.js";
import { formulasNote } from "./readout.js";
import { addressOf, limited, readAddress, WHOLE_VIEW, zoomed } from "./state.js";
import { hideTip } from "./tip.js";

/** @import { Picture, View } from "./data.js" */
/** @import { State } from "./state.js" */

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

let state = readAddress();
/** @type {Panel[]} */
let panels = [];
let isPrinting = false;

/** @returns {Picture | undefined} */
function currentPicture() {
  const { pictures } = report.rows[state.row];
  return pictures.find(({ pair }) => pair.join() === state.pair.join()) ?? pictures[0];
}

function drawPanels() {
  if (byId("pictures").hidden) return;
  const picture = currentPicture();
  if (!picture) return;
  const onPaper = panels.length > 1 ? PRINTED_WIDTH.compared : PRINTED_WIDTH.alone;
  const width = isPrinting ? onPaper : undefined;
  for (const panel of panels) panel.draw(report.rows[state.row], picture, state.view ?? picture.view, width);
}

/**
 * @param {View | null} view
 * @param {(address: string) => void} record
 */
function look(view, record = recordMove) {
  state.view = view;
  drawPanels();
  record(addressOf(state));
}

/** @param {Partial<State>} choices */
function choose(choices) {
  state = { ...state, ...choices };
  recordStep(addressOf(state));
  showAll();
}

/** @param {number} row */
function select(row) {
  if (row === state.row) return;
  choose({ row, view: null });
  revealObservation(row);
}

/** @param {string} sort */
function sortBy(sort) {
  choose({ sort });
  byId("list").scrollTop = 0;
}

/** @param {string} layer */
function toggle(layer) {
  const hidden = new Set(state.hidden);
  if (!hidden.delete(layer)) hidden.add(layer);
  choose({ hidden });
}

/** @param {Picture} picture */
function showPanels(picture) {
  const isOn = (/** @type {string} */ layer) => !state.hidden.has(layer);
  const compared = picture.keys
    .map(keyOf)
    .filter(({ layer }) => state.compare && METHODS.includes(layer) && isOn(layer));
  panels = compared.map(({ layer: own, title }) => {
    const shows = (/** @type {string} */ layer) =>
      METHODS.includes(layer) ? layer === own : layer !== "others" && isOn(layer);
    return new Panel(title, shows, { look, select });
  });
  if (panels.length === 0) panels = [new Panel("", isOn, { look, select })];
  byId("panels").className = compared.length > 1 ? "compared" : "";
  byId("panels").replaceChildren(...panels.map(({ element }) => element));
  drawPanels();
}

/** @param {Picture} picture */
function showControls(picture) {
  const options = report.rows[state.row].pictures.map(({ pair }) =>
    html("option", { value: pair.join(), selected: pair === picture.pair }, [
      pair.map((i) => report.features[i]).join(" × "),
    ]),
  );
  byId("pair").replaceChildren(...options);
  byId("compare").setAttribute("aria-pressed", String(state.compare));
  byId("close-up").hidden = !picture.closeUp;
}

function showAll() {
  const focused = document.activeElement?.id;
  const row = report.rows[state.row];
  const picture = currentPicture();
  hideTip();
  byId("headline").textContent = row.headline;
  byId("closeness").textContent = row.verdict;
  byId("proof").textContent = row.proof;
  byId("formulas").textContent = picture ? formulasNote(picture) : "";
  byId("held").textContent = picture?.held ?? "This report has no picture of it. The notes below say why.";
  for (const id of ["controls", "panels", "hint", "legend"]) byId(id).hidden = !picture;
  showObservations(state.row, state.sort);
  showMethods(row);
  if (picture) {
    showControls(picture);
    showLegend(picture, state.hidden, toggle);
    showPanels(picture);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Zooms about the instance while that is in view.
 * @param {Picture} picture
 * @param {number} factor
 */
function zoomedOnInstance(picture, factor) {
  const place = placeOf(picture, report.rows[state.row]);
  return zoomed(
    state.view ?? picture.view,
    factor,
    place && panels[0].plot?.holds(place) ? place : undefined,
  );
}

function showAddress() {
  state = readAddress();
  showAll();
  revealObservation(state.row);
  // The page's scroll bar may have appeared, and taken some of the width.
  drawPanels();
}

function listen() {
  /** @type {Record<string, (picture: Picture) => View | null>} */
  const views = {
    "zoom-in": (picture) => zoomedOnInstance(picture, 1.6),
    "zoom-out": (picture) => zoomedOnInstance(picture, 1 / 1.6),
    "close-up": ({ closeUp }) => closeUp && limited(closeUp),
    fit: () => null,
    whole: () => WHOLE_VIEW,
  };
  for (const [id, viewOf] of Object.entries(views)) {
    byId(id).addEventListener("click", () =>
      look(viewOf(/** @type {Picture} */ (currentPicture())), recordStep),
    );
  }
  byId("compare").addEventListener("click", () => choose({ compare: !state.compare }));
  const pair = /** @type {HTMLSelectElement} */ (byId("pair"));
  pair.addEventListener("change", () => choose({ pair: pair.value.split(",").map(Number), view: null }));

  byId("observations").addEventListener("click", ({ target }) => {
    const chosen = /** @type {HTMLElement} */ (target).closest("[data-sort], [data-row]");
    const { sort, row } = chosen instanceof HTMLElement ? chosen.dataset : {};
    if (sort) sortBy(sort);
    if (row) select(Number(row));
  });
  byId("observations").addEventListener("keydown", (event) => {
    const line = /** @type {HTMLElement} */ (event.target).closest("tbody tr");
    const next = { ArrowDown: line?.nextElementSibling, ArrowUp: line?.previousElementSibling }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    select(Number(next.dataset.row));
    byId(`row-${state.row}`).focus({ preventScroll: true });
  });
  addEventListener("resize", drawPanels);
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      isPrinting = type === "beforeprint";
      drawPanels();
    });
  }
}

document.title = report.title;
byId("title").textContent = report.title;
byId("note").textContent = report.note;
byId("limits").textContent = report.limits ?? "";
byId("statuses").replaceChildren(...definitions(report.statuses ?? []));
byId("classes").replaceChildren(...report.classes.map((_, k) => className(k)));
byId("omissions").replaceChildren(...report.omissions.map((text) => html("li", {}, [text])));
byId("left-out").hidden = report.omissions.length === 0;
listen();
if (report.audit) {
  startAudit(showAddress);
} else {
  addEventListener("hashchange", showAddress);
  showAddress();
}
