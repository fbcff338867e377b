import { startAudit } from "./audit/tabs.js";
import { report } from "./data.js";
import { byId, className, definitions, html } from "./dom.js";
import { layOutLivePage } from "./live/layout.js";
import { LivePage } from "./live/page.js";
import { OfflinePage } from "./offline.js";

function startOffline() {
  const page = new OfflinePage();
  if (report.audit) return startAudit(() => page.showAddress());
  addEventListener("hashchange", () => page.showAddress());
  page.showAddress();
}

document.title = report.title;
byId("title").textContent = report.title;
byId("note").textContent = report.note;
byId("limits").textContent = report.limits ?? "";
byId("statuses").replaceChildren(...definitions(report.statuses ?? []));
byId("classes").replaceChildren(...report.classes.map((_, k) => className(k)));
byId("omissions").replaceChildren(...report.omissions.map((text) => html("li", {}, [text])));
byId("left-out").hidden = report.omissions.length === 0;
if (report.live) {
  layOutLivePage();
  new LivePage().start();
} else {
  startOffline();
}
