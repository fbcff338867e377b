// The page of bare findings, which have only slices. Without the other parts it fits a small `max_bytes`.

import { showFrame } from "./frame.js";
import { OfflinePage } from "./offline.js";

showFrame();
new OfflinePage(null).start();
