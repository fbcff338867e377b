// Starts `explore serve`, and opens its page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { browser, folder } from "./harness.js";

/** The program with these arguments after `serve`. A test stops it at its end. */
export async function serve(...args) {
  const program = spawn(process.env.EXPLORE_PROGRAM, ["serve", ...args], { cwd: folder });
  process.on("exit", () => program.kill());
  let complaints = "";
  program.stderr.on("data", (text) => (complaints += text));
  const ended = once(program, "close");
  const [address] = await Promise.race([once(createInterface(program.stdout), "line"), ended]);
  assert.equal(typeof address, "string", complaints);
  const stop = () => {
    program.kill("SIGINT");
    return ended;
  };
  return { address, stop };
}

/** Waits until the page has stopped asking about its instance, at this stage. */
export function settled(page, stage = "done") {
  return page.waitForSelector(`#progress[data-stage="${stage}"]`, { state: "attached" });
}

/**
 * Runs `steps` on a server's page once all answers are in. It may raise no error, and ask no other server.
 * `device` holds Playwright's options for a page.
 */
export async function visitLive({ address }, steps, device = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, ...device });
  try {
    const faults = [];
    // Chromium notes each cancelled or refused question.
    page.on(
      "console",
      (note) => note.text().startsWith("Failed to load resource") || faults.push(note.text()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on(
      "request",
      (request) => request.url().startsWith(address.split("#")[0]) || faults.push(request.url()),
    );
    await page.goto(address);
    await settled(page);
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}
