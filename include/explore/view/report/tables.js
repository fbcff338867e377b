import { report } from "./data.js";
import { byId, className, html } from "./dom.js";

/** @import { Row } from "./data.js" */

/** A cell of more characters, such as a list of levels, is wrapped. */
const LONG_CELL = 28;

/**
 * The different features that a row's methods put first. The first method's comes first.
 * @param {Row} row
 */
function leaders(row) {
  return [...new Set(row.columns.flatMap(({ leading }) => leading ?? []))];
}

/** @type {{id: string, title: string, hint: string, key: (row: Row, index: number) => number | null}[]} */
export const orders = [
  { id: "name", title: "Name", hint: "In the order given", key: (_, index) => index },
  { id: "class", title: "Predicted", hint: "The model's class; × if wrong", key: (row) => row.predicted },
  { id: "distance", title: "Distance", hint: "To the nearest boundary", key: (row) => row.distance },
  { id: "stays", title: "Stays", hint: "The class's share of the neighbourhood", key: (row) => row.stays },
  {
    id: "agree",
    title: "Agree",
    hint: "The methods lead with one feature",
    key: (row) => -leaders(row).length,
  },
];

/**
 * @param {number} selected
 * @param {string} sort An order's id, after a minus if it falls.
 */
export function showObservations(selected, sort) {
  const falling = sort.startsWith("-");
  const order = orders.find(({ id }) => id === sort.replace("-", "")) ?? orders[0];
  const heads = orders.map(({ id, title, hint }) =>
    html("th", { scope: "col", "aria-sort": id === order.id && (falling ? "descending" : "ascending") }, [
      html("button", { id: `sort-${id}`, "data-sort": id === sort ? `-${id}` : id, title: hint }, [title]),
    ]),
  );
  const rows = report.rows
    .map((row, index) => ({ row, index, key: order.key(row, index) ?? Number.MAX_VALUE }))
    .sort((a, b) => (falling ? b.key - a.key : a.key - b.key))
    .map(({ row, index }) => {
      const isWrong = row.shown !== row.predicted;
      const truth = `Wrong: it is really ${report.classes[row.shown].name}`;
      const wrong = isWrong ? [html("span", { class: "wrong", role: "img", title: truth }, ["×"])] : [];
      const current = index === selected;
      return html("tr", { "data-row": index, "aria-current": current }, [
        html("th", { scope: "row" }, [
          html("button", { id: `row-${index}`, tabindex: current ? 0 : -1 }, [row.name]),
        ]),
        html("td", {}, [className(row.predicted), ...wrong]),
        html("td", {}, [row.distanceText]),
        html("td", {}, [row.staysText]),
        leaders(row).length > 1 ? html("td", { class: "differs" }, ["no"]) : html("td", {}, ["yes"]),
      ]);
    });
  byId("observations").replaceChildren(html("thead", {}, [html("tr", {}, heads)]), html("tbody", {}, rows));
}

/**
 * Scrolls the list, and not the page, until a row shows with a neighbour on each side.
 * @param {number} row
 */
export function revealObservation(row) {
  const list = byId("list");
  const line = /** @type {HTMLElement} */ (byId(`row-${row}`).closest("tr"));
  const atTop = line.offsetTop - 2 * line.offsetHeight;
  const atBottom = line.offsetTop + 2 * line.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(atTop, Math.max(list.scrollTop, atBottom));
}

/** @param {Row} row */
export function showMethods(row) {
  const { columns } = row;
  const [reference, ...others] = leaders(row);
  const titlesFor = (/** @type {number} */ feature) =>
    columns.flatMap(({ leading, title }) => (leading === feature ? title : [])).join(", ");
  byId("verdict").textContent =
    reference === undefined
      ? "No method names a leading feature."
      : others.length === 0
        ? `The methods agree that ${report.features[reference]} matters most.`
        : `The methods disagree on the leading feature: ${leaders(row)
            .map((feature) => `${report.features[feature]} (${titlesFor(feature)})`)
            .join("; ")}.`;
  const heads = ["Feature", "Value", ...columns.map(({ title }) => title)];
  const rows = report.features.map((name, i) =>
    html("tr", {}, [
      html("th", { scope: "row" }, [name]),
      html("td", {}, [row.values[i]]),
      ...columns.map(({ cells, leading }) => {
        if (leading !== i) return html("td", { class: cells[i].length > LONG_CELL && "long" }, [cells[i]]);
        const mark = html("mark", { class: i !== reference && "differs" }, [
          i === reference ? "" : "≠ ",
          cells[i],
        ]);
        return html("td", {}, [mark]);
      }),
    ]),
  );
  const summaries = columns.map(({ summary }) => html("td", {}, [summary]));
  byId("methods").replaceChildren(
    html("thead", {}, [
      html(
        "tr",
        {},
        heads.map((title) => html("th", { scope: "col" }, [title])),
      ),
    ]),
    html("tbody", {}, rows),
    html("tfoot", {}, [html("tr", {}, [html("td", { colspan: 2 }), ...summaries])]),
  );
}
