// The controls for one value of the instance: a number, a category, or a group of one-hot columns.

import { report, significant } from "../data.js";
import { html } from "../dom.js";
import { kinds, roundStep, tidied } from "./movement.js";

/** @import { Instance } from "../data.js" */
/** @import { Manner } from "./session.js" */

/**
 * @typedef {object} Field
 * @property {number[]} features
 * @property {string} name
 * @property {string} hint
 * @property {HTMLElement[]} controls The last has the id `value-` and the first feature's index.
 * @property {(x: Instance) => void} show
 *
 * @typedef {object} Editor
 * @property {(values: Instance, manner: Manner) => void} set Takes a value for each of the field's features.
 * @property {(sentence: string) => void} complain
 */

/** A slider has at least this many stops, and an arrow key crosses a range in at least this many steps. */
const SLIDER_STOPS = 100;
const KEY_STEPS = 20;

/**
 * @param {number} feature
 * @param {number | null} value
 */
export function valueText(feature, value) {
  const { kind, codes, categories } = kinds[feature];
  if (value === null) return "missing";
  if (kind !== "category") return significant(value, 15);
  return categories[codes.indexOf(value)] ?? "a new category";
}

/**
 * Why the input holds no value of the feature, or "".
 * @param {number} feature
 * @param {HTMLInputElement} input
 */
function flawOf(feature, { value, valueAsNumber, validity }) {
  if (validity.badInput) return "That is not a number.";
  if (value === "") return kinds[feature].acceptsMissing ? "" : "The model needs a value here.";
  const isFraction = kinds[feature].kind === "integer" && !Number.isInteger(valueAsNumber);
  return isFraction ? "It takes only whole numbers." : "";
}

/**
 * @param {number} feature
 * @param {Editor} editor
 * @returns {Field}
 */
export function numberField(feature, { set, complain }) {
  const { min, max, acceptsMissing } = kinds[feature];
  const range = min === null || max === null ? 0 : max - min;
  const placeholder = acceptsMissing && "missing";
  const input = html("input", { id: `value-${feature}`, type: "number", step: "any", placeholder });
  // The input serves the keyboard and screen readers, so the slider does not repeat it to them.
  const unspoken = { tabindex: -1, "aria-hidden": true, disabled: range === 0 };
  const slider = html("input", { type: "range", min: min ?? 0, max: max ?? 0, step: "any", ...unspoken });
  /** @type {number | null} */
  let shown = null;

  input.addEventListener("change", () => {
    const flaw = flawOf(feature, input);
    complain(flaw);
    if (!flaw) set([input.value === "" ? null : input.valueAsNumber], "edit");
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      input.value = String(shown ?? "");
      complain("");
    }
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const before = Number.isNaN(input.valueAsNumber) ? (shown ?? min ?? 0) : input.valueAsNumber;
    const step = roundStep(feature, range / KEY_STEPS / (event.shiftKey ? 10 : 1));
    set([tidied(feature, before + way * step, step, before)], "gesture");
  });
  slider.addEventListener("input", () => {
    const step = roundStep(feature, range / SLIDER_STOPS);
    set([tidied(feature, slider.valueAsNumber, step, min ?? 0)], "gesture");
  });
  return {
    features: [feature],
    name: report.features[feature],
    hint: range === 0 ? "" : `${significant(min ?? 0, 6)} to ${significant(max ?? 0, 6)}`,
    controls: [slider, input],
    show(x) {
      shown = x[feature];
      input.value = String(shown ?? "");
      slider.value = String(shown ?? min);
      slider.classList.toggle("unset", shown === null);
    },
  };
}

/**
 * A menu. Values that it does not list, as a file may have them, get an entry while they last.
 * @param {number[]} features
 * @param {{text: string, values: Instance}[]} levels
 * @param {(values: Instance) => string} unlistedText
 * @param {Editor} editor
 */
function menu(features, levels, unlistedText, { set }) {
  const unlisted = html("option", { disabled: true });
  const options = levels.map(({ text }) => html("option", {}, [text]));
  const select = html("select", { id: `value-${features[0]}` }, options);
  select.addEventListener("change", () => set(levels[select.selectedIndex].values, "edit"));
  return {
    features,
    controls: [select],
    show(/** @type {Instance} */ x) {
      const own = features.map((i) => x[i]);
      const level = levels.findIndex(({ values }) => values.every((value, k) => value === own[k]));
      unlisted.textContent = level < 0 ? `(${unlistedText(own)})` : "";
      if (level < 0) select.append(unlisted);
      else unlisted.remove();
      select.selectedIndex = level < 0 ? levels.length : level;
    },
  };
}

/**
 * @param {number} feature
 * @param {Editor} editor
 * @returns {Field}
 */
export function categoryField(feature, editor) {
  const { categories, codes, acceptsMissing } = kinds[feature];
  const levels = [
    ...categories.map((text, k) => ({ text, values: [codes[k]] })),
    ...(acceptsMissing ? [{ text: "(missing)", values: [null] }] : []),
  ];
  const unlistedText = (/** @type {Instance} */ [value]) => valueText(feature, value);
  return { name: report.features[feature], hint: "", ...menu([feature], levels, unlistedText, editor) };
}

/**
 * What the names of a group's columns share up to a separator, such as "home" for home_own and home_rent.
 * @param {string[]} names
 */
function stemOf(names) {
  const stems = [...names[0].matchAll(/[_=:. -]/g)].map(({ index }) => names[0].slice(0, index + 1));
  const shared = stems.filter((stem) => names.every((name) => name.startsWith(stem)));
  return shared.at(-1)?.slice(0, -1) ?? "";
}

/**
 * @param {number[]} features
 * @param {Editor} editor
 * @returns {Field}
 */
export function oneHotField(features, editor) {
  const names = features.map((i) => report.features[i]);
  const levels = names.map((text, own) => ({ text, values: features.map((_, k) => Number(k === own)) }));
  const hasBaseline = report.data.some(({ x }) => features.every((i) => x[i] === 0));
  if (hasBaseline) levels.push({ text: "(none of these)", values: features.map(() => 0) });
  const unlistedText = (/** @type {Instance} */ values) =>
    values.includes(null) ? "missing" : "none of these";
  return {
    name: stemOf(names) || `${names[0]} and ${names.length - 1} more`,
    hint: "one-hot",
    ...menu(features, levels, unlistedText, editor),
  };
}
