// Which answers are still to come, and which were refused.

import { byId, html } from "../dom.js";
import { setText } from "./controls.js";

/** @import { Inquiry } from "./inquiry.js" */
/** @import { Presence } from "./server.js" */

/** @type {Record<string, string>} */
const MEASURE_NAMES = {
  nearest: "nearest boundary",
  probabilities: "neighbourhood",
  counterfactual: "counterfactual",
  anchor: "anchor",
  shap: "SHAP",
  lime: "LIME",
};

/** @type {Record<Presence, string>} */
const ABSENCES = {
  there: "",
  silent:
    "The server does not answer. Your edits are kept, and the page will catch up when it answers again. " +
    "If you start it anew, add the part of this address from # onwards to the new one.",
  replaced:
    "The server is gone, and the one in its place has another address. Your edits are kept: " +
    "add the part of this address from # onwards to the new one.",
};

/** @param {string[]} measures */
const namesOf = (measures) => measures.map((measure) => MEASURE_NAMES[measure] ?? measure).join(", ");

/**
 * @param {Inquiry} inquiry
 * @param {Presence} presence
 * @returns {[stage: string, text: string]}
 */
function progressOf({ refusal, reply, pending, failures, isFinished }, presence) {
  if (presence !== "there") return ["gone", "The server does not answer."];
  if (refusal) return ["refused", `Refused. ${refusal}`];
  if (!reply) return ["asking", "Asking…"];
  if (pending.length > 0) return ["pending", `Still to come: ${namesOf(pending)}`];
  if (!isFinished) return ["pending", "Still to come: the formulas"];
  if (failures.size > 0) return ["incomplete", `No answer for: ${namesOf([...failures.keys()])}`];
  return ["done", "All answers are in."];
}

/**
 * @param {Inquiry} inquiry
 * @param {Presence} presence
 */
export function showProgress(inquiry, presence) {
  const [stage, text] = progressOf(inquiry, presence);
  byId("progress").dataset.stage = stage;
  setText("progress", text);
  setText("absence", ABSENCES[presence]);
  // Each step would be too much for a screen reader.
  setText("spoken-progress", stage === "done" || stage === "incomplete" ? text : "");
  setText("numbers-pending", inquiry.pending.length > 0 && stage === "pending" ? `${text}.` : "");
}

/** @param {string[]} sentences The server's. */
export function showRefusals(sentences) {
  const distinct = [...new Set(sentences)].filter(Boolean);
  if (byId("refusals").textContent === distinct.join("")) return;
  byId("refusals").replaceChildren(...distinct.map((sentence) => html("p", {}, [sentence])));
  const isTyping = byId("settings").contains(document.activeElement);
  if (distinct.length > 0 && isTyping) byId("refusals").scrollIntoView({ block: "nearest" });
}
