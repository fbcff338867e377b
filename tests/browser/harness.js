// Runs the program in a temporary folder, and opens its files in Chromium.
// EXPLORE_PROGRAM and EXPLORE_CHROMIUM are the paths of the two.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const examples = fileURLToPath(new URL("../../examples/", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "explore-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** A file of tests closes it at its end. */
export const browser = await chromium.launch({ executablePath: process.env.EXPLORE_CHROMIUM });

export function run(...args) {
  return spawnSync(process.env.EXPLORE_PROGRAM, args, { cwd: folder, encoding: "utf8" });
}

/** The program's JSON answers. */
export function ask(...args) {
  const { status, stdout, stderr } = run(...args, "--json");
  assert.equal(status, 0, stderr);
  return stdout.trim().split("\n").map(JSON.parse);
}

export const explain = (...args) => ask("explain", ...args);

/**
 * Runs `steps` on a file of the folder, which may raise no error and ask for nothing else.
 * `device` holds Playwright's options for a page.
 */
export async function visit(name, steps, device = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...device });
  try {
    const address = pathToFileURL(join(folder, name)).href;
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}
