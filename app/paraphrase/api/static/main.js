// The form: from two texts or a folder to a request, and from its reply to the result.

import { button, byId, counted, languageOf } from "../report/dom.js";
import { unitOf } from "../report/findings.js";
import { drawPair } from "../report/pair.js";
import { drawReport } from "../report/report.js";
import { Box } from "./boxes.js";
import { keepDrafts } from "./drafts.js";
import { takeDrops } from "./dropping.js";
import { EXAMPLES } from "./examples.js";
import { examineFolder, folderOf } from "./folder.js";
import { heatMapCard } from "./heat-map.js";
import { loadInfo } from "./info.js";
import { saveReport } from "./saving.js";
import { compare, Problem } from "./service.js";
import { looksLikeArticle } from "./unit.js";
import { isCancelled, waitFor } from "./waiting.js";

const form = byId("form");
const fields = form.elements;
const boxes = ["a", "b", "template"].map((name) => new Box(byId(`box-${name}`), onRefusedFile));
const [boxA, boxB, template] = boxes;

let folder = null;
let running = null;
// For each mode, the request whose result is on show.
const shown = { pair: null, folder: null };

const mode = () => fields.mode.value;

function readForm() {
  const common = { model: fields.model.value, language: fields.language.value, template: template.text.trim() };
  if (mode() === "folder") return { ...common, folder };
  return { ...common, a: boxA.text, b: boxB.text, unit: fields.unit.value, minGrade: fields.strict.checked ? "precise" : "near" };
}

function optionsOf({ model, language, template: ignored }) {
  return { ...(model && { model }), ...(language && { language }), ...(ignored && { ignore: [ignored] }) };
}

async function submit({ reveal }) {
  running?.abort();
  const controller = (running = new AbortController());
  const [ownMode, run] = [mode(), mode() === "pair" ? comparePair : compareFolder];
  clearProblem();
  form.classList.add("busy");
  byId("status").textContent = "Comparing…";
  try {
    const opened = await Promise.all((ownMode === "pair" ? boxes : [template]).map((box) => box.opening));
    if (opened.includes(false) || controller.signal.aborted) return;
    const request = readForm();
    const draw = await waitFor("Comparing…", controller, (signal, tell) => run(request, signal, tell));
    shown[ownMode] = request;
    refresh();
    byId("status").textContent = draw();
    if (reveal) byId("result").querySelector(ownMode === "pair" ? "#pair .verdict" : ".report-head").scrollIntoView({ block: ownMode === "pair" ? "nearest" : "start" });
  } catch (error) {
    if (isCancelled(error)) return;
    if (!(error instanceof Problem)) throw error;
    withdrawResult();
    showProblem(error);
  } finally {
    if (running === controller) form.classList.remove("busy");
  }
}

/** This and `compareFolder` give a function that draws the result, and returns it in a few words. */
async function comparePair(request, signal) {
  const names = { a: boxA.fileName ?? "First text", b: boxB.fileName ?? "Second text" };
  const { ignore, ...options } = optionsOf(request);
  const body = { ...options, text_a: request.a, text_b: request.b, min_grade: request.minGrade, explain: true, matrix: true };
  const asArticles = () => compare("article", { ...body, ignore }, signal);
  const asSentences = () =>
    compare("sentence", body, signal).catch((error) => (error.reason === "sentence_too_long" ? asArticles() : Promise.reject(error)));
  const verdict = await (unitFor(request) === "article" ? asArticles() : asSentences());
  offerChoices();
  return () => {
    const pair = { verdict, names, texts: { a: request.a, b: request.b }, minGrade: request.minGrade };
    drawPair(byId("pair"), pair, { beside: heatMapCard(verdict.matrix, unitOf(verdict)) });
    const words = (selector) => byId("pair").querySelector(selector).textContent;
    return `${words(".answer")}. Score: ${words(".probability strong")}.`;
  };
}

async function compareFolder(request, signal, tell) {
  if (!request.folder) throw new Problem("Choose a folder, or drop one on the page.");
  const report = await examineFolder(request.folder, optionsOf(request), await loadInfo(signal), signal, tell);
  return () => {
    drawReport(byId("report"), report, button("outlined", () => saveReport(report).catch(showProblem), "Save report"));
    return byId("report").querySelector(".outcome").textContent;
  };
}

/** Only articles can have a template left out. */
function unitFor({ unit, a, b, template: ignored }) {
  return unit || (ignored || looksLikeArticle(a) || looksLikeArticle(b) ? "article" : "sentence");
}

/** Makes the page agree with the form. */
function refresh() {
  const [request, earlier] = [readForm(), shown[mode()]];
  document.querySelector("main").dataset.mode = mode();
  form.classList.toggle("articles", mode() === "pair" && unitFor(request) === "article");
  byId("template-use").textContent = request.template && (request.unit === "sentence" ? "(not used for sentences)" : "(in use)");
  byId("result").hidden = !earlier;
  // The choice of model appears only when the service has told of its models.
  const isSame = (name) => request[name] === earlier[name] || (name === "model" && !earlier.model);
  byId("stale").hidden = !earlier || Object.keys(request).every(isSame);
}

function withdrawResult() {
  shown[mode()] = null;
  byId("status").textContent = "";
  refresh();
}

function onRefusedFile({ field }) {
  running?.abort();
  withdrawResult();
  if (field === "key") blame(field);
}

function showProblem({ message, field }) {
  Object.assign(byId("error"), { textContent: message, hidden: false });
  if (field) blame(field);
  byId("error").scrollIntoView({ block: "nearest" });
}

function blame(field) {
  if (field === "key") byId("key-field").hidden = false;
  if (field === "template") byId("template-field").open = true;
  fields[field].ariaInvalid = true;
  fields[field].focus({ preventScroll: true });
}

function clearProblem() {
  byId("error").hidden = true;
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

function offerChoices() {
  // Any other problem is told when a comparison meets it.
  loadInfo().catch((problem) => problem.field === "key" && (byId("key-field").hidden = false));
}

function chooseFolder(chosen) {
  running?.abort();
  clearProblem();
  folder = folderOf(chosen);
  fields.mode.value = "folder";
  byId("chosen").textContent = `${counted(folder.files.length, "file")}${folder.isNamed ? ` in ${folder.title}` : " chosen"}`;
  withdrawResult();
  form.querySelector(".primary").focus();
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

form.addEventListener("input", ({ target: { name } }) => {
  if (name === "mode") running?.abort();
  clearProblem();
  refresh();
  if (["unit", "strict", "model", "language"].includes(name) && mode() === "pair" && shown.pair) submit({ reveal: false });
});
fields.key.addEventListener("change", offerChoices);

for (const picker of byId("folder-zone").querySelectorAll("input")) {
  picker.previousElementSibling.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    chooseFolder([...picker.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    picker.value = "";
  });
}
takeDrops(boxes, () => mode() === "folder", chooseFolder);

const showExample = keepDrafts(boxes);
for (const { name, texts } of EXAMPLES) {
  const tryExample = () => {
    showExample(texts);
    submit({ reveal: true });
  };
  byId("examples").append(Object.assign(button("chip", tryExample, name), { lang: languageOf(name) }));
}
byId("template-field").open = Boolean(template.text);
if (/Mac|iPad/.test(navigator.userAgent)) form.querySelector("kbd").textContent = "⌘";
refresh();
offerChoices();
