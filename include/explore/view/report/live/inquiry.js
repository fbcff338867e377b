// The questions about one instance: first the quick one, and then the slow measures one at a time.

import { ask } from "./server.js";

/** @import { Instance, Row, Settings } from "../data.js" */

/**
 * @typedef {{x: Instance, row: number, settings: Settings, pair?: number[], regions?: boolean}} Question
 * @typedef {{row: Row, pending: string[], limits: string, note: string, warnings: string[]}} Reply
 */

/** Milliseconds for which a moving instance must rest before slow measures are worth starting. */
const REST = 120;

export class Inquiry {
  /** @type {Question | null} The newest. */
  question = null;
  /** @type {{question: Question, reply: Reply} | null} The newest, which may be to an older question. */
  answer = null;
  /** Why the newest question has no answer, or "". */
  refusal = "";
  /** @type {Map<string, string>} Why a measure of the newest question has none. */
  failures = new Map();
  /** Whether the next move of a gesture is likely to come soon. */
  isMoving = false;
  isAskingQuick = false;
  /** Whether nothing more will be asked for the newest question. */
  isFinished = false;
  /** Counts the runs, of which only the last may go on. */
  runs = 0;

  /**
   * @param {string} channel
   * @param {() => void | Promise<unknown>} onNews The next quick question waits for it.
   * @param {string[]} [only] The measures to ask for. Default: all, and the regions' formulas.
   */
  constructor(channel, onNews, only) {
    this.channel = channel;
    this.onNews = onNews;
    this.only = only;
  }

  /** The reply to the newest question, if it has come. */
  get reply() {
    return this.answer && this.answer.question === this.question ? this.answer.reply : null;
  }

  /** The measures that are still to come, in their order. */
  get pending() {
    return (this.reply?.pending ?? []).filter(
      (measure) => !this.failures.has(measure) && (this.only?.includes(measure) ?? true),
    );
  }

  /**
   * A gesture's questions do not cancel each other, or none would be answered while it lasts.
   * @param {Question | null} question
   * @param {boolean} isGesture
   */
  pose(question, isGesture = false) {
    this.question = question;
    this.refusal = "";
    this.failures.clear();
    this.isMoving = isGesture;
    this.isFinished = false;
    if (!isGesture || !this.isAskingQuick) void this.run(++this.runs);
  }

  /** @param {number} run */
  async run(run) {
    this.isAskingQuick = true;
    let question = null;
    while (this.question && question !== this.question) {
      question = this.question;
      const { reply, refusal = "" } = await ask(this.channel, "row", question);
      if (run !== this.runs) return;
      if (reply) this.answer = { question, reply };
      if (question === this.question) this.refusal = refusal;
      await this.onNews();
      if (run !== this.runs) return;
    }
    this.isAskingQuick = false;
    if (this.isMoving) {
      await new Promise((resolve) => setTimeout(resolve, REST));
      if (run !== this.runs) return;
      this.isMoving = false;
      void this.onNews();
    }
    if (question && this.reply) await this.measure(run, question);
  }

  /**
   * @param {number} run
   * @param {Question} question
   */
  async measure(run, question) {
    let lacksFormulas = !this.only && !question.regions;
    while (this.pending.length > 0 || lacksFormulas) {
      const [measure, ...later] = this.pending;
      const regions = question.regions || (lacksFormulas && later.length === 0);
      const { reply, refusal } = await ask(`${this.channel}/slow`, "row", { ...question, measure, regions });
      if (run !== this.runs || (!reply && !refusal)) return;
      if (reply) this.answer = { question, reply };
      if (refusal && measure) this.failures.set(measure, refusal);
      if (regions && (reply || !measure)) lacksFormulas = false;
      if (this.pending.length > 0 || lacksFormulas) void this.onNews();
    }
    this.isFinished = true;
    void this.onNews();
  }
}
