// What the live page explains, as a part of its address. A part that is damaged is left at its default.

import { report } from "../data.js";
import { fetchRow, isSame, knownValues } from "./rows.js";
import { live } from "./server.js";

/** @import { Instance, Settings } from "../data.js" */

/**
 * @typedef {{row: number, x: Instance}} Case The values, and the row that they were first taken from.
 * @typedef {{current: Case, pinned: Case | null, settings: Settings}} Subject
 */

/** The keys of a case's row and of its values, which are there only if they were edited. */
const CASE_KEYS = { current: ["row", "x"], pinned: ["pin", "pin-x"] };
/** @type {Record<keyof Settings, string>} */
const SETTING_KEYS = {
  fix: "fix",
  onlyUp: "up",
  onlyDown: "down",
  radius: "radius",
  target: "target",
  cutoffs: "cutoffs",
};

/** Those of the command line. Without a threshold, the likelier of two classes wins. */
export function givenCutoffs() {
  return live.settings.cutoffs ?? (live.cutoffKind === "threshold" ? [0.5] : []);
}

/**
 * Null for an empty entry, and NaN for one that is no finite number.
 * @param {string} text
 */
function entriesOf(text) {
  return text.split(",").map((entry) => {
    if (entry.trim() === "") return null;
    return Number.isFinite(Number(entry)) ? Number(entry) : NaN;
  });
}

/**
 * @param {number | null} value
 * @param {unknown[]} list
 * @returns {value is number}
 */
const isIndex = (value, list) => value !== null && value in list;

/**
 * @param {URLSearchParams} given
 * @param {string[]} keys
 * @returns {Promise<Case | null>}
 */
async function readCase(given, [rowKey, valuesKey]) {
  if (!/^\d{1,15}$/.test(given.get(rowKey) ?? "")) return null;
  const row = Number(given.get(rowKey));
  await fetchRow(row);
  const own = knownValues(row);
  if (!own) return null;
  const x = entriesOf(given.get(valuesKey) ?? "NaN");
  const isUsable = (/** @type {number | null} */ value, /** @type {number} */ i) =>
    value === null ? report.kinds?.[i].acceptsMissing : !Number.isNaN(value);
  return { row, x: x.length === own.length && x.every(isUsable) ? x : own };
}

/**
 * @param {URLSearchParams} given
 * @returns {Settings}
 */
function readSettings(given) {
  const entries = (/** @type {keyof Settings} */ name) => {
    const text = given.get(SETTING_KEYS[name]);
    return text === null ? undefined : entriesOf(text);
  };
  const features = (/** @type {"fix" | "onlyUp" | "onlyDown"} */ name) =>
    entries(name)?.filter((i) => isIndex(i, report.features)) ?? live.settings[name];
  const radius = entries("radius")?.[0] ?? NaN;
  const target = entries("target")?.[0];
  const cutoffs = entries("cutoffs")?.map((value) => value ?? NaN);
  const hasTarget = target === null || (target !== undefined && isIndex(target, report.classes));
  const hasCutoffs = cutoffs?.length === givenCutoffs().length && !cutoffs?.some(Number.isNaN);
  return {
    fix: features("fix"),
    onlyUp: features("onlyUp"),
    onlyDown: features("onlyDown"),
    radius: Number.isNaN(radius) ? live.settings.radius : radius,
    target: hasTarget ? target : live.settings.target,
    cutoffs: cutoffs && hasCutoffs ? cutoffs : live.settings.cutoffs,
  };
}

/**
 * @param {URLSearchParams} given
 * @returns {Promise<Subject>}
 */
export async function readSubject(given) {
  const current = (await readCase(given, CASE_KEYS.current)) ?? live.first;
  return { current, pinned: await readCase(given, CASE_KEYS.pinned), settings: readSettings(given) };
}

/**
 * The settings that are not the command line's.
 * @param {Settings} settings
 * @returns {[key: string, text: string][]}
 */
export function changedSettings(settings) {
  const names = /** @type {(keyof Settings)[]} */ (Object.keys(SETTING_KEYS));
  return names
    .filter((name) => String(settings[name]) !== String(live.settings[name]))
    .map((name) => [SETTING_KEYS[name], String(settings[name] ?? "")]);
}

/**
 * @param {Case | null} chosen
 * @param {string[]} keys
 */
function caseEntries(chosen, [rowKey, valuesKey]) {
  if (!chosen) return [];
  const isEdited = !isSame(chosen.x, knownValues(chosen.row));
  return [[rowKey, String(chosen.row)], ...(isEdited ? [[valuesKey, chosen.x.join()]] : [])];
}

/**
 * @param {Subject} subject
 * @returns {Record<string, string>}
 */
export function subjectParameters({ current, pinned, settings }) {
  return Object.fromEntries([
    ...caseEntries(current, CASE_KEYS.current),
    ...caseEntries(pinned, CASE_KEYS.pinned),
    ...changedSettings(settings),
  ]);
}
