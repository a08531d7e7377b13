// The answer and the three grades.

import { byId, chance, element } from "./dom.js";
import { inPlainWords } from "./service.js";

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
const LANGUAGES = { en: "English", zh: "Chinese", ru: "Russian", mixed: "Two languages" };
// How near to even odds a verdict is called close.
const CLOSE = 0.15;

export function showVerdict(verdict, unit, minGrade) {
  const card = byId("verdict");
  card.dataset.answer = verdict.is_paraphrase ? "yes" : "no";
  card.style.setProperty("--share", verdict.probability);
  byId("probability").replaceChildren(
    element("strong", "", chance(verdict.probability)),
    element("small", "", minGrade === "precise" ? "precise" : "paraphrase"),
  );
  byId("answer").textContent = verdict.is_paraphrase ? "Paraphrase" : "Not a paraphrase";
  const caution = Math.abs(verdict.probability - 0.5) < CLOSE ? " It is a close call." : "";
  byId("meaning").textContent = `${MEANINGS[unit][verdict.grade]}.${caution}`;
  byId("facts").textContent = `${LANGUAGES[verdict.language]} · ${unit}s · ${verdict.model} model`;
  byId("grades").replaceChildren(...Object.keys(GRADE_NAMES).map((grade) => gradeRow(verdict, grade, unit)));
  byId("warnings").replaceChildren(...verdict.warnings.map((each) => element("p", "notice", inPlainWords(each.message))));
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
