// Both texts, with their matches linked, their differences marked, and what was left out in grey.

import { isExtra, KINDS } from "./differences.js";
import { button, card, chance, counted, drawn, element, languageOf, percent, quotation, SIDES } from "./dom.js";
import { markSpans } from "./marking.js";
import { drawRibbons } from "./ribbons.js";

const COLOURS = 4;
const LEFT_OUT = {
  shared: "common text",
  template: "template",
  references: "references",
  quotation: "quotation",
  signature: "signature",
  markup: "markup",
};

// A link is a match or a difference on show: the marks that make it up on each side.
const marksOf = (link) => (link ? [...link.a, ...link.b] : []);

export class Passages {
  #matches;
  #differences;
  #isArticle;
  #panes = { a: element("div", "pane a"), b: element("div", "pane b") };
  #ribbons = drawn("svg", { class: "ribbons", "aria-hidden": true });
  #status = element("span", "quiet match-status");
  #matchOfMark = new Map();
  #selected = null;
  #frame;

  /** Draws at the end of `parent`, which must be on show, since the layout is measured. */
  constructor(parent, pair, differences) {
    const { verdict } = pair;
    this.#isArticle = Boolean(verdict.alignments);
    this.#matches = (verdict.alignments ?? verdict.evidence?.matches ?? []).map((found) => ({ found }));
    this.#differences = differences.map((found) => ({ found }));
    const [a, b] = SIDES.map((side) => this.#fillPane(side, pair));
    this.#matches.forEach((link, index) => this.#paintMatch(link, index));
    this.#differences.forEach(paintDifference);

    this.#status.ariaLive = "polite";
    this.#frame = element("div", this.#isArticle ? "passages articles" : "passages", ...a, this.#ribbons, ...b);
    const title = this.#isArticle ? "Matching passages" : "Matching phrases";
    parent.append(card("matches", title, [this.#status, this.#stepper()], this.#frame, leftOutLegend(verdict)));
    this.#layOut();
    this.#select(null);
    // A frame later, since laying out may change the size again.
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.#frame);
  }

  reveal(difference) {
    this.#select(this.#differences.find((link) => link.found === difference));
    this.#frame.scrollIntoView({ block: "nearest" });
  }

  #fillPane(side, { verdict, names, texts }) {
    const pane = this.#panes[side];
    const links = [...this.#matches, ...this.#differences];
    const leftOut = verdict.left_out?.[side] ?? [];
    const marks = markSpans(pane, texts[side], [...links.map((link) => link.found[side]), ...leftOut]);
    links.forEach((link, index) => (link[side] = marks[index]));
    leftOut.forEach((span, index) => paintLeftOut(marks[links.length + index], span));

    const lang = verdict.language === "mixed" ? languageOf(texts[side]) : verdict.language;
    Object.assign(pane, { lang, dir: "auto", role: "region", ariaLabel: names[side], tabIndex: 0 });
    pane.addEventListener("click", ({ target }) => this.#select(this.#matchOfMark.get(target) ?? null));
    pane.addEventListener("pointerover", ({ target }) => this.#hover(this.#matchOfMark.get(target)));
    pane.addEventListener("pointerleave", () => this.#hover(null));
    pane.addEventListener("scroll", () => this.#redraw(this.#selected));
    const coverage = this.#isArticle && element("span", "", ` · ${percent(verdict.coverage[side])} matched`);
    return [element("h3", side, quotation("", names[side]), coverage), pane];
  }

  #stepper() {
    const step = (by) => {
      const index = this.#matches.indexOf(this.#selected);
      this.#select(this.#matches.at(index < 0 ? Math.min(by, 0) : (index + by) % this.#matches.length));
    };
    const arrow = (by, sign, ariaLabel) => Object.assign(button("", () => step(by), sign), { ariaLabel });
    const arrows = [arrow(-1, "←", "Previous match"), arrow(1, "→", "Next match")];
    return this.#matches.length > 0 && element("span", "stepper", ...arrows);
  }

  #paintMatch(link, index) {
    link.colour = `colour-${index % COLOURS}`;
    for (const mark of marksOf(link)) {
      if (this.#matchOfMark.has(mark)) continue;
      this.#matchOfMark.set(mark, link);
      mark.classList.add("match", link.colour);
    }
    // Numbers pair the matches up where there is no ribbon, and for readers who cannot tell the colours apart.
    for (const side of SIDES) {
      const { dataset } = link[side][0];
      dataset.number = dataset.number ? `${dataset.number}, ${index + 1}` : index + 1;
    }
  }

  #select(link) {
    for (const mark of marksOf(this.#selected)) mark.classList.remove("selected");
    this.#selected = link;
    for (const mark of marksOf(link)) mark.classList.add("selected");
    for (const side of SIDES) if (link?.[side].length) scrollToMark(this.#panes[side], link[side][0]);
    this.#status.replaceChildren(...this.#describe(link));
    this.#redraw(link);
  }

  #describe(link) {
    const [index, count] = [this.#matches.indexOf(link), this.#matches.length];
    if (index < 0) return [count ? counted(count, "match", "matches") : "None found"];
    const { probability, similarity } = link.found;
    const strength = this.#isArticle ? `${chance(probability)} likely` : `similarity ${similarity.toFixed(2)}`;
    const [a, b] = SIDES.map((side) => link[side].map((mark) => mark.textContent).join("").slice(0, 300));
    return [`${index + 1} of ${count}, ${strength}`, element("span", "unseen", `: ${a}; ${b}`)];
  }

  /** Sentences that fit on a line each go one above the other, where ribbons can join their phrases. */
  #layOut() {
    const fits = (pane) => pane.scrollWidth <= pane.clientWidth;
    if (!this.#isArticle) {
      this.#frame.classList.add("lines");
      this.#frame.classList.toggle("lines", Object.values(this.#panes).every(fits));
    }
    this.#redraw(this.#selected);
  }

  #redraw(lit) {
    drawRibbons(this.#ribbons, this.#matches, lit, { isSideBySide: this.#isArticle });
  }

  #hover(link) {
    for (const mark of this.#frame.querySelectorAll(".hovered")) mark.classList.remove("hovered");
    for (const mark of marksOf(link)) mark.classList.add("hovered");
    this.#redraw(link ?? this.#selected);
  }
}

function paintDifference(link) {
  for (const mark of marksOf(link)) {
    mark.classList.add(isExtra(link.found) ? "extra" : "conflict");
    mark.title = KINDS[link.found.kind];
  }
}

function paintLeftOut(marks, { kind }) {
  for (const mark of marks) {
    mark.classList.add("left-out");
    mark.title = `Left out: ${LEFT_OUT[kind] ?? kind}`;
  }
}

function leftOutLegend({ left_out }) {
  if (!left_out) return null;
  const kinds = new Set([...left_out.a, ...left_out.b].map(({ kind }) => LEFT_OUT[kind] ?? kind));
  const sample = element("span", "left-out", "Grey text");
  return element("p", "quiet legend", sample, ` was left out before judging: ${[...kinds].join(", ")}.`);
}

function scrollToMark(pane, mark) {
  const top = mark.offsetTop - pane.scrollTop;
  const isInView = top >= 0 && top + mark.offsetHeight <= pane.clientHeight;
  if (!isInView) pane.scrollTop = mark.offsetTop - pane.clientHeight / 6;
}
