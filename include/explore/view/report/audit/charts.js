// A chart is a list of items. Places are shares of its axis, which charts.css lays across or upright.

import { html } from "../dom.js";
import { addressOfRows } from "./address.js";
import { hideTip, showTip } from "./tip.js";

/** @import { Chart, Item } from "./data.js" */

/** In characters. A narrower column would break the words of its label. */
const SHORTEST_COLUMN = 5;

/**
 * @param {Chart} chart
 * @param {number} value
 */
function shareOfAxis({ ticks }, value) {
  const first = ticks[0]?.at ?? 0;
  const length = (ticks.at(-1)?.at ?? 0) - first;
  return length > 0 ? Math.min(Math.max((value - first) / length, 0), 1) : 0;
}

/**
 * An element that lies along the axis, between two values or at one.
 * @param {Chart} chart
 * @param {string} kind
 * @param {number[]} values
 * @param {string} [text]
 */
function placed(chart, kind, values, text = "") {
  const shares = values.map((value) => shareOfAxis(chart, value));
  const style = `--from: ${100 * Math.min(...shares)}%; --to: ${100 * Math.max(...shares)}%`;
  return html("span", { class: kind, style }, [text]);
}

/**
 * @param {Chart} chart
 * @param {Item} item
 */
function marks(chart, { value, lower, upper, text }) {
  if (value === null) return [html("span", { class: "figure absent" }, [text])];
  const isDot = chart.kind === "intervals";
  const isEndless = lower !== null && upper === null;
  const bounds = [lower ?? value, upper ?? (isEndless ? Infinity : value)];
  return [
    isDot ? placed(chart, "dot", [value]) : placed(chart, "bar", [0, value]),
    bounds[0] < bounds[1] ? placed(chart, isEndless ? "whisker endless" : "whisker", bounds) : "",
    placed(chart, "figure", [0, value], text),
  ];
}

/**
 * Lets a name like years_of_education wrap between its words.
 * @param {string} name
 */
function breakable(name) {
  return name.split(/(?=_)/).flatMap((word) => [word, html("wbr")]);
}

/**
 * @param {Chart} chart
 * @param {Item} item
 * @param {number} index
 */
function entry(chart, item, index) {
  const attributes = {
    class: "item",
    tabindex: index === 0 ? 0 : -1,
    "aria-label": [`${item.label}: ${item.text}`, item.detail].filter(Boolean).join(". "),
  };
  const track = html("span", { class: "track" }, marks(chart, item));
  const parts = [html("span", { class: "name" }, breakable(item.label)), track];
  if (chart.kind === "intervals") parts.push(html("span", { class: "ends" }, [item.ends]));
  const element = item.filter
    ? html("a", { ...attributes, href: addressOfRows({ chart: item.filter }) }, parts)
    : html("span", { ...attributes, role: "img" }, parts);
  const anchor = track.querySelector(".dot") ?? track.querySelector(".figure") ?? track;
  for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => showTip(anchor, item));
  for (const type of ["pointerleave", "blur"]) element.addEventListener(type, hideTip);
  return element;
}

/**
 * A chart is one stop for the tab key, and the arrow keys move within it.
 * @param {HTMLElement[]} entries
 * @param {KeyboardEvent} event
 */
function moveFocus(entries, event) {
  if (event.key === "Escape") hideTip();
  const at = entries.indexOf(/** @type {HTMLElement} */ (event.target));
  const [before, after, last] = [at - 1, at + 1, entries.length - 1];
  const steps = {
    ArrowUp: before,
    ArrowLeft: before,
    ArrowDown: after,
    ArrowRight: after,
    Home: 0,
    End: last,
  };
  const wanted = { ...steps }[event.key];
  if (wanted === undefined || event.altKey) return;
  event.preventDefault();
  if (!entries[wanted]) return;
  entries[at].tabIndex = -1;
  entries[wanted].tabIndex = 0;
  entries[wanted].focus();
}

/** @param {Chart} chart */
function axis(chart) {
  const last = chart.ticks.length - 1;
  const lines = chart.ticks.map(({ at, text }, k) => {
    // A narrow chart has room to label only its ends and its middle.
    const isMain = k === 0 || k === last || 2 * k === last;
    const line = placed(chart, "rule", [at]);
    line.classList.toggle("zero", at === 0);
    line.append(html("span", { class: !isMain && "minor" }, [text]));
    return line;
  });
  return html("div", { class: "axis", "aria-hidden": true }, lines);
}

/** @param {string[]} texts */
function longest(texts) {
  return Math.max(0, ...texts.map((text) => text.length));
}

/** @param {Chart} chart */
function figureLength({ items }) {
  return longest(items.filter(({ value }) => value !== null).map(({ text }) => text));
}

/**
 * The characters that fit across a chart of columns whose figures do not touch.
 * @param {Chart} chart
 */
function lengthOfColumns(chart) {
  return chart.items.length * Math.max(figureLength(chart), SHORTEST_COLUMN);
}

/**
 * @param {Chart} chart
 * @param {string} note
 */
function figure(chart, note) {
  const entries = chart.items.map((item, index) => entry(chart, item, index));
  const list = html(
    "ul",
    {},
    entries.map((element) => html("li", {}, [element])),
  );
  list.addEventListener("keydown", (event) => moveFocus(entries, event));
  const style = `--figure-length: ${figureLength(chart)}`;
  const caption = [html("h3", {}, [chart.title]), note && html("p", {}, [note])];
  // At the end of a whisker, a figure would seem to give that end.
  const hasWhiskers = chart.kind === "intervals" || chart.items.some(({ lower, upper }) => lower !== upper);
  return html("figure", { class: `chart ${chart.kind} ${hasWhiskers ? "figures-apart" : ""}`, style }, [
    html("figcaption", {}, caption),
    html("div", { class: "field" }, [axis(chart), list]),
  ]);
}

/**
 * @param {string} kind
 * @param {Chart[]} charts
 * @param {HTMLElement[]} figures
 */
function group(kind, charts, figures) {
  const names = charts.flatMap(({ items }) => items.map(({ label }) => label));
  const upright = charts.filter((chart) => chart.kind === "columns");
  const columnsLength = Math.max(0, ...upright.map(lengthOfColumns));
  const style = `--name-length: ${longest(names)}; --columns-length: ${columnsLength}`;
  return html("div", { class: kind, style }, figures);
}

/**
 * Charts of the same items, side by side, so that each name is needed once in a line of charts.
 * @param {Chart[]} charts
 */
function smallMultiples(charts) {
  const shareOneNote = charts.every(({ note }) => note === charts[0].note);
  const figures = charts.map((chart) => figure(chart, shareOneNote ? "" : chart.note));
  // Three across would leave gaps in the last line of these.
  const across = [4, 7, 8].includes(charts.length) ? "fours" : "threes";
  const grid = group(`multiples ${across}`, charts, figures);
  return shareOneNote ? [grid, html("p", { class: "footnote" }, [charts[0].note])] : [grid];
}

/** @param {Chart[]} charts A section's. */
export function drawCharts(charts) {
  const aligned = charts.filter(({ kind }) => kind === "intervals");
  const others = charts.filter(({ kind }) => kind !== "intervals");
  const figures = others.map((chart) => figure(chart, chart.note));
  return [
    ...(others.length > 0 ? [group("charts", others, figures)] : []),
    ...(aligned.length > 0 ? smallMultiples(aligned) : []),
  ];
}
