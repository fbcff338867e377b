import { report } from "./data.js";
import { byId, className, definitions, html } from "./dom.js";

/** Fills in what is the same for every observation. */
export function showFrame() {
  document.title = report.title;
  byId("title").textContent = report.title;
  byId("note").textContent = report.note;
  byId("limits").textContent = report.limits ?? "";
  byId("statuses").replaceChildren(...definitions(report.statuses ?? []));
  byId("classes").replaceChildren(...report.classes.map((_, k) => className(k)));
  byId("omissions").replaceChildren(...report.omissions.map((text) => html("li", {}, [text])));
  byId("left-out").hidden = report.omissions.length === 0;
}
