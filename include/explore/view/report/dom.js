import { glyphOf, report } from "./data.js";
import { paint } from "./paint.js";

// Text only ever enters the page as a text node, so a name from a user's file cannot become markup.

/** @typedef {Record<string, string | number | boolean>} Attributes False leaves one out. */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {import("./data.js").GlyphRef} ref
 * @param {Attributes} more
 */
export function glyph(ref, more = {}) {
  const { path, attributes } = glyphOf(ref);
  const colours = paint(String(attributes.fill), String(attributes.stroke));
  return svg("path", { ...attributes, ...colours, d: path, ...more });
}

/**
 * @param {import("./data.js").GlyphRef[]} glyphs
 * @param {number} width
 */
export function swatch(glyphs, width) {
  const attributes = { class: "swatch", width, height: 20, viewBox: `${-width / 2} -10 ${width} 20` };
  return svg(
    "svg",
    { ...attributes, "aria-hidden": true },
    glyphs.map((ref) => glyph(ref)),
  );
}

/**
 * The entries of a <dl>.
 * @param {import("./data.js").Note[]} notes
 */
export function definitions(notes) {
  return notes.map(({ title, text }) => html("div", {}, [html("dt", {}, [title]), html("dd", {}, [text])]));
}

/** @param {number} index */
export function className(index) {
  const { name, area, dot } = report.classes[index];
  return html("span", { class: "class", title: name }, [swatch([area, dot], 20), html("span", {}, [name])]);
}

/**
 * A name that may be wrapped after each underscore.
 * @param {string} name
 */
export function breakable(name) {
  return name.split("_").flatMap((part, k) => (k === 0 ? [part] : ["_", html("wbr"), part]));
}
