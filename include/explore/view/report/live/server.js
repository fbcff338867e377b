// Questions to the server, and whether it still answers.

import { report } from "../data.js";

/** @import { Live } from "../data.js" */

/**
 * It has neither part if a newer question cancelled it, or the server is gone.
 * @typedef {{reply?: any, refusal?: string}} Outcome
 *
 * @typedef {"there" | "silent" | "replaced"} Presence A server that was started anew has another secret.
 */

export const live = /** @type {Live} */ (report.live);

/** Milliseconds between checks that the server is there, and until a check counts as unanswered. */
const CHECK_INTERVAL = { there: 3000, silent: 1000, replaced: 3000 };
const CHECK_PATIENCE = 10_000;

const STATUS = { forbidden: 403, notFound: 404, cancelled: 409 };

/** Keeps this page's questions from cancelling those of another tab. */
const pageName = crypto.getRandomValues(new Uint32Array(2)).join("x");
let serial = 0;
/** @type {Presence} */
let presence = "there";
/** @type {(presence: Presence) => void} */
let onPresence = () => {};

/** @param {Presence} found */
function notePresence(found) {
  if (found === presence) return;
  presence = found;
  onPresence(found);
}

/**
 * @param {string} channel After the page's name. A question cancels older ones in it and under it.
 * @param {string} name
 * @param {object} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export async function ask(channel, name, parameters, signal) {
  const body = JSON.stringify({ ...parameters, ask: name, channel: pageName + channel, serial: ++serial });
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch("ask", { method: "POST", headers, body, signal });
    const { ok, status } = response;
    const text = await response.text();
    const isReplaced = status === STATUS.forbidden || status === STATUS.notFound;
    notePresence(isReplaced ? "replaced" : "there");
    if (isReplaced || status === STATUS.cancelled) return {};
    const reply = parsed(text);
    if (ok && reply) return { reply };
    return { refusal: reply?.error ?? `The server's answer could not be read (status ${status}).` };
  } catch {
    notePresence("silent");
    return {};
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

async function check() {
  if (!document.hidden) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), CHECK_PATIENCE);
    await ask("-check", "instance", { row: live.first.row }, patience.signal);
    clearTimeout(timer);
  }
  setTimeout(check, CHECK_INTERVAL[presence]);
}

/** @param {(presence: Presence) => void} listener Hears of each change, also while nothing is asked. */
export function watchServer(listener) {
  onPresence = listener;
  setTimeout(check, CHECK_INTERVAL.silent);
}
