// What the live page explains, and every way in which the reader changes that.

import { placeOf } from "../data.js";
import { record } from "../history.js";
import { isSliceChosen } from "../stage.js";
import { addressOf, givenAddress, limited, readAddress, state } from "../state.js";
import { readSubject, subjectParameters } from "./address.js";
import { fetchRow, isSame, knownValues } from "./rows.js";
import { live } from "./server.js";

/** @import { Instance, Picture, Settings, View } from "../data.js" */
/** @import { Case, Subject } from "./address.js" */

/**
 * @typedef {"edit" | "jump" | "gesture" | "drag"} Manner Of a move. An edit and a jump are steps, and only an edit
 *   lets the picture fit itself anew. A gesture is one of many moves. A drag lasts until its drop.
 */

/**
 * The view, or where the instance has left it, one of that size around the instance.
 * @param {View} view
 * @param {Picture} picture
 * @param {Instance} x
 */
function viewThatHolds(view, picture, x) {
  const place = placeOf(picture, { x });
  const size = view[2];
  const isOutside = place?.some((value, axis) => Math.abs(value - view[axis] - size / 2) > 0.505 * size);
  return place && isOutside ? limited([place[0] - size / 2, place[1] - size / 2, size]) : view;
}

export class Session {
  /** @type {Subject} */
  subject = { current: live.first, pinned: null, settings: live.settings };
  isDragging = false;
  /** Counts the changes, so that one which had to wait for the server yields to a newer one. */
  changes = 0;

  /**
   * @param {(isGesture: boolean) => void} onChange
   * @param {() => Picture | undefined} shownSlice
   */
  constructor(onChange, shownSlice) {
    this.onChange = onChange;
    this.shownSlice = shownSlice;
  }

  async followAddress() {
    const change = ++this.changes;
    const subject = await readSubject(givenAddress());
    if (change !== this.changes) return;
    Object.assign(state, readAddress());
    this.subject = subject;
    this.onChange(false);
  }

  /** @param {boolean} isGesture */
  record(isGesture) {
    if (!this.isDragging) record(addressOf(subjectParameters(this.subject)), isGesture);
  }

  /**
   * @param {Partial<Subject>} changes
   * @param {boolean} isGesture
   */
  change(changes, isGesture = false) {
    ++this.changes;
    this.subject = { ...this.subject, ...changes };
    this.record(isGesture);
    this.onChange(isGesture);
  }

  /**
   * Keeps the slice's axes, and its frame too unless that may fit itself, so that a move shows as a move.
   * @param {Instance} x
   * @param {boolean} mayFit
   */
  steadySlice(x, mayFit) {
    const picture = this.shownSlice();
    if (!picture) return;
    if (isSliceChosen() && state.pair.length === 0) state.pair = picture.pair;
    const view = state.view ?? (mayFit || !isSliceChosen() ? null : picture.view);
    state.view = view && (this.isDragging ? view : viewThatHolds(view, picture, x));
  }

  /**
   * @param {Instance} x
   * @param {Manner} manner
   */
  move(x, manner) {
    const { current } = this.subject;
    if (isSame(x, current.x)) return;
    this.isDragging = manner === "drag";
    this.steadySlice(x, manner === "edit");
    this.change({ current: { row: current.row, x } }, manner === "gesture" || manner === "drag");
  }

  drop() {
    if (!this.isDragging) return;
    this.isDragging = false;
    this.change({});
  }

  /** @param {Case} current A point of the picture. */
  pick(current) {
    this.steadySlice(current.x, false);
    this.change({ current });
  }

  /**
   * @param {number} row
   * @returns {Promise<string>} Why that failed, or "".
   */
  async goTo(row) {
    const change = ++this.changes;
    const failure = await fetchRow(row);
    const x = knownValues(row);
    if (!x || change !== this.changes) return failure;
    state.view = null;
    this.change({ current: { row, x } });
    return "";
  }

  /** @param {number[]} pair None for the default. */
  chooseAxes(pair) {
    Object.assign(state, { pair, view: null });
    this.change({});
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    this.change({ settings: { ...this.subject.settings, ...changes } });
  }

  swap() {
    const { current, pinned } = this.subject;
    if (!pinned) return;
    this.steadySlice(pinned.x, false);
    this.change({ current: pinned, pinned: current });
  }
}
