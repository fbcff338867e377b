import { startAudit } from "./audit/tabs.js";
import { report } from "./data.js";
import { showFrame } from "./frame.js";
import { layOutLivePage } from "./live/layout.js";
import { LivePage } from "./live/page.js";
import { OfflinePage } from "./offline.js";
import * as switcher from "./views/switcher.js";

function startOffline() {
  const page = new OfflinePage(switcher);
  if (report.audit) return startAudit(() => page.showAddress());
  page.start();
}

showFrame();
if (report.live) {
  layOutLivePage();
  new LivePage().start();
} else {
  startOffline();
}
