// Both texts, with their matches linked and their differences marked.

import { KINDS } from "./differences.js";
import { byId, chance, counted, element, languageOf, percent, SIDES } from "./dom.js";
import { markSpans } from "./marking.js";
import { drawRibbons } from "./ribbons.js";

const COLOURS = 4;
const TITLES = { a: "First text", b: "Second text" };

const panes = { a: byId("pane-a"), b: byId("pane-b") };
// A link is a match or a difference on show: the marks that make it up on each side.
let matches = [];
let differenceLinks = new Map();
let matchOfMark = new Map();
let selected = null;
let isArticle = false;

export function showPassages(texts, verdict, differences) {
  isArticle = Boolean(verdict.alignments);
  const found = verdict.alignments ?? verdict.evidence.matches;
  const spans = [...found, ...differences];
  const links = spans.map((each) => ({ found: each }));
  for (const side of SIDES) {
    panes[side].lang = languageOf(texts[side]);
    const marks = markSpans(panes[side], texts[side], spans.map((each) => each[side]));
    links.forEach((link, index) => (link[side] = marks[index]));
    const coverage = isArticle ? [element("span", "", ` · ${percent(verdict.coverage[side])} matched`)] : [];
    byId(`title-${side}`).replaceChildren(TITLES[side], ...coverage);
    panes[side].scrollTop = 0;
  }
  matches = links.slice(0, found.length);
  differenceLinks = new Map(links.slice(found.length).map((link) => [link.found, link]));
  matchOfMark = new Map();
  matches.forEach(paintMatch);
  differenceLinks.forEach(paintDifference);

  byId("matches-title").textContent = isArticle ? "Matching passages" : "Matching phrases";
  byId("stepper").hidden = !matches.length;
  byId("passages").classList.toggle("articles", isArticle);
  select(null);
  layOut();
}

export function revealDifference(difference) {
  select(differenceLinks.get(difference));
  byId("passages").scrollIntoView({ block: "nearest" });
}

const marksOf = (link) => (link ? [...link.a, ...link.b] : []);

function paintMatch(link, index) {
  link.colour = `colour-${index % COLOURS}`;
  for (const mark of marksOf(link)) {
    if (matchOfMark.has(mark)) continue;
    matchOfMark.set(mark, link);
    mark.classList.add("match", link.colour);
  }
  // Numbers pair the matches up where there is no ribbon, and for readers who cannot tell the colours apart.
  for (const side of SIDES) {
    const { dataset } = link[side][0];
    dataset.number = dataset.number ? `${dataset.number}, ${index + 1}` : index + 1;
  }
}

function paintDifference(link) {
  for (const mark of marksOf(link)) {
    mark.classList.add(link.found.kind === "extra" ? "extra" : "conflict");
    mark.title = KINDS[link.found.kind];
  }
}

function select(link) {
  for (const mark of marksOf(selected)) mark.classList.remove("selected");
  selected = link;
  for (const mark of marksOf(link)) mark.classList.add("selected");
  for (const side of SIDES) if (link?.[side].length) scrollToMark(panes[side], link[side][0]);
  byId("match-status").replaceChildren(...describe(link));
  redraw(selected);
}

function describe(link) {
  const index = matches.indexOf(link);
  if (index < 0) return [matches.length ? counted(matches.length, "match", "matches") : "None found"];
  const { a, b, probability, similarity } = link.found;
  const strength = isArticle ? `${chance(probability)} likely` : `similarity ${similarity.toFixed(2)}`;
  const spoken = element("span", "unseen", `: ${a.text.slice(0, 300)}; ${b.text.slice(0, 300)}`);
  return [`${index + 1} of ${matches.length}, ${strength}`, spoken];
}

function scrollToMark(pane, mark) {
  const top = mark.offsetTop - pane.scrollTop;
  const isInView = top >= 0 && top + mark.offsetHeight <= pane.clientHeight;
  if (!isInView) pane.scrollTop = mark.offsetTop - pane.clientHeight / 6;
}

function step(by) {
  const index = matches.indexOf(selected);
  select(index < 0 ? matches.at(by > 0 ? 0 : -1) : matches.at((index + by) % matches.length));
}

/** Sentences that fit on a line each go one above the other, where ribbons can join their phrases. */
function layOut() {
  const { classList } = byId("passages");
  const fits = (pane) => pane.scrollWidth <= pane.clientWidth;
  classList.toggle("lines", !isArticle);
  if (!Object.values(panes).every(fits)) classList.remove("lines");
  redraw(selected);
}

function redraw(lit) {
  drawRibbons(byId("ribbons"), matches, lit, { isSideBySide: isArticle });
}

function hover(link) {
  for (const mark of byId("passages").querySelectorAll(".hovered")) mark.classList.remove("hovered");
  for (const mark of marksOf(link)) mark.classList.add("hovered");
  redraw(link ?? selected);
}

for (const pane of Object.values(panes)) {
  pane.addEventListener("click", ({ target }) => select(matchOfMark.get(target) ?? null));
  pane.addEventListener("pointerover", ({ target }) => hover(matchOfMark.get(target)));
  pane.addEventListener("pointerleave", () => hover(null));
  pane.addEventListener("scroll", () => redraw(selected));
}
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
window.addEventListener("resize", layOut);
