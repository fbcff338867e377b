// The view as an offline report, which the browser downloads.

import { html } from "../dom.js";
import { addressOf, state } from "../state.js";
import { reportParameters } from "../views/switcher.js";
import { onPress, setText, setUsable } from "./controls.js";
import { ask } from "./server.js";

/** @import { Inquiry } from "./inquiry.js" */
/** @import { Session } from "./session.js" */

/** Milliseconds for which the browser may still be reading the file. */
const DOWNLOAD_TIME = 60_000;

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/**
 * A file has no address of its own, so it carries the one that it opens with.
 * @param {string} page
 * @param {string} address Percent-encoded, and so free of quotes and brackets.
 */
function openingAt(page, address) {
  return page.replace("<html", () => `<html data-address="${address.replaceAll("&", "&amp;")}"`);
}

/**
 * @param {Session} session
 * @param {Inquiry} inquiry
 */
export function startSaving(session, inquiry) {
  onPress("save", async () => {
    const { current, pinned, settings } = session.subject;
    const row = inquiry.reply?.row;
    const address = addressOf(row ? { select: row.name } : {});
    const pair = row?.pictures[0]?.pair ?? inquiry.question?.pair;
    const views = reportParameters(state.choices);
    const parameters = { ...current, settings, pair, pinned: pinned ?? undefined, ...views };
    setUsable("save", false);
    setText("saving", "Writing the report…");
    const { reply, refusal } = await ask("-report", "report", parameters);
    setUsable("save", true);
    const name = `explore-row-${current.row}.html`;
    if (reply) download(name, openingAt(reply.html, address));
    setText("saving", reply ? `Saved as ${name}` : `Not saved. ${refusal ?? "The server does not answer."}`);
  });
}
