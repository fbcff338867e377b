// Which row of the file the instance starts from.

import { byId } from "../dom.js";
import { onPress, setText, setUsable } from "./controls.js";
import { isSame, knownValues, neighbourOf } from "./rows.js";
import { live } from "./server.js";

/** @import { Subject } from "./address.js" */
/** @import { Session } from "./session.js" */

const STEPS = { "previous-row": -1, "next-row": 1 };

/**
 * @param {Session} session
 * @returns {(subject: Subject) => void} Shows a subject.
 */
export function startRowPicker(session) {
  const input = /** @type {HTMLInputElement} */ (byId("row-number"));
  const complain = (/** @type {string} */ sentence) => {
    setText("row-flaw", sentence);
    input.setAttribute("aria-invalid", String(sentence !== ""));
  };
  const goTo = async (/** @type {number} */ row) => {
    const isRow = Number.isSafeInteger(row) && row >= 0;
    complain(isRow ? await session.goTo(row) : "Rows are counted in whole numbers from 0.");
  };
  input.addEventListener("change", () => goTo(input.valueAsNumber));
  for (const [id, step] of Object.entries(STEPS)) {
    onPress(id, () => goTo(neighbourOf(session.subject.current.row, step) ?? NaN));
  }
  onPress("undo-edits", () => goTo(session.subject.current.row));
  setText("row-count", `${live.rowCount.toLocaleString("en")} ${live.rowCount === 1 ? "row" : "rows"}`);

  return ({ current: { row, x } }) => {
    input.value = String(row);
    complain("");
    for (const [id, step] of Object.entries(STEPS)) setUsable(id, neighbourOf(row, step) !== undefined);
    setUsable("undo-edits", !isSame(x, knownValues(row)));
  };
}
