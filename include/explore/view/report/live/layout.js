import { byId } from "../dom.js";

/** Puts the parts that only the live page has, which page.html keeps in a template, among the report's. */
export function layOutLivePage() {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("live-parts"));
  document.body.append(content);
  document.body.classList.add("live");
  document.querySelector("header")?.append(byId("saver"));
  byId("pictures").before(byId("absence"));
  byId("choice").remove();
  byId("picture").after(byId("outlook"), byId("editor"));
  byId("headline").before(byId("heading"));
  byId("heading").prepend(byId("headline"));
  // These change their length with each answer, and above the plot would move it under the pointer.
  byId("closeness-title").after(byId("closeness"), byId("proof"));
  byId("refusals").after(byId("limits"));
  byId("pair").replaceWith(byId("axes"));
  byId("hint").replaceChildren(...byId("live-hint").childNodes);
  byId("verdict").before(byId("numbers-pending"));
  byId("common-lead").textContent = "that most methods name";
}
