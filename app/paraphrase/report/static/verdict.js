// The verdict card: the answer, the three grades, and whatever should change how they are read.

import { changeIn, KINDS } from "./differences.js";
import { chance, element, languageName, percent, quotation } from "./dom.js";
import { differencesIn, findingOf, quoter, unitOf, warns } from "./findings.js";

const GRADE_NAMES = { precise: "Precise", near: "Near", non: "Non" };
const MEANINGS = {
  sentence: {
    precise: "The same meaning",
    near: "The same claim, with a detail more or less",
    non: "Different or conflicting claims",
  },
  article: {
    precise: "A copy, rewrite or translation",
    near: "The same matter, told independently",
    non: "Different matters",
  },
};
const RELATIONS = {
  same: "Each text says all that the other does.",
  a_says_more: "The first text says more than the second.",
  b_says_more: "The second text says more than the first.",
  conflict: "The texts contradict each other.",
  unrelated: "Neither text follows from the other.",
};
const SHARED_FRAME =
  "The texts begin or end in the same words, and the score would fall without them. That may be a template or a theft. " +
  "If it is a template, give it as one and compare again.";
const DISAGREEMENTS = ["negation", "number", "literal", "antonym"];
const DISAGREEMENTS_NAMED = 3;
// How near to even odds a verdict is called close.
const CLOSE = 0.15;

export function verdictCard(pair) {
  const { verdict, minGrade } = pair;
  const unit = unitOf(verdict);
  const { tone, answer, meaning } = headline(verdict);
  const figure = [element("strong", "", chance(verdict.probability)), element("small", "", scoreName(unit, minGrade))];
  const language = verdict.language === "mixed" ? "Two languages" : languageName(verdict.language);
  const words = element(
    "div",
    "",
    element("h2", "answer", answer),
    element("p", "meaning", meaning, Math.abs(verdict.probability - 0.5) < CLOSE && " It is a close call."),
    verdict.relation && element("p", "relation", RELATIONS[verdict.relation]),
    element("p", "quiet facts", `${language} · compared as ${unit}s · ${verdict.model} model`),
  );
  const grades = element("ul", "grades", ...Object.keys(GRADE_NAMES).map((grade) => gradeRow(verdict, grade, unit)));
  grades.ariaLabel = "The chance of each grade";
  const made = element(
    "section",
    "card verdict",
    element("div", "summary", element("div", "dial", element("span", "probability", ...figure)), words),
    grades,
    element("div", "warnings", ...verdict.warnings.map((each) => element("p", "notice", ...warningWords(each, pair)))),
  );
  made.dataset.tone = tone;
  made.style.setProperty("--share", verdict.probability);
  return made;
}

function scoreName(unit, minGrade) {
  if (unit === "article") return minGrade === "precise" ? "copy or rewrite" : "related";
  return minGrade === "precise" ? "precise" : "paraphrase";
}

function headline(verdict) {
  const [finding, unit] = [findingOf(verdict), unitOf(verdict)];
  const meaning = `${MEANINGS[unit][verdict.grade]}.`;
  const extent = ({ a, b }) => `${percent(a)} of the first text matches ${percent(b)} of the second.`;
  if (finding === "frame") return { tone: "caution", answer: "The same opening or ending", meaning: extent(verdict.coverage) };
  if (finding === "passage") {
    return { tone: "caution", answer: "A passage is shared", meaning: `Not a rewrite as a whole, but ${extent(verdict.coverage)}` };
  }
  if (finding === "non") return { tone: "no", answer: "Not a paraphrase", meaning };
  if (warns(verdict, "conflict")) return { tone: "caution", answer: "Alike, but they disagree", meaning };
  if (finding === "near" && unit === "article") {
    return { tone: "near", answer: "The same matter", meaning: "More likely told independently than copied." };
  }
  return { tone: "yes", answer: "Paraphrase", meaning };
}

/** The service speaks of its fields and options. */
function warningWords({ code, message }, pair) {
  if (code === "shared_frame") return [SHARED_FRAME];
  if (code === "conflict") return conflictWords(pair);
  const [, side, rest] = message.match(/^text_([ab])(.*)/s) ?? [];
  if (!side) return [message];
  return [quotation("", pair.names[side].replace(/^(First|Second) text$/, (name) => `The ${name.toLowerCase()}`)), rest];
}

function conflictWords(pair) {
  const quote = quoter(pair);
  const found = differencesIn(pair.verdict).filter(({ kind }) => DISAGREEMENTS.includes(kind));
  if (!found.length) return ["Matching passages disagree in a negation, a figure or an opposite."];
  const named = found.slice(0, DISAGREEMENTS_NAMED).flatMap((each) => [` ${KINDS[each.kind]}: `, changeIn(each, quote), "."]);
  const more = found.length - DISAGREEMENTS_NAMED;
  return [element("strong", "", "Matching passages disagree."), ...named, more > 0 && ` And ${more} more.`];
}

function gradeRow(verdict, grade, unit) {
  const row = element(
    "li",
    grade,
    element("strong", "", GRADE_NAMES[grade]),
    element("span", "quiet", MEANINGS[unit][grade]),
    element("span", "figure", chance(verdict.grades[grade])),
    element("span", "bar"),
  );
  row.style.setProperty("--share", verdict.grades[grade]);
  return row;
}
