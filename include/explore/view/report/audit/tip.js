// The note that gives a mark's figures in full.

import { html } from "../dom.js";

/** @import { Item } from "./data.js" */

/** Pixels between the note and its mark, or the window's edge. */
const GAP = 8;

// Screen readers have the same words from the item's label.
const tip = html("div", { id: "tip", "aria-hidden": true });

export function hideTip() {
  tip.remove();
}

/**
 * @param {Element} anchor
 * @param {Item} item
 */
export function showTip(anchor, { label, text, detail, filter }) {
  tip.replaceChildren(html("strong", {}, [label]), html("span", {}, [detail || text]));
  if (filter) tip.append(html("small", {}, [`Select to list the rows: ${filter.label}`]));
  document.body.append(tip);
  const place = anchor.getBoundingClientRect();
  const centred = place.left + (place.width - tip.offsetWidth) / 2;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - GAP;
  const above = place.top - tip.offsetHeight - GAP;
  tip.style.left = `${scrollX + Math.max(GAP, Math.min(centred, rightmost))}px`;
  tip.style.top = `${scrollY + (above >= 0 ? above : place.bottom + GAP)}px`;
}
