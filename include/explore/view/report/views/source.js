/** @import { Row } from "../data.js" */
/** @import { Context } from "./data.js" */

/** @typedef {{row: Row, parameters: string}} Question */

/**
 * The server's latest reply for one view. The view's element is `aria-busy` while that is out of date.
 * @template Reply
 */
export class Source {
  /**
   * @param {string} name Of the question.
   * @param {HTMLElement} element
   * @param {() => void} refresh Calls `latest` again. It runs whenever a question has ended.
   */
  constructor(name, element, refresh) {
    this.name = name;
    this.element = element;
    this.refresh = refresh;
    /** @type {Reply | undefined} */
    this.reply = undefined;
    /** @type {Question | undefined} */
    this.asked = undefined;
    /** @type {Question | undefined} */
    this.answered = undefined;
    this.isWaiting = false;
    /** How many questions in a row have had no reply. */
    this.misses = 0;
  }

  /**
   * Asks if need be. A new choice replaces a running question. The next move of a gesture and further findings
   * wait for its end, since a stream of questions that cancel each other would show nothing.
   * @param {Context} context
   * @param {Record<string, unknown>} parameters
   * @param {boolean} isGesture
   */
  latest({ ask, row }, parameters, isGesture = false) {
    const question = { row, parameters: JSON.stringify(parameters) };
    const isSame = (/** @type {Question | undefined} */ other) =>
      other?.row === row && other.parameters === question.parameters;
    const mayReplace = !isGesture && this.asked?.parameters !== question.parameters;
    if (ask && !isSame(this.asked) && (!this.isWaiting || mayReplace)) {
      this.asked = question;
      this.isWaiting = true;
      ask(this.name, parameters).then((reply) => this.receive(question, reply));
    }
    this.element.setAttribute("aria-busy", String(!isSame(this.answered)));
    this.element.classList.toggle("stale", !isSame(this.answered) && !(isGesture && this.isWaiting));
    this.element.classList.toggle("empty", !this.reply);
    this.element.classList.toggle("unanswered", !this.isWaiting && !isSame(this.answered));
    return this.reply;
  }

  /**
   * @param {Question} question
   * @param {Reply | null} reply
   */
  receive(question, reply) {
    if (question !== this.asked) return;
    this.isWaiting = false;
    this.misses = reply ? 0 : this.misses + 1;
    if (reply) [this.reply, this.answered] = [reply, question];
    if (this.element.isConnected) this.refresh();
  }
}
