/** @import { Context } from "./data.js" */

export const VIEWS = ["slice", "plane", "tour", "cube", "curve", "image"];

/**
 * @param {HTMLElement} container
 * @param {Context} context
 */
export function showViewTabs(container, context) {
  container.hidden = !context.row.views;
}

/**
 * @param {HTMLElement} container
 * @param {Context} context
 */
export function showView(container, context) {
  container.hidden = !context.row.views;
}

export function leaveView() {}
