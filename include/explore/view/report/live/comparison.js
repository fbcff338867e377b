// The instance beside the pinned one.

import { report } from "../data.js";
import { breakable, byId, className, html } from "../dom.js";
import { onPress, setText } from "./controls.js";
import { valueText } from "./fields.js";
import { live } from "./server.js";

/** @import { Row } from "../data.js" */
/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */

/** All that the comparison needs of the pinned instance, beyond its class. */
export const COMPARED_MEASURES = ["nearest", "probabilities"];

/**
 * Only a certainty reads as one.
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/**
 * @param {string} title
 * @param {(Node | string)[][]} cells
 * @param {string} subtitle
 */
function line(title, cells, subtitle = "") {
  const data = cells.map((cell) => html("td", {}, cell));
  return html("tr", {}, [
    html("th", { scope: "row" }, [...breakable(title), html("small", {}, [subtitle])]),
    ...data,
  ]);
}

/** @param {Inquiry[]} both */
function findingLines(both) {
  /**
   * @param {(row: Row) => (Node | string)[]} cellOf
   * @param {string} measure
   */
  const cells = (cellOf, measure = "") =>
    both.map(({ reply, refusal, pending }) => {
      if (reply && !pending.includes(measure)) return cellOf(reply.row);
      return [refusal ? "–" : html("span", { class: "awaited" }, ["pending"])];
    });
  const predicted = new Set(both.flatMap(({ reply }) => (reply ? [reply.row.predicted] : [])));
  const confidenceLine = (/** @type {number} */ k) =>
    line(
      "Confidence ",
      cells(({ confidence }) => [confidence?.[k] === undefined ? "–" : percent(confidence[k])]),
      `in ${report.classes[k].name}`,
    );
  const classes = cells((row) => [className(row.predicted)]);
  const distances = cells((row) => [row.distanceText], "nearest");
  const stays = cells((row) => [row.staysText, html("small", {}, [row.staysDoubt])], "probabilities");
  return [
    line("Predicted", classes),
    // A band is no class of the model, and has no confidence of its own.
    ...(live.cutoffKind === "cuts" ? [] : [...predicted].map(confidenceLine)),
    line("Distance", distances),
    line("Stays", stays),
  ];
}

/**
 * @param {Inquiry} current
 * @param {Inquiry} pinned
 */
export function showComparison(current, pinned) {
  byId("comparison").hidden = !pinned.question;
  if (!current.question || !pinned.question) return;
  const both = [current, pinned];
  const instances = [current.question.x, pinned.question.x];
  const heads = both.map(({ reply }, k) =>
    html("th", { scope: "col" }, [["Instance", "Pinned"][k], html("small", {}, [reply?.row.name ?? "…"])]),
  );
  const differences = report.features.flatMap((name, i) => {
    const cells = instances.map((x) => [valueText(i, x[i])]);
    return instances[0][i] === instances[1][i] ? [] : [line(name, cells)];
  });
  byId("compared").replaceChildren(
    html("thead", {}, [html("tr", {}, [html("td"), ...heads])]),
    html("tbody", {}, findingLines(both)),
    html("tbody", { class: "differences" }, differences),
  );
  const count = differences.length;
  const share = `They differ in ${count} of ${report.features.length} values.`;
  setText("difference-count", count > 0 ? share : "They are the same. Move the instance, or choose a row.");
}

/** @param {Session} session */
export function startComparison(session) {
  onPress("pin", () => session.change({ pinned: session.subject.current }));
  onPress("swap", () => session.swap());
  onPress("unpin", () => {
    session.change({ pinned: null });
    byId("pin").focus({ preventScroll: true });
  });
}
