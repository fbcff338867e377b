// Keeps the chosen view on the page.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { showKeys } from "../legend.js";
import { CATALOGUE, hasView } from "./catalogue.js";
import { readAxes, readDirections, readFeature } from "./choices.js";
import { CubeView } from "./cube/view.js";
import { CurveView } from "./curve/view.js";
import { ImageView } from "./image.js";
import { PlaneView } from "./plane/telling.js";
import { TourView } from "./plane/tour.js";

/** @import { Context, Viewer } from "./data.js" */

export { showViewTabs } from "./tabs.js";

/** @type {Record<string, new (context: Context) => Viewer>} */
const VIEWERS = { plane: PlaneView, tour: TourView, cube: CubeView, curve: CurveView, image: ImageView };
const NAMED_ROWS = 12;

/** @type {{name: string, viewer: Viewer} | null} */
let current = null;

/**
 * @param {string} name
 * @param {Context} context
 */
function absence(name, { row, ask }) {
  const { noun, needs } = CATALOGUE[name];
  if (ask) return `${row.name} has no ${noun}: that needs ${needs}.`;
  const names = report.rows.filter((other) => hasView(other, name, false)).map((other) => other.name);
  if (names.length === 0) return `This report holds no ${noun}.`;
  if (names.length > NAMED_ROWS + 1) names.push(`${names.splice(NAMED_ROWS).length} more`);
  const others = new Intl.ListFormat("en-GB").format(names);
  return `This report holds no ${noun} of ${row.name}, only of ${others}.${report.audit ? "" : " --views N gives it to more rows."}`;
}

export function leaveView() {
  current?.viewer.leave?.();
  current?.viewer.element.remove();
  current = null;
}

/**
 * Draws any view but the slice, with its legend and its sentence on what is exact.
 * @param {HTMLElement} container
 * @param {Context} context
 */
export function showView(container, context) {
  const name = context.choices.show;
  const isThere = hasView(context.row, name, context.ask !== null);
  if (current?.name !== name || !isThere) {
    leaveView();
    byId("held").textContent = "";
    showKeys([], context.hidden, context.toggle);
  }
  if (!isThere) return container.replaceChildren(html("p", { class: "absent" }, [absence(name, context)]));
  current ??= { name, viewer: new VIEWERS[name](context) };
  if (current.viewer.element.parentElement !== container) container.replaceChildren(current.viewer.element);
  current.viewer.show(context);
}

/**
 * What the server needs to store the chosen plane, cube and curve in a report.
 * @param {Record<string, string>} choices
 */
export function reportParameters(choices) {
  return { directions: readDirections(choices), features: readAxes(choices), feature: readFeature(choices) };
}
