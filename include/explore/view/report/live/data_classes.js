// The classes of the data's points, which follow the cut-off.

import { report } from "../data.js";
import { byId, className } from "../dom.js";
import { ask, live } from "./server.js";
import { showTargets } from "./settings.js";

/** @import { Settings } from "../data.js" */

let applied = String(live?.settings.cutoffs);
let wanted = applied;

/** Whether the points are drawn for another cut-off than the reader's. */
export const areClassesStale = () => applied !== wanted;

/**
 * @param {Settings} settings
 * @returns {Promise<boolean>} Whether the classes changed.
 */
export async function followCutoffs(settings) {
  const cutoffs = String(settings.cutoffs);
  wanted = cutoffs;
  if (!areClassesStale()) return false;
  const { reply } = await ask("-data", "data", { settings });
  if (!reply || cutoffs !== wanted) return false;
  applied = cutoffs;
  report.data.forEach((dot, k) =>
    Object.assign(dot, { predicted: reply.predicted[k], shown: reply.shown[k] }),
  );
  report.classes.forEach((one, k) => (one.name = reply.classes[k]));
  byId("classes").replaceChildren(...report.classes.map((_, k) => className(k)));
  showTargets();
  return true;
}
