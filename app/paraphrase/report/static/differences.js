// The list of differences.

import { button, card, element, filled, quotation } from "./dom.js";
import { quoter } from "./findings.js";

export const KINDS = {
  negation: "Negation",
  number: "Number",
  literal: "Exact text",
  name: "Name",
  antonym: "Opposite",
  order: "Swapped",
  extra: "Extra detail",
};
const DIFFERENCES_AT_FIRST = 8;

export const isExtra = (difference) => difference.kind === "extra";

export function differencesCard(pair, differences, onChoose) {
  const quote = quoter(pair);
  const ordered = differences.toSorted((first, second) => isExtra(first) - isExtra(second));
  const list = element("ul", "differences");
  const fill = (shown) => filled(list, shown.map((each) => differenceRow(each, quote, onChoose)));
  const showAll = ({ currentTarget }) => {
    fill(ordered).children[DIFFERENCES_AT_FIRST].firstChild.focus();
    currentTarget.remove();
  };
  return card(
    "",
    "Differences",
    [element("span", "quiet", ordered.length > 0 && `${ordered.length.toLocaleString("en")} found`)],
    ordered.length ? fill(ordered.slice(0, DIFFERENCES_AT_FIRST)) : element("p", "quiet", whyNone(pair.verdict)),
    ordered.length > DIFFERENCES_AT_FIRST && button("plain", showAll, "Show all"),
  );
}

export function changeIn(difference, quote) {
  const words = (side) =>
    difference[side] ? quotation("", quote(side, difference[side])) : element("span", "quiet", "nothing");
  return element("span", "change", words("a"), element("span", "quiet", " → "), words("b"));
}

function whyNone({ alignments }) {
  if (alignments?.length === 0) return "Differences are looked for inside matching passages, and no passage matches.";
  const where = alignments ? " in the matching passages" : "";
  return `No changed number, name, code, negation, opposite or order was found${where}.`;
}

function differenceRow(difference, quote, onChoose) {
  const tone = isExtra(difference) ? "extra" : "conflict";
  const kind = element("span", `kind ${tone}`, KINDS[difference.kind] ?? difference.kind);
  return element("li", "", button("", () => onChoose(difference), kind, changeIn(difference, quote)));
}
