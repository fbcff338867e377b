// Small pieces that the summary and the list of rows share.

import { definitions, html } from "../dom.js";

/** @param {number} count */
export function countText(count) {
  return count.toLocaleString("en");
}

/**
 * @param {string} kind
 * @param {[string, string][]} entries
 */
export function definitionList(kind, entries) {
  return html("dl", { class: kind }, definitions(entries.map(([title, text]) => ({ title, text }))));
}

/**
 * Lets a table that is wider than the screen scroll, by keyboard too.
 * @param {HTMLTableElement} table
 * @param {string} label
 */
export function scrolling(table, label) {
  const box = html("div", { class: "scrolling", role: "group", "aria-label": label }, [table]);
  // A table that fits needs no stop for the tab key, and its heading can stick to the window.
  const measure = () => {
    const fits = table.offsetWidth <= box.offsetWidth;
    box.classList.toggle("fits", fits);
    box.tabIndex = fits ? -1 : 0;
  };
  // Waits a frame, since a scroll bar that comes or goes changes the observed size.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(table);
  observer.observe(box);
  return box;
}
