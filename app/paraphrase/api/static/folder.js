// A folder of documents: from its files to the contents of a report, as `report/contents.py` describes them.

import { counted } from "../report/dom.js";
import { compare, megabytes, Problem, readDocument } from "./service.js";

// As `documents/sources.py` has them.
const READ = /\.(txt|text|md|docx?|pdf|odt|rtf|x?html?|mhtml|mht)$|(^|\/)[^./]+$/i;
const NOT_THE_USERS = /(^|\/)(\.|~\$|__MACOSX)/;
const COMMAND = "The command has no such limit: paraphrase mine FOLDER --min-grade precise --passages --output report.html";
const READ_AT_ONCE = 2;
const TRIES_WHEN_BUSY = 5;
const THRESHOLD = 0.5;

// So that another template or model needs no second upload.
const readFiles = new WeakMap();

/** Gives {title, files}, with paths that start inside the folder. */
export function folderOf(chosen) {
  const tops = new Set(chosen.map(({ path }) => path.slice(0, path.indexOf("/") + 1)));
  const top = tops.size === 1 ? [...tops][0] : "";
  const paths = new Set(chosen.map(({ path }) => path));
  const isPartOfPage = (path) => ["html", "htm"].some((end) => /_files\/[^/]*$/.test(path) && paths.has(path.replace(/_files\/[^/]*$/, `.${end}`)));
  const files = chosen
    .filter(({ path }) => !isPartOfPage(path))
    .map(({ path, file }) => ({ path: path.slice(top.length), file }))
    .filter(({ path }) => !NOT_THE_USERS.test(path))
    .sort((x, y) => x.path.localeCompare(y.path, "en", { numeric: true }));
  return { title: top.slice(0, -1) || counted(files.length, "file"), isNamed: Boolean(top), files };
}

export async function examineFolder({ title, files }, options, { limits, version }, signal, tell) {
  const count = files.filter(({ path }) => READ.test(path)).length;
  if (count > limits.max_mine_texts) {
    throw new Problem(`That is ${counted(count, "document")}, and this service takes ${limits.max_mine_texts.toLocaleString("en")}. ${COMMAND}`);
  }
  const outcomes = await readAll(files, limits, signal, tell);
  const read = outcomes.filter((each) => !each.refusal);
  const refused = outcomes.flatMap((each) => each.refusal ?? []);
  if (read.length < 2) throw new Problem(["It takes two documents that can be read.", ...refused.slice(0, 20)].join(" "));

  tell(`Comparing ${counted(read.length, "document")}…`);
  // All in one request: what they have in common shows only when they are seen together.
  const request = { ...options, unit: "article", min_grade: "precise", threshold: THRESHOLD, passages: true, explain: true };
  const findings = await compare("mine", { ...request, texts: read.map(({ text }) => text) }, signal).catch((problem) => {
    if (problem.status === 413) throw tooMuchText(limits);
    throw problem.status === 504 ? new Problem(`A proxy gave up waiting for the service. ${COMMAND}`) : problem;
  });
  const skipped = new Set(findings.skipped.map(({ index }) => index));
  const paired = new Set(findings.pairs.flatMap((pair) => [pair.index_a, pair.index_b]));
  const byKey = (keys, field) => Object.fromEntries([...keys].map((key) => [key, read[key][field]]));
  return {
    title,
    made: new Date().toISOString(),
    version,
    unit: request.unit,
    min_grade: request.min_grade,
    threshold: request.threshold,
    has_template: Boolean(options.ignore),
    search: { count: read.length - skipped.size, against_count: null, passages: request.passages, templates: findings.templates },
    names: byKey([...read.keys()].filter((key) => !skipped.has(key)), "path"),
    texts: byKey(paired, "text"),
    pairs: findings.pairs.map(({ index_a, index_b, ...verdict }) => ({ a: index_a, b: index_b, verdict })),
    refused: [...refused, ...findings.skipped.map(({ index, detail }) => `${read[index].path}: ${detail}`)],
    notes: read.flatMap(({ warnings }) => warnings.map(({ message }) => message)),
  };
}

const tooMuchText = (limits) =>
  new Problem(`The documents have more text than this service takes at once, ${megabytes(limits.max_body_bytes)}. ${COMMAND}`);

async function readAll(files, limits, signal, tell) {
  const outcomes = [];
  const queue = [...files.entries()].reverse();
  let [done, bytes] = [0, 0];
  const tellProgress = () => tell(`Reading ${done + 1} of ${files.length}…`, done, files.length);
  async function work() {
    while (queue.length) {
      const [index, { path, file }] = queue.pop();
      outcomes[index] = { path, ...(await readOne(path, file, limits, signal)) };
      done += 1;
      if (done < files.length) tellProgress();
      bytes += new Blob([outcomes[index].text ?? ""]).size;
      if (bytes > limits.max_body_bytes) throw tooMuchText(limits);
    }
  }
  tellProgress();
  await Promise.all(Array.from({ length: READ_AT_ONCE }, work)).finally(() => (queue.length = 0));
  return outcomes;
}

/** A file's own fault spoils that file alone. */
async function readOne(path, file, limits, signal, triesLeft = TRIES_WHEN_BUSY) {
  if (!file) return { refusal: `${path} cannot be opened.` };
  if (!READ.test(path)) return { refusal: `${path}: Only text, Word, PDF, ODT, RTF and web pages are read.` };
  try {
    if (!readFiles.has(file)) readFiles.set(file, await readDocument(file, path, limits, signal));
  } catch (problem) {
    if (problem.code === "unreadable_document") return { refusal: problem.message };
    if (problem.status !== 429 || !triesLeft) throw problem;
    await new Promise((resume) => setTimeout(resume, 1000));
    return readOne(path, file, limits, signal, triesLeft - 1);
  }
  const read = readFiles.get(file);
  const limit = limits.max_article_chars;
  const isTooLong = read.text.length > limit && Array.from(read.text).length > limit;
  return isTooLong ? { refusal: `${path} has over ${counted(limit, "character")}, the most that an article may have.` } : read;
}
