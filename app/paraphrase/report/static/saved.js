// Starts a report that was saved as a file.

import { byId } from "./dom.js";
import { drawReport } from "./report.js";

const contents = JSON.parse(byId("contents").textContent);
document.title = `Report on ${contents.title}`;
drawReport(byId("report"), contents);
