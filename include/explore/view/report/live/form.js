// The instance's values, each with its limit, in a list that can be filtered.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { categoryField, numberField, oneHotField, valueText } from "./fields.js";
import { limitMenu } from "./limits.js";
import { kinds } from "./movement.js";
import { knownValues } from "./rows.js";

/** @import { Subject } from "./address.js" */
/** @import { Editor } from "./fields.js" */
/** @import { Session } from "./session.js" */

/** A list of more lines gets a filter. */
const SHORT_LIST = 8;

/**
 * @param {number[]} features
 * @param {Editor} editor
 */
function fieldOf(features, editor) {
  const { kind, oneHot } = kinds[features[0]];
  if (oneHot !== null) return oneHotField(features, editor);
  return kind === "category" ? categoryField(features[0], editor) : numberField(features[0], editor);
}

/** The features of each line: one, or a one-hot group. */
function linesOfFeatures() {
  const all = kinds.map((_, i) => i);
  return kinds
    .map(({ oneHot }, i) => (oneHot === null ? [i] : all.filter((k) => kinds[k].oneHot === oneHot)))
    .filter((features, i) => features[0] === i);
}

class Line {
  /** What the line last showed. Writing it again would wipe out what the reader is typing. */
  shown = "";

  /**
   * @param {number[]} features
   * @param {Session} session
   */
  constructor(features, session) {
    const [first] = features;
    this.field = fieldOf(features, {
      set(values, manner) {
        const { x } = session.subject.current;
        const edited = x.map((value, i) => (features.includes(i) ? values[features.indexOf(i)] : value));
        session.move(edited, manner);
      },
      complain: (sentence) => this.complain(sentence),
    });
    this.limit = limitMenu(this.field, session);
    this.hint = html("small", { id: `hint-${first}` });
    this.flaw = html("p", { id: `flaw-${first}`, class: "flaw", role: "alert" });
    this.control = this.field.controls[this.field.controls.length - 1];
    this.control.setAttribute("aria-describedby", `${this.hint.id} ${this.flaw.id}`);
    const label = html("label", { for: this.control.id }, [this.field.name]);
    const heading = html("div", {}, [label, this.hint]);
    this.element = html("li", {}, [heading, ...this.field.controls, this.limit.element, this.flaw]);
  }

  /** @param {string} sentence */
  complain(sentence) {
    this.flaw.textContent = sentence;
    this.control.setAttribute("aria-invalid", String(sentence !== ""));
  }

  /** @param {Subject} subject */
  showValue({ current: { row, x } }) {
    const { features, hint } = this.field;
    const shown = `${row}:${features.map((i) => x[i])}`;
    const isRejected = this.flaw.textContent !== "" && document.activeElement !== this.control;
    if (shown === this.shown && !isRejected) return;
    this.shown = shown;
    const own = knownValues(row) ?? x;
    const isEdited = features.some((i) => x[i] !== own[i]);
    const before = features.length === 1 ? `was ${valueText(features[0], own[features[0]])}` : "edited";
    this.field.show(x);
    this.hint.textContent = isEdited ? before : hint;
    this.element.classList.toggle("edited", isEdited);
    this.complain("");
  }
}

/**
 * @param {Session} session
 * @returns {(subject: Subject) => void} Shows a subject.
 */
export function startForm(session) {
  const lines = linesOfFeatures().map((features) => new Line(features, session));
  byId("fields").replaceChildren(...lines.map(({ element }) => element));
  byId("may-be-missing").hidden = !kinds.some((one) => one.acceptsMissing && one.kind !== "category");

  const filter = /** @type {HTMLInputElement} */ (byId("field-filter"));
  filter.hidden = lines.length <= SHORT_LIST;
  filter.placeholder = `Find one of ${kinds.length} features`;
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const { element, field } of lines) {
      element.hidden = !field.features.some((i) => report.features[i].toLowerCase().includes(wanted));
    }
    byId("no-field").textContent = lines.every(({ element }) => element.hidden) ? "None has that name." : "";
  });

  /** @type {Subject["settings"] | undefined} */
  let shownSettings;
  return (subject) => {
    for (const line of lines) {
      line.showValue(subject);
      if (subject.settings !== shownSettings) line.limit.show(subject.settings);
    }
    shownSettings = subject.settings;
  };
}
