// The list of differences.

import { button, byId, element, quotation } from "./dom.js";

export const KINDS = {
  negation: "Negation",
  number: "Number",
  name: "Name",
  antonym: "Opposite",
  order: "Swapped",
  extra: "Extra detail",
};
const SHOWN_AT_FIRST = 8;

export function showDifferences(differences, verdict, onChoose) {
  const isExtra = (each) => each.kind === "extra";
  const ordered = differences.toSorted((first, second) => isExtra(first) - isExtra(second));
  const list = byId("differences");
  const fill = (shown) => list.replaceChildren(...shown.map((each) => row(each, onChoose)));
  fill(ordered.slice(0, SHOWN_AT_FIRST));
  byId("difference-count").textContent = ordered.length ? `${ordered.length.toLocaleString("en")} found` : "";
  Object.assign(byId("no-differences"), { hidden: ordered.length > 0, textContent: whyNone(verdict) });
  Object.assign(byId("all-differences"), {
    hidden: ordered.length <= SHOWN_AT_FIRST,
    textContent: "Show all",
    onclick({ currentTarget }) {
      fill(ordered);
      list.children[SHOWN_AT_FIRST].firstChild.focus();
      currentTarget.hidden = true;
    },
  });
}

function whyNone({ alignments }) {
  if (alignments?.length === 0) return "Differences are looked for inside matching passages, and no passage matches.";
  return `No changed number, name, negation, opposite or order was found${alignments ? " in the matching passages" : ""}.`;
}

function row(difference, onChoose) {
  const tone = difference.kind === "extra" ? "extra" : "conflict";
  const side = (span) => (span ? quotation("", span.text) : element("span", "quiet", "nothing"));
  const arrow = element("span", "quiet", " → ");
  const change = element("span", "change", side(difference.a), arrow, side(difference.b));
  const kind = element("span", `kind ${tone}`, KINDS[difference.kind] ?? difference.kind);
  return element("li", "", button("", () => onChoose(difference), kind, change));
}
