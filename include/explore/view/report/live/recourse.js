// The counterfactual's changes, and the button that makes them.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { onPress, setText, setUsable } from "./controls.js";
import { valueText } from "./fields.js";

/** @import { Row } from "../data.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Row} row
 * @param {Inquiry} inquiry
 */
function sentenceOn({ notes }, { pending, failures }) {
  if (pending.includes("counterfactual")) return "Searching…";
  const note = notes.find(({ title }) => title === "Counterfactual");
  return failures.get("counterfactual") ?? note?.text ?? "None was asked for.";
}

/**
 * @param {Row} row
 * @param {Inquiry} inquiry
 */
export function showRecourse(row, inquiry) {
  const { x, values, counterfactual } = row;
  const changes = (counterfactual ?? []).flatMap((value, i) => {
    if (value === x[i]) return [];
    const change = html("span", {}, [`${values[i]} → `, html("strong", {}, [valueText(i, value)])]);
    return [html("li", {}, [html("span", {}, [report.features[i]]), change])];
  });
  byId("changes").replaceChildren(...changes);
  byId("changes").hidden = changes.length === 0;
  setText("recourse-text", sentenceOn(row, inquiry));
  setUsable("apply", changes.length > 0);
}

/**
 * @param {Session} session
 * @param {Inquiry} inquiry
 */
export function startRecourse(session, inquiry) {
  onPress("apply", () => {
    const counterfactual = inquiry.reply?.row.counterfactual;
    if (counterfactual) session.move(counterfactual, "jump");
  });
}
