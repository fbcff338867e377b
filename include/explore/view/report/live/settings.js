// The radius, the target and the cut-off. The server judges their values.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { changedSettings, givenCutoffs } from "./address.js";
import { onPress, setText, setUsable } from "./controls.js";
import { live } from "./server.js";

/** @import { Subject } from "./address.js" */
/** @import { Session } from "./session.js" */

/**
 * Without the last digits that a product of floats gains.
 * @param {number} value
 */
const trimmed = (value) => Number(value.toPrecision(12));

/** @param {number} index */
function cutoffInput(index) {
  const isThreshold = live.cutoffKind === "threshold";
  const limits = isThreshold ? { min: 0, max: 1, step: 0.01 } : { min: false, max: false, step: "any" };
  const name = isThreshold ? "Cut-off" : `Cut ${index + 1}`;
  const attributes = { id: `cutoff-${index}`, type: "number", "aria-describedby": "cutoff-note" };
  return html("input", { ...attributes, ...limits, "aria-label": name });
}

export function showTargets() {
  const target = /** @type {HTMLSelectElement} */ (byId("target"));
  const names = ["Any other class", ...report.classes.map(({ name }) => name)];
  const chosen = Math.max(target.selectedIndex, 0);
  target.replaceChildren(...names.map((name, k) => html("option", { value: k === 0 ? "" : k - 1 }, [name])));
  target.selectedIndex = chosen;
}

/**
 * An input that is emptied goes back to the command line's value.
 * @param {Session} session
 * @returns {(subject: Subject) => void} Shows a subject.
 */
export function startSettings(session) {
  const radius = /** @type {HTMLInputElement} */ (byId("radius"));
  radius.addEventListener("change", () =>
    session.set({ radius: radius.value ? trimmed(radius.valueAsNumber / 100) : live.settings.radius }),
  );

  const target = /** @type {HTMLSelectElement} */ (byId("target"));
  showTargets();
  target.addEventListener("change", () =>
    session.set({ target: target.value ? Number(target.value) : null }),
  );

  const given = givenCutoffs();
  const cutoffs = given.map((_, k) => cutoffInput(k));
  byId("cutoffs").replaceChildren(...cutoffs);
  byId("cutoff-setting").hidden = cutoffs.length === 0;
  setText(
    "cutoff-note",
    live.cutoffKind === "threshold" ? `confidence in ${report.classes[1].name}` : "between the bands",
  );
  byId("cutoffs").addEventListener("change", () => {
    const values = cutoffs.map(({ value }, k) => (value ? Number(value) : given[k]));
    session.set({ cutoffs: String(values) === String(given) ? live.settings.cutoffs : values });
  });
  onPress("undo-settings", () => session.set(live.settings));

  /** @type {Subject["settings"] | undefined} */
  let shown;
  return ({ settings }) => {
    if (settings === shown) return;
    shown = settings;
    radius.value = settings.radius === null ? "" : String(trimmed(100 * settings.radius));
    setText(
      "radius-note",
      settings.radius === null && live.radiusNote ? `Until one is set: ${live.radiusNote}` : "",
    );
    target.value = String(settings.target ?? "");
    cutoffs.forEach((input, k) => (input.value = String(settings.cutoffs?.[k] ?? given[k])));
    setUsable("undo-settings", changedSettings(settings).length > 0);
  };
}
