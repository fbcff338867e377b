// The page with a server behind it. Each change of the session becomes questions, and each answer is shown.

import { report } from "../data.js";
import { byId, html } from "../dom.js";
import { showMethods } from "../methods.js";
import { isSliceChosen, Stage } from "../stage.js";
import { state } from "../state.js";
import * as switcher from "../views/switcher.js";
import { pairFor, startAxes } from "./axes.js";
import { COMPARED_MEASURES, showComparison, startComparison } from "./comparison.js";
import { setText, setUsable } from "./controls.js";
import { areClassesStale, followCutoffs } from "./data_classes.js";
import { startForm } from "./form.js";
import { Inquiry } from "./inquiry.js";
import { showOutlook, startOutlook } from "./outlook.js";
import { LivePanel } from "./panel.js";
import { showProgress, showRefusals } from "./progress.js";
import { startRowPicker } from "./row_picker.js";
import { startSaving } from "./save.js";
import { watchServer } from "./server.js";
import { Session } from "./session.js";
import { startSettings } from "./settings.js";
import { ViewQuestions } from "./view_questions.js";

/** @import { Question, Reply } from "./inquiry.js" */
/** @import { Presence } from "./server.js" */

/** Milliseconds without an answer, after which the picture is marked as that of an older question. */
const LATE = 250;

/**
 * @param {Question | null} a
 * @param {Question | null} b
 */
function isSameQuestion(a, b) {
  const [first, second] = [a, b].map((one) => JSON.stringify([one?.x, one?.row, one?.settings, one?.pair]));
  return first === second;
}

export class LivePage {
  /** @type {Presence} */
  presence = "there";
  lateTimer = 0;
  /** @type {Question | null} That of the row on the stage. */
  staged = null;
  /** @type {Inquiry["answer"]} The last one that was shown. */
  shown = null;
  inquiry = new Inquiry("", () => this.showNews());
  pinnedInquiry = new Inquiry("-pinned", () => this.showPinned(), COMPARED_MEASURES);
  viewQuestions = new ViewQuestions(() => this.showStatus());
  /** @type {Session} */
  session = new Session(
    (isGesture) => this.follow(isGesture),
    () => this.stage.picture,
  );
  /** @type {Stage} */
  stage = new Stage({
    record: (isGesture) => {
      this.session.record(isGesture);
      this.showStatus();
    },
    makePanel: (title, shows, look) => new LivePanel(title, shows, look, this.session),
    ask: async (name, parameters) => this.staged && this.viewQuestions.ask(name, parameters, this.staged),
    switcher,
  });
  editors = [startRowPicker, startForm, startSettings].map((start) => start(this.session));
  showAxes = startAxes(this.session);

  start() {
    startOutlook(this.session, this.inquiry);
    startComparison(this.session);
    startSaving(this.session, this.inquiry);
    watchServer((presence) => {
      this.presence = presence;
      if (presence === "there") this.follow(false, true);
      this.showStatus();
    });
    addEventListener("hashchange", () => this.session.followAddress());
    void this.session.followAddress();
  }

  /**
   * Asks what has changed, or after the server's return all again.
   * @param {boolean} isGesture
   */
  follow(isGesture, asksAll = false) {
    const { subject } = this.session;
    const { current, pinned, settings } = subject;
    for (const show of this.editors) show(subject);

    const question = {
      ...current,
      settings,
      pair: pairFor(current.x),
      regions: !state.hidden.has("regions"),
    };
    if (asksAll || !isSameQuestion(question, this.inquiry.question)) {
      this.inquiry.pose(question, isGesture);
      this.markOutdated();
    } else {
      void this.showNews();
    }
    if (isGesture) return;

    const pinnedQuestion = pinned && { ...pinned, settings };
    if (asksAll || !isSameQuestion(pinnedQuestion, this.pinnedInquiry.question)) {
      this.pinnedInquiry.pose(pinnedQuestion);
      this.showPinned();
    }
    void followCutoffs(settings).then((hasChanged) => hasChanged && this.showNews());
    this.showStatus();
  }

  markOutdated() {
    document.body.classList.add("outdated");
    byId("headline").setAttribute("aria-busy", "true");
    setUsable("apply", false);
    this.lateTimer ||= window.setTimeout(() => byId("picture").classList.add("late"), LATE);
    if (!this.inquiry.isMoving || byId("progress").dataset.stage !== "pending") this.showStatus();
  }

  showStatus() {
    const { inquiry, pinnedInquiry, viewQuestions } = this;
    showProgress(inquiry, this.presence);
    const refusals = [inquiry, pinnedInquiry].flatMap(({ refusal, failures }) => [
      refusal,
      ...failures.values(),
    ]);
    showRefusals([...refusals, isSliceChosen() ? "" : viewQuestions.refusal]);
    document.body.classList.toggle("other-cutoff", areClassesStale());
  }

  /** While the instance moves only its class and its picture follow, also those of a step that it has passed. */
  showNews() {
    const { inquiry, session, stage } = this;
    const { answer, reply } = inquiry;
    const isMoving = session.isDragging || inquiry.isMoving;
    if (answer && (reply || (isMoving && answer !== this.shown))) {
      clearTimeout(this.lateTimer);
      this.lateTimer = 0;
      byId("picture").classList.remove("late");
      this.shown = answer;
      const isPlaneHeld = session.isDragging && !isSliceChosen();
      if (!isPlaneHeld) this.staged = answer.question;
      setText("headline", answer.reply.row.headline);
      if (reply && !isMoving) this.showAll(reply);
      else if (!isPlaneHeld) stage.follow(answer.reply.row);
      if (!reply) this.markOutdated();
    }
    if (reply || !isMoving) this.showStatus();
    if (!isMoving) showComparison(inquiry, this.pinnedInquiry);
    return this.viewQuestions.settled();
  }

  /** @param {Reply} reply */
  showAll({ row, limits, note, warnings }) {
    const { inquiry, stage } = this;
    const proof = row.proof ? [{ title: "Nearest boundary", text: row.proof }] : [];
    setText("limits", limits);
    setText("note", note);
    byId("warnings").replaceChildren(...warnings.map((text) => html("p", {}, [text])));
    showOutlook(row, inquiry);
    showMethods({ ...row, notes: [...proof, ...row.notes] });
    stage.show(row, inquiry.pending.length > 0);
    if (stage.picture) this.showAxes(stage.picture.pair);
    document.body.classList.remove("outdated");
    byId("headline").setAttribute("aria-busy", "false");
  }

  showPinned() {
    const before = report.pinned;
    report.pinned = this.pinnedInquiry.reply?.row;
    showComparison(this.inquiry, this.pinnedInquiry);
    this.showStatus();
    if (Boolean(before) !== Boolean(report.pinned)) this.stage.refresh();
  }
}
