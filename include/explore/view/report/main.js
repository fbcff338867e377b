import { placeOf, regionsOf, report } from "./data.js";
import { byId, className, html, swatch } from "./dom.js";
import { Panel } from "./panel.js";
import { addressOf, limited, readAddress, WHOLE_VIEW, zoomed } from "./state.js";
import { showMethods, showObservations } from "./tables.js";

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

let state = readAddress();
/** @type {Panel[]} */
let panels = [];
let addressTimer = 0;

/** @returns {Picture | undefined} */
function currentPicture() {
  const { pictures } = report.rows[state.row];
  return pictures.find(({ pair }) => pair.join() === state.pair.join()) ?? pictures[0];
}

function drawPanels() {
  const picture = currentPicture();
  if (!picture) return;
  for (const panel of panels) panel.draw(report.rows[state.row], picture, state.view ?? picture.view);
}

/** @param {View | null} view */
function look(view) {
  state.view = view;
  drawPanels();
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", addressOf(state)), 150);
}

/** @param {Partial<State>} choices */
function choose(choices) {
  state = { ...state, ...choices };
  history["row" in choices ? "pushState" : "replaceState"](null, "", addressOf(state));
  showAll();
}

/** @param {number} row */
function select(row) {
  if (row !== state.row) choose({ row, view: null });
}

/** @param {Picture} picture */
function showLegend(picture) {
  const kept = regionsOf(picture).length;
  const entries = picture.keys.map((index) => {
    const { layer, title, text, swatch: glyphs } = report.keys[index];
    if (layer === "others" && report.rows.length < 2) return "";
    const isPartial = layer === "regions" && kept < picture.regionCount;
    const words = html("span", {}, [
      html("strong", {}, [title]),
      isPartial ? `${text} Only the ${kept} nearest are in this file.` : text,
    ]);
    if (layer === "") return html("li", {}, [html("div", {}, [html("span"), swatch(glyphs, 30), words])]);
    const box = html("input", { type: "checkbox", id: `show-${layer}`, checked: !state.hidden.has(layer) });
    box.addEventListener("change", () => {
      const hidden = new Set(state.hidden);
      if (!hidden.delete(layer)) hidden.add(layer);
      choose({ hidden });
    });
    return html("li", {}, [html("label", {}, [box, swatch(glyphs, 30), words])]);
  });
  byId("keys").replaceChildren(...entries);
}

/** @param {Picture} picture */
function showPanels(picture) {
  const isOn = (/** @type {string} */ layer) => !state.hidden.has(layer);
  const compared = picture.keys
    .map((index) => report.keys[index])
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
  byId("headline").textContent = row.headline;
  byId("held").textContent = picture?.held ?? "This report has no picture of it. The notes below say why.";
  for (const id of ["controls", "panels", "hint", "legend"]) byId(id).hidden = !picture;
  showObservations(state.row, state.sort);
  showMethods(row);
  if (picture) {
    showControls(picture);
    showLegend(picture);
    showPanels(picture);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const list = byId("list");
  const line = /** @type {HTMLElement} */ (byId(`row-${state.row}`).closest("tr"));
  const above = line.offsetTop - 2 * line.offsetHeight;
  list.scrollTop = Math.min(
    above,
    Math.max(list.scrollTop, above + 4 * line.offsetHeight - list.clientHeight),
  );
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
    byId(id).addEventListener("click", () => look(viewOf(/** @type {Picture} */ (currentPicture()))));
  }
  byId("compare").addEventListener("click", () => choose({ compare: !state.compare }));
  const pair = /** @type {HTMLSelectElement} */ (byId("pair"));
  pair.addEventListener("change", () => choose({ pair: pair.value.split(",").map(Number), view: null }));

  byId("observations").addEventListener("click", ({ target }) => {
    const chosen = /** @type {HTMLElement} */ (target).closest("[data-sort], [data-row]");
    const { sort, row } = chosen instanceof HTMLElement ? chosen.dataset : {};
    if (sort) choose({ sort });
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
  addEventListener("hashchange", () => {
    state = readAddress();
    showAll();
  });
}

document.title = report.title;
byId("title").textContent = report.title;
byId("note").textContent = report.note;
byId("classes").replaceChildren(...report.classes.map((_, k) => className(k)));
byId("omissions").replaceChildren(...report.omissions.map((text) => html("li", {}, [text])));
byId("left-out").hidden = report.omissions.length === 0;
listen();
showAll();
// The page's scroll bar may have appeared, and taken some of the width.
drawPanels();
