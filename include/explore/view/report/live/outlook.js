// Beside the picture: how close the decision is, and the counterfactual with the button that applies it.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { onPress, setText, setUsable } from "./controls.js";
import { valueText } from "./fields.js";

/** @import { Row } from "../data.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */

/**
 * The class, the distance and the status of a search's column, on one line.
 * @param {Row} row
 * @param {string} title
 */
function summaryOf({ columns }, title) {
  return columns.find((column) => column.title === title)?.summary.replaceAll("\n", " · ") ?? "";
}

/**
 * What stands in place of a measure's answer, if it has none yet.
 * @param {Inquiry} inquiry
 * @param {string} measure
 */
function excuseFor({ pending, failures }, measure) {
  return pending.includes(measure) ? "Searching…" : failures.get(measure);
}

/** @param {Row} row */
function changesOf({ x, values, counterfactual }) {
  return (counterfactual ?? []).flatMap((value, i) => {
    if (value === x[i]) return [];
    const change = html("span", {}, [`${values[i]} → `, html("strong", {}, [valueText(i, value)])]);
    return [html("li", {}, [html("span", {}, [report.features[i]]), change])];
  });
}

/**
 * @param {Row} row
 * @param {Inquiry} inquiry
 */
export function showOutlook(row, inquiry) {
  setText("closeness", excuseFor(inquiry, "nearest") ?? row.verdict);
  setText("proof", row.distance === null ? row.proof : summaryOf(row, "Nearest boundary"));

  const changes = changesOf(row);
  const count = changes.length === 1 ? "1 change" : `${changes.length} changes`;
  const words = row.notes.find(({ title }) => title === "Counterfactual")?.text ?? "None was asked for.";
  const answer = changes.length > 0 ? `${count} ${summaryOf(row, "Counterfactual")}` : words;
  byId("changes").replaceChildren(...changes);
  byId("changes").hidden = changes.length === 0;
  setText("recourse-text", excuseFor(inquiry, "counterfactual") ?? answer);
  setUsable("apply", changes.length > 0);
}

/**
 * @param {Session} session
 * @param {Inquiry} inquiry
 */
export function startOutlook(session, inquiry) {
  onPress("apply", () => {
    const counterfactual = inquiry.reply?.row.counterfactual;
    if (counterfactual) session.move(counterfactual, "jump");
  });
}
