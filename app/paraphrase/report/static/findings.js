// What a verdict comes to, for a reader. A pair is {verdict, minGrade, names: {a, b}, texts: {a, b}}.

import { SIDES } from "./dom.js";

// In the order of a report.
export const FINDINGS = {
  precise: { article: "Copy or rewrite", sentence: "Same meaning" },
  passage: { article: "Shared passage" },
  frame: { article: "Same opening or ending" },
  near: { article: "Same matter only", sentence: "Nearly the same" },
  non: { article: "No paraphrase", sentence: "No paraphrase" },
};

export const unitOf = (verdict) => (verdict.alignments ? "article" : "sentence");

export const warns = (verdict, code) => verdict.warnings.some((each) => each.code === code);

export const differencesIn = ({ evidence, alignments }) =>
  alignments?.flatMap((each) => each.differences ?? []) ?? evidence?.differences ?? [];

/** Gives a function from a span of one side to its words. Spans count code points. */
export function quoter({ texts }) {
  const characters = Object.fromEntries(SIDES.map((side) => [side, Array.from(texts[side])]));
  return (side, { start, end }) => characters[side].slice(start, end).join("");
}

/** A key of `FINDINGS`. */
export function findingOf(verdict) {
  if (verdict.is_paraphrase && warns(verdict, "shared_frame")) return "frame";
  if (verdict.is_paraphrase && verdict.grade === "precise") return "precise";
  if (verdict.shares_passage) return "passage";
  return verdict.is_paraphrase ? "near" : "non";
}
