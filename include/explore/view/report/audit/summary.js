// The summary: a document to read from the top, and to sign.

import { html } from "../dom.js";
import { drawCharts } from "./charts.js";
import { audit } from "./data.js";
import { definitionList } from "./parts.js";
import { drawTable } from "./summary_table.js";

/** @import { Section, Verdict } from "./data.js" */
/** @typedef {{id: string, title: string, content: (Node | string)[]}} Chapter */

/** Each status has a sign and a word, so that colour is never needed. */
const STATUSES = { proven: ["✓", "Proven:"], violated: ["✕", "Violated:"], unknown: ["?", "Unknown:"] };

/** @param {string[]} texts */
function paragraphs(texts) {
  return texts.map((text) => html("p", {}, [text]));
}

/**
 * @param {string} kind
 * @param {string[]} badge A sign and a word, or nothing.
 * @param {string} text
 */
function callout(kind, [sign, word], text) {
  const badge = word ? html("strong", {}, [html("span", { "aria-hidden": true }, [sign]), word]) : "";
  return html("div", { class: `callout ${kind}` }, [html("p", {}, [badge, " ", text])]);
}

/** @param {Verdict} verdict */
function verdictCallout({ status, text }) {
  if (status === "") return callout("", [], text);
  const [sign, word] = STATUSES[status];
  // The sentence opens with its status, which the badge says for it.
  const rest = text.startsWith(word) ? text.slice(word.length).trimStart() : text;
  return callout(status, [sign, word], rest);
}

/**
 * @param {Section} section
 * @returns {Chapter}
 */
function chapterOf({ id, title, text, charts, table, verdict }) {
  const content = [
    ...paragraphs(text),
    verdict ? verdictCallout(verdict) : "",
    ...drawCharts(charts),
    table ? drawTable(table, title) : "",
  ];
  return { id, title, content };
}

/** @returns {Chapter[]} */
function closingChapters() {
  const lines = ["Name", "Date", "Signature"].map((label) => html("span", {}, [label]));
  const record = [definitionList("record", audit.record), html("div", { id: "signature" }, lines)];
  return [
    { id: "key", title: "How to read the figures", content: [definitionList("key", audit.key)] },
    { id: "record", title: "Record", content: record },
  ];
}

function opening() {
  const tiles = audit.tiles.map(({ label, text, note }) =>
    html("div", {}, [
      html("dt", {}, [label]),
      html("dd", { class: "headline" }, [text]),
      html("dd", {}, [note]),
    ]),
  );
  const sentences = audit.lead.map((text) => html("li", {}, [text]));
  return html("section", { id: "findings" }, [
    html("h2", { tabindex: -1 }, ["Findings"]),
    ...audit.warnings.map((text) => callout("warning", ["!", "Warning:"], text)),
    html("dl", { class: "tiles", style: `--tiles: ${tiles.length}` }, tiles),
    html("ul", { id: "lead" }, sentences),
  ]);
}

/**
 * @param {Chapter} chapter
 * @param {number} index
 */
function drawChapter({ id, title, content }, index) {
  const heading = html("h2", { tabindex: -1 }, [html("span", {}, [String(index + 1)]), title]);
  return html("section", { "data-section": id }, [heading, ...content]);
}

/** @param {HTMLElement[]} sections */
function contents(sections) {
  const entries = sections.map((section) => {
    const heading = /** @type {HTMLElement} */ (section.firstElementChild);
    const words = [...heading.childNodes].map((node) => node.cloneNode(true));
    const button = html("button", {}, words);
    button.addEventListener("click", () => {
      section.scrollIntoView();
      heading.focus({ preventScroll: true });
    });
    return button;
  });
  return html("nav", { "aria-label": "Contents" }, entries);
}

export function summary() {
  const chapters = [...audit.sections.map(chapterOf), ...closingChapters()];
  const sections = [opening(), ...chapters.map(drawChapter)];
  return html("div", { id: "summary", class: "sheet" }, [contents(sections), html("article", {}, sections)]);
}
