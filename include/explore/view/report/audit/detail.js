// What a row of All rows opens to.

import { report } from "../data.js";
import { html } from "../dom.js";
import { addressOfPicture } from "./address.js";
import { confidenceTitle } from "./columns.js";
import { audit, isFlip, pictureOf } from "./data.js";
import { definitionList } from "./parts.js";

/** @import { AuditRow } from "./data.js" */

/**
 * @param {string} kind
 * @param {string} title
 * @param {(Node | string)[]} content
 */
function block(kind, title, content) {
  return html("div", { class: kind }, [html("h3", {}, [title]), ...content]);
}

/** @param {string} text */
function footnote(text) {
  return html("p", { class: "footnote" }, [text]);
}

/** @param {AuditRow} row */
function values(row) {
  const given = Object.entries(row.values);
  const list = definitionList(
    "facts",
    given.map(([feature, text]) => [report.features[Number(feature)], text]),
  );
  const isPartial = given.length < report.features.length;
  const note = `These ${given.length} of the ${report.features.length} features matter most to this row.`;
  return block("values", "Values", [list, isPartial ? footnote(note) : ""]);
}

/**
 * The columns that a phone has no room for.
 * @param {AuditRow} row
 */
function decision({ id, confidenceText }) {
  /** @type {[string, string][]} */
  const facts = [[confidenceTitle(), confidenceText]];
  if (id !== null) facts.unshift(["ID", id]);
  return block("decision", "Decision", [definitionList("facts", facts)]);
}

/** @param {AuditRow} row */
function reasons(row) {
  if (row.reasons.length === 0) return "";
  const list = definitionList(
    "facts",
    row.reasons.map(([feature, effect]) => [report.features[feature], effect]),
  );
  return block("reasons", "Reasons, the main one first", [list, footnote(audit.effects)]);
}

/** @param {string} flip */
function flipText(flip) {
  if (isFlip(flip)) return `Flips if changed ${flip}`;
  return flip === "?" ? "Not settled" : "No change flips it";
}

/** @param {AuditRow} row */
function flips(row) {
  /** @type {[string, string][]} */
  const facts = audit.groups.map(({ name, isInput }, g) => [
    `${name}: ${row.groups[g]}`,
    isInput ? flipText(row.flips[g]) : "No input has this name",
  ]);
  if (facts.length === 0) return "";
  const list = definitionList("facts", facts);
  return block("flips", "Changing a group feature alone", [list]);
}

/** @param {AuditRow} row */
function recourse({ recourse: status, advice, costText }) {
  if (status === "") return "";
  const finding = {
    found: `Its cost is ${costText}.`,
    none: "It is proven not to exist.",
    unknown: "None was found, nor a proof that there is none.",
  }[status];
  const sentences = status === "found" ? [advice, finding] : [advice || finding];
  const content = sentences.map((text) => html("p", {}, [text]));
  return block("recourse", "Recourse", [...content, footnote(audit.limits)]);
}

/** @param {AuditRow} row */
export function detailOf(row) {
  const name = pictureOf(row.number);
  const link =
    name === undefined ? "" : html("a", { href: addressOfPicture(name) }, ["See this row's picture"]);
  const findings = html("div", { class: "findings" }, [
    decision(row),
    reasons(row),
    recourse(row),
    flips(row),
    link,
  ]);
  return html("div", { class: "detail" }, [findings, values(row)]);
}
