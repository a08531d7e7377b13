// The pairs of a report: ranked in a table, and then each in full.

import { button, card, chance, element, percent, quotation } from "./dom.js";
import { findingOf, FINDINGS, unitOf, warns } from "./findings.js";
import { drawPair } from "./pair.js";

const LISTED_AT_ONCE = 200;
const OPEN_AT_FIRST = 20;

/** Copies before shared passages, and in each kind the largest overlap first: a score soon reaches its top. */
export function rankedPairs(report) {
  const pairs = report.pairs.map(({ a, b, verdict }) => {
    const [names, texts] = [report.names, report.texts].map((all) => ({ a: all[a], b: all[b] }));
    return { keys: { a, b }, names, texts, verdict, minGrade: report.min_grade, finding: findingOf(verdict) };
  });
  const kind = ({ finding }) => Object.keys(FINDINGS).indexOf(finding);
  const extent = ({ verdict: { coverage } }) => (coverage ? Math.max(coverage.a, coverage.b) : 0);
  pairs.sort((x, y) => kind(x) - kind(y) || extent(y) - extent(x) || y.verdict.probability - x.verdict.probability);
  return pairs.map((pair, index) => ({ ...pair, rank: index + 1 }));
}

/** Two essays on one question are about the same matter, and neither owes the other anything. */
export const isOverlap = ({ finding, verdict }) => finding !== "near" || unitOf(verdict) === "sentence";

export const findingLabel = (finding, unit) => element("span", `finding ${finding}`, FINDINGS[finding][unit]);

export class Ranking {
  #pairs;
  #rows = element("tbody");
  #sections = element("div", "pairs");
  #listed = element("span");
  #more = element("p", "quiet more", this.#listed, " ", button("plain", () => this.#listMore(), "List more"));

  constructor(pairs, unit) {
    this.#pairs = pairs;
    const titles = ["", "Texts", "Finding", ...(unit === "article" ? ["Matched", "Chance of copy or rewrite"] : ["Score"])];
    const head = element("thead", "", element("tr", "", ...titles.map((title) => element("th", "", title))));
    this.table = card("ranking", "The pairs, ranked", [], element("table", unit, head, this.#rows), this.#more);
    const toggleAll = (name, isOpen) =>
      button("plain", () => [...this.#sections.children].forEach((_, index) => this.#toggle(index, isOpen)), name);
    const help = element("span", "quiet on-screen", "Only the open pairs are printed.");
    const heading = [element("h2", "", "Each pair, side by side"), help, toggleAll("Open all", true), toggleAll("Close all", false)];
    this.inFull = element("section", "in-full", element("div", "card-head", ...heading), this.#sections);
    this.#listMore();
  }

  /** Once the elements are on show. */
  openFirst() {
    for (const { rank } of this.#pairs.filter(isOverlap).slice(0, OPEN_AT_FIRST)) this.#toggle(rank - 1, true);
  }

  linkTo({ rank }, link) {
    link.setAttribute("href", `#pair-${rank}`);
    link.addEventListener("click", () => {
      while (this.#sections.children.length < rank) this.#listMore();
      this.#toggle(rank - 1, true);
    });
    return link;
  }

  #listMore() {
    const from = this.#rows.children.length;
    for (const pair of this.#pairs.slice(from, from + LISTED_AT_ONCE)) {
      this.#rows.append(this.#row(pair));
      this.#sections.append(this.#section(pair));
    }
    const [listed, all] = [this.#rows.children.length, this.#pairs.length];
    this.#listed.textContent = `These are the first ${listed.toLocaleString("en")} of ${all.toLocaleString("en")} pairs.`;
    this.#more.hidden = listed === all;
  }

  #row(pair) {
    const { verdict, names, texts, finding, rank } = pair;
    const unit = unitOf(verdict);
    const cell = (className, ...children) => element("td", className, ...children);
    const label = (side) =>
      unit === "article" ? quotation("", names[side]) : element("span", "", quotation("", texts[side]), " ", quotation("quiet", names[side]));
    const caution = warns(verdict, "conflict") ? "They disagree" : verdict.warnings.length > 0 && "See the warning";
    return element(
      "tr",
      "",
      cell("quiet", rank),
      cell("", this.linkTo(pair, element("a", "stack", label("a"), label("b")))),
      cell("", element("span", "stack", findingLabel(finding, unit), caution && element("span", "quiet", caution))),
      unit === "article" && cell("", element("span", "stack", shareBar(verdict.coverage.a), shareBar(verdict.coverage.b))),
      cell("figure", chance(unit === "article" ? verdict.grades.precise : verdict.probability)),
    );
  }

  #section({ rank, names, finding, verdict }) {
    const title = element("h3", "", `${rank}. `, quotation("", names.a), " and ", quotation("", names.b));
    const summary = element("summary", "", title, findingLabel(finding, unitOf(verdict)));
    const section = element("details", "", summary, element("div", "pair"));
    section.id = `pair-${rank}`;
    section.addEventListener("toggle", () => this.#toggle(rank - 1, section.open));
    return section;
  }

  /** A pair is drawn when it is first opened, so that a report of thousands opens at once. */
  #toggle(index, isOpen) {
    const section = this.#sections.children[index];
    section.open = isOpen;
    if (isOpen && !section.lastChild.firstChild) drawPair(section.lastChild, this.#pairs[index], { isBrief: true });
  }
}

function shareBar(share) {
  const made = element("span", "share", element("span", "bar"), percent(share));
  made.style.setProperty("--share", share);
  return made;
}
