// The form: from two texts to a request, and from its reply to the result.

import { setUpBoxes } from "./boxes.js";
import { showDifferences } from "./differences.js";
import { button, byId, chance, languageOf } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { showHeatMap } from "./heat-map.js";
import { revealDifference, showPassages } from "./passages.js";
import { compare, fetchInfo, Problem } from "./service.js";
import { showVerdict } from "./verdict.js";

const MODEL_NAMES = { wurae: "wurae (faster)", hybrid: "hybrid (more accurate)" };
const LONGEST_SENTENCE_CHARS = 500;
// A break inside the text: a blank line, or a full stop after a whole word and before a capital.
const SENTENCE_BREAKS = /\S\s*\n\s*\n\s*\S|[\p{Ll}\d]{3}[.!?]["”»]?\s+\p{Lu}|[。！？]\s*\p{L}/gu;

const form = byId("form");
const fields = form.elements;
const boxes = setUpBoxes(showProblem);

let isUnitChosen = false;
let hasInfo = false;
let running = null;
let shown = null;

const key = () => fields.key.value.trim();

function readForm() {
  return {
    unit: fields.unit.value,
    body: {
      text_a: fields.text_a.value,
      text_b: fields.text_b.value,
      min_grade: fields.strict.checked ? "precise" : "near",
      explain: true,
      matrix: true,
    },
    model: fields.model.value,
  };
}

function looksLikeArticle(text) {
  return text.trim().length > LONGEST_SENTENCE_CHARS || text.match(SENTENCE_BREAKS)?.length >= 2;
}

async function submit({ reveal }) {
  running?.abort();
  const { signal } = (running = new AbortController());
  clearProblem();
  setBusy(true);
  try {
    const request = readForm();
    const verdict = await ask(request, signal);
    if (!signal.aborted) showResult(request, verdict, reveal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Problem)) throw error;
    byId("result").hidden = true;
    byId("status").textContent = "";
    showProblem(error);
  } finally {
    if (!signal.aborted) setBusy(false);
  }
}

/** Texts too long for sentences are compared as articles, and the form and `request` say so. */
async function ask(request, signal) {
  try {
    return await compare(request.unit, { ...request.body, model: request.model || null }, key(), signal);
  } catch (error) {
    if (error.reason !== "sentence_too_long" || request.unit === "article") throw error;
    fields.unit.value = request.unit = "article";
    return ask(request, signal);
  }
}

function showResult(request, verdict, reveal) {
  const texts = { a: request.body.text_a, b: request.body.text_b };
  const differences = verdict.evidence?.differences ?? verdict.alignments.flatMap((each) => each.differences);
  byId("result").hidden = false;
  showVerdict(verdict, request.unit, request.body.min_grade);
  showPassages(texts, verdict, differences);
  showDifferences(differences, verdict, revealDifference);
  showHeatMap(verdict.matrix, request.unit);
  shown = request;
  markStale();
  byId("status").textContent = `${byId("answer").textContent}. Chance of a paraphrase: ${chance(verdict.probability)}.`;
  if (reveal) byId("verdict").scrollIntoView({ block: "nearest" });
  if (!hasInfo) loadInfo();
}

function markStale() {
  if (!shown) return;
  const { unit, body, model } = readForm();
  const isSame = unit === shown.unit && Object.keys(body).every((name) => body[name] === shown.body[name]);
  byId("stale").hidden = isSame && (!shown.model || model === shown.model);
}

function setBusy(isBusy) {
  form.classList.toggle("busy", isBusy);
  byId("result").ariaBusy = isBusy;
  if (isBusy) byId("status").textContent = "Comparing…";
}

function showProblem({ message, field }) {
  Object.assign(byId("error"), { textContent: message, hidden: false });
  if (field === "key") byId("key-field").hidden = false;
  if (field) {
    fields[field].ariaInvalid = true;
    fields[field].focus({ preventScroll: true });
  }
  byId("error").scrollIntoView({ block: "nearest" });
}

function clearProblem() {
  byId("error").hidden = true;
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

async function loadInfo() {
  try {
    const { models, version } = await fetchInfo(key());
    hasInfo = true;
    fields.model.replaceChildren(...models.map((name) => new Option(MODEL_NAMES[name] ?? name, name)));
    fields.model.value = models.at(-1);
    byId("model-field").hidden = models.length < 2;
    byId("version").textContent = `Version ${version}.`;
  } catch (problem) {
    // Anything else is told when a comparison meets it.
    if (problem.field === "key") byId("key-field").hidden = false;
  }
}

function tryExample({ unit, texts }) {
  boxes.forEach((box, index) => (box.text = texts[index]));
  fields.unit.value = unit;
  isUnitChosen = false;
  submit({ reveal: true });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit({ reveal: true });
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

form.addEventListener("input", (event) => {
  const { name } = event.target;
  if (name === "unit") isUnitChosen = true;
  if (name.startsWith("text_") && !isUnitChosen) {
    fields.unit.value = boxes.some((box) => looksLikeArticle(box.area.value)) ? "article" : "sentence";
  }
  if (event.isTrusted || event.target.ariaInvalid) clearProblem();
  if (["unit", "strict", "model"].includes(name) && !byId("result").hidden) submit({ reveal: false });
  else markStale();
});

// A new file's problem is its own, not the last one's.
document.addEventListener("drop", clearProblem, { capture: true });
form.addEventListener("change", ({ target }) => target.type === "file" && clearProblem(), { capture: true });

for (const example of EXAMPLES) {
  const chip = button("chip", () => tryExample(example), example.name);
  chip.lang = languageOf(example.name);
  byId("examples").append(chip);
}
if (/Mac|iPad/.test(navigator.userAgent)) form.querySelector("kbd").textContent = "⌘";
loadInfo();
