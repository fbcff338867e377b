import { report } from "./data.js";
import { byId, className, html } from "./dom.js";

/** @import { Row } from "./data.js" */

/** @type {{id: string, title: string, hint: string, key: (row: Row, index: number) => number | null}[]} */
const orders = [
  { id: "name", title: "Name", hint: "In the order given", key: (_, index) => index },
  { id: "class", title: "Predicted", hint: "The model's class; × if wrong", key: (row) => row.predicted },
  { id: "distance", title: "Distance", hint: "To the nearest boundary", key: (row) => row.distance },
  { id: "stays", title: "Stays", hint: "The class's share of the neighbourhood", key: (row) => row.stays },
  {
    id: "lead",
    title: "Leading feature",
    hint: "The one that most methods put first",
    key: (row) => row.leading,
  },
];

/** @param {Row} row */
function leadCell({ leading, support }) {
  const name = leading === null ? "–" : report.features[leading];
  return html("td", { class: "lead", title: name }, [html("span", {}, [name]), html("small", {}, [support])]);
}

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
        html("td", {}, [row.staysText, html("small", {}, [row.staysDoubt])]),
        leadCell(row),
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
