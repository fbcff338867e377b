// The questions of the views other than the slice.

import { ask } from "./server.js";

/** @import { Question } from "./inquiry.js" */

/** Milliseconds for which a gesture's next question waits for a view's, which it would cancel. */
const PATIENCE = 400;

export class ViewQuestions {
  /** Why the last question has no answer, or "". */
  refusal = "";
  /** @type {Promise<unknown> | null} */
  open = null;

  /** @param {() => void} onRefusal Also called when one no longer holds. */
  constructor(onRefusal) {
    this.onRefusal = onRefusal;
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} parameters
   * @param {Question} about That of the row which the view was given.
   */
  async ask(name, parameters, { x, row, settings }) {
    const outcome = ask("/view", name, { ...parameters, x, row, settings });
    this.open = outcome;
    const { reply = null, refusal = "" } = await outcome;
    if (this.open !== outcome) return null;
    this.open = null;
    if (refusal !== this.refusal) {
      this.refusal = refusal;
      this.onRefusal();
    }
    return reply;
  }

  settled() {
    if (!this.open) return undefined;
    return Promise.race([this.open, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }
}
