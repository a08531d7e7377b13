// One pair in full, on the page or in a report.

import { differencesCard, isExtra } from "./differences.js";
import { element } from "./dom.js";
import { differencesIn, unitOf } from "./findings.js";
import { Passages } from "./passages.js";
import { verdictCard } from "./verdict.js";

/** `beside` is a card to stand next to the differences. `isBrief` leaves out what a reader of many pairs can spare. */
export function drawPair(parent, pair, { beside = null, isBrief = false } = {}) {
  const isSpared = (difference) => isBrief && unitOf(pair.verdict) === "article" && isExtra(difference);
  const differences = differencesIn(pair.verdict).filter((each) => !isSpared(each));
  parent.replaceChildren(verdictCard(pair));
  const passages = new Passages(parent, pair, differences);
  if (isBrief && !differences.length) return;
  const list = differencesCard(pair, differences, (each) => passages.reveal(each));
  parent.append(element("div", "details", list, beside));
}
