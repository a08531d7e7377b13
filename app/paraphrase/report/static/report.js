// A whole report, from the contents that `contents.py` describes.

import { button, card, counted, element, filled, percent, quotation } from "./dom.js";
import { overlapPicture } from "./overlaps.js";
import { drawPair } from "./pair.js";
import { findingLabel, isOverlap, rankedPairs, Ranking } from "./ranking.js";

const MOST_ARCS = 300;
const MOST_LINES = 500;
const CAVEATS = {
  article: [
    ["A score is an estimate.", "It is a model's chance that one text copies, rewrites or translates the other. It is not the share that matches, nor the chance that someone cheated."],
    ["It does not say who wrote first.", "Both may draw on one source or one lesson, or have been allowed to work together."],
    ["The model errs both ways.", "Honest texts on one question can be alike. Read the passages, and hear the authors, before you conclude anything."],
    ["No match is no clearance.", "Only these texts were compared, and not the web. A loose rewrite or a bought text may pass."],
  ],
  sentence: [
    ["A score is an estimate.", "It is a model's chance that two texts mean the same. It does not say that either is true, or was taken from the other."],
    ["The model errs both ways.", "One word can reverse a meaning, and a free rewording may be missed. Read a pair before you act on it."],
  ],
};

/** `actions` are buttons for the heading. `parent` must be on show. */
export function drawReport(parent, report, ...actions) {
  const pairs = rankedPairs(report);
  const refused = listCard("refused", `Not compared: ${counted(report.refused.length, "text")}`, report.refused);
  const notes = listCard("notes", "Read with a doubt", report.notes);
  const view = element("div", "report", reportHead(report, pairs, actions));
  const add = (...parts) => view.append(...parts.filter(Boolean));
  parent.replaceChildren(view);
  if (!report.search) {
    const pair = element("div", "pair");
    add(notes, pair, caveatsCard(report));
    return drawPair(pair, pairs[0], { isBrief: true });
  }
  const ranking = pairs.length > 0 && new Ranking(pairs, report.unit);
  add(refused, overlapCard(report, pairs.filter(isOverlap), ranking), ranking.table);
  add(caveatsCard(report), commonCard(report), notes, ranking.inFull);
  if (ranking) ranking.openFirst();
}

function reportHead(report, pairs, actions) {
  const made = new Date(report.made).toLocaleDateString("en-GB", { dateStyle: "long" });
  const facts = [made, `Paraphrase ${report.version}`, report.has_template && "a template was given"];
  const words = element(
    "div",
    "",
    element("h1", "", "Report on ", quotation("", report.title)),
    report.search && element("p", "outcome", outcomeOf(report, pairs)),
    element("p", "quiet", facts.filter(Boolean).join(" · ")),
  );
  return element("div", "report-head", words, element("div", "buttons", ...actions, button("outlined", () => print(), "Print")));
}

function outcomeOf({ search, refused }, pairs) {
  const against = search.against_count === null ? "" : ` with ${counted(search.against_count, "other")}`;
  const overlaps = pairs.filter(isOverlap).length;
  const related = pairs.length - overlaps;
  return [
    `${counted(search.count, "text")} compared${against}.`,
    overlaps ? `${counted(overlaps, "pair overlaps", "pairs overlap")}.` : "No overlap was found.",
    related && `${counted(related, "pair only has", "pairs only have")} the same matter.`,
    refused.length && `${counted(refused.length, "text")} could not be compared.`,
  ].filter(Boolean).join(" ");
}

function overlapCard({ names, unit }, overlaps, ranking) {
  const shown = overlaps.slice(0, MOST_ARCS);
  const paired = new Set(overlaps.flatMap(({ keys }) => [keys.a, keys.b]));
  const alone = Object.keys(names).filter((key) => !paired.has(Number(key)));
  if (!shown.length && !alone.length) return null;
  const help = [
    "Each arc is a pair.",
    unit === "article" && "It is thicker where more matches, and a text's figure is the most of it that one other text matches.",
    shown.length < overlaps.length && `Only the first ${MOST_ARCS} pairs are drawn.`,
  ];
  const aloneNames = filled(element("ul", "names"), alone.map((key) => element("li", "", quotation("", names[key]))));
  return card(
    "overlaps",
    unit === "article" ? "Who overlaps with whom" : "Which texts are alike",
    [...new Set(shown.map(({ finding }) => finding))].map((finding) => findingLabel(finding, unit)),
    shown.length > 0 && overlapPicture(shown, (pair, link) => ranking.linkTo(pair, link)),
    shown.length > 0 && element("p", "quiet", help.filter(Boolean).join(" ")),
    alone.length > 0 && element("div", "alone", element("h3", "", `No overlap found: ${counted(alone.length, "text")}`), aloneNames),
  );
}

function commonCard({ search: { templates } }) {
  const line = ({ text, count }) =>
    element("li", "", quotation("left-out", text), element("span", "quiet", ` in ${counted(count, "text")}`));
  const list = filled(element("ul", "lines-of-text"), templates.map(line));
  const help = element("p", "quiet", "So many texts have these passages that they were taken for a template. Check that they are one.");
  return templates.length > 0 && card("common", "Left out as common to many", [], list, help);
}

function listCard(className, title, lines) {
  if (!lines.length) return null;
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `And ${lines.length - MOST_LINES} more.`] : lines;
  return card(className, title, [], element("ul", "lines-of-text", ...shown.map((line) => element("li", "", line))));
}

function caveatsCard(report) {
  const items = CAVEATS[report.unit].map(([lead, rest]) => element("li", "", element("strong", "", lead), ` ${rest}`));
  const scope = report.search && element("p", "quiet", scopeOf(report));
  return card("caveats", "What a score does and does not prove", [], element("ul", "", ...items), scope);
}

function scopeOf({ unit, min_grade, threshold, search }) {
  const wanted = {
    article: { precise: "is a copy or rewrite", near: "is a copy, a rewrite or about the same matter" },
    sentence: { precise: "has the same meaning", near: "has the same meaning, or nearly" },
  }[unit][min_grade];
  const listed = `A pair is listed when the chance that it ${wanted} is ${percent(threshold)} or more`;
  if (unit === "sentence") return `${listed}.`;
  if (search.passages) return `${listed}, or when it shares a passage.`;
  return `${listed}. Passages shared by otherwise unlike texts were not looked for: the flag is --passages.`;
}
