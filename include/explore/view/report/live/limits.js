// The menu that says how a search may change a feature.

import { html } from "../dom.js";
import { kinds } from "./movement.js";

/** @import { Settings } from "../data.js" */
/** @import { Field } from "./fields.js" */
/** @import { Session } from "./session.js" */

/** The strictest first. */
const LISTS = /** @type {const} */ (["fix", "onlyUp", "onlyDown"]);
const TEXTS = { any: "Free", onlyUp: "Only up", onlyDown: "Only down", fix: "Locked" };

/** @type {Record<string, (keyof TEXTS)[]>} By the schema's limit, which is the first and cannot be lifted. */
const OFFERED = {
  any: ["any", "onlyUp", "onlyDown", "fix"],
  only_up: ["onlyUp", "fix"],
  only_down: ["onlyDown", "fix"],
  fixed: ["fix"],
};

/**
 * @param {Field} field
 * @param {Session} session
 */
export function limitMenu({ features, name }, session) {
  const { kind, oneHot, change } = kinds[features[0]];
  const hasOrder = kind !== "category" && oneHot === null;
  const offered = OFFERED[change].filter((limit, k) => hasOrder || k === 0 || limit === "fix");
  const attributes = {
    id: `limit-${features[0]}`,
    class: "limit",
    "aria-label": `How a search may change ${name}`,
    title: change === "any" ? "How a search may change it" : "The schema limits it",
    disabled: offered.length === 1,
  };
  const options = offered.map((value) => html("option", { value }, [TEXTS[value]]));
  const element = html("select", attributes, options);

  element.addEventListener("change", () => {
    const lists = LISTS.map((list) => {
      const others = session.subject.settings[list].filter((i) => !features.includes(i));
      const isAdded = list === element.value && list !== offered[0];
      return [list, [...others, ...(isAdded ? features : [])].sort((a, b) => a - b)];
    });
    session.set(Object.fromEntries(lists));
  });
  return {
    element,
    show(/** @type {Settings} */ settings) {
      const named = LISTS.filter((list) => features.some((i) => settings[list].includes(i)));
      const limits = [...new Set([offered[0], ...named])].filter((limit) => limit !== "any");
      // Both directions' limits together leave no move.
      element.value = limits.length > 1 ? "fix" : (offered.find((limit) => limit === limits[0]) ?? "any");
      element.classList.toggle("chosen", element.value !== "any");
    },
  };
}
