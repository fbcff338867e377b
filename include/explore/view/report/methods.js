import { report } from "./data.js";
import { breakable, byId, definitions, html } from "./dom.js";

/** @import { Column, Row } from "./data.js" */

/** A line of more characters, such as a list of levels, is wrapped. */
const LONG_LINE = 24;
/** A line of more characters scrolls within its cell. */
const ENDLESS_LINE = 160;

/**
 * @param {Column} column
 * @param {number} feature
 * @param {number | null} commonLead
 */
function cell({ cells, leading }, feature, commonLead) {
  const text = cells[feature];
  const longest = Math.max(...text.split("\n").map((line) => line.length));
  /** @type {Node | string} */
  let content = text;
  if (leading === feature && text !== "") {
    const differs = feature !== commonLead;
    const title = differs ? "This method leads with another feature" : "The leading feature";
    content = html("mark", { class: differs && "differs", title }, [text]);
  }
  if (longest > ENDLESS_LINE) content = html("div", { class: "endless", tabindex: 0 }, [content]);
  return html("td", { class: longest > LONG_LINE && "long" }, [content]);
}

/**
 * The methods' numbers side by side, and what each says in words.
 * @param {Row} row
 */
export function showMethods({ columns, values, leading, agreement, notes }) {
  const heads = [{ title: "Feature", unit: "" }, { title: "Value", unit: "" }, ...columns].map(
    ({ title, unit }) => html("th", { scope: "col" }, [title, html("small", {}, [unit])]),
  );
  const lines = report.features.map((name, i) =>
    html("tr", {}, [
      html("th", { scope: "row" }, breakable(name)),
      html("td", { class: values[i].length > LONG_LINE && "long" }, [values[i]]),
      ...columns.map((column) => cell(column, i, leading)),
    ]),
  );
  const summaries = columns.map(({ summary }) => html("td", {}, [summary]));
  byId("verdict").textContent = agreement;
  byId("methods").replaceChildren(
    html("thead", {}, [html("tr", {}, heads)]),
    html("tbody", {}, lines),
    html("tfoot", {}, [html("tr", {}, [html("td"), html("td"), ...summaries])]),
  );
  byId("notes").replaceChildren(...definitions(notes));
  byId("in-words").hidden = notes.length === 0;
}
