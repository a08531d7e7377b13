// Saves a report as the one file that the commands write.

import { element } from "../report/dom.js";
import { Problem } from "./service.js";

// As `report/packing.py` has it.
const BLANK = '"CONTENTS"';

export async function saveReport(report) {
  const response = await fetch("static/blank-report").catch(() => null);
  if (!response?.ok) throw new Problem("The report cannot be saved while the service is out of reach. It can still be printed.");
  const [before, after] = (await response.text()).split(BLANK);
  // The texts are there whole, so a span needs only its ends.
  const contents = JSON.stringify(report, function (key, value) {
    return key === "text" && "start" in this ? undefined : value;
  });
  const file = new Blob([before, contents.replaceAll("<", "\\u003c"), after], { type: "text/html" });
  const link = Object.assign(element("a"), { href: URL.createObjectURL(file), download: `Report on ${report.title}.html` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
