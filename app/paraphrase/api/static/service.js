// Calls to the service, and its refusals in plain words.

import { byId } from "../report/dom.js";

export const TEXT_NAMES = { text_a: "The first text", text_b: "The second text" };

const UNREACHABLE = "The service cannot be reached. Check that it is running, then try again.";
const BY_STATUS = {
  401: "That key was not accepted. Check it and try again.",
  413: "The texts are too large for this service. Compare them in parts.",
  429: "The service is busy. Try again in a few seconds.",
  502: UNREACHABLE,
  503: "The service is not ready yet. Try again in a moment.",
  504: "The service took too long to answer. Try again, or compare shorter texts.",
};
// The page's own words, where the service's speak of its options and settings.
const BY_CODE = { blank_text: "has no words to compare. Type or paste some." };
const BY_REASON = { article_too_long: "Compare it in parts." };
const LONGEST_NAME = 255;

/** `message` is for the reader; `field` names the form field at fault, if there is one. */
export class Problem extends Error {
  constructor(message, { status, code, field, reason } = {}) {
    super(message);
    Object.assign(this, { status, code, field, reason });
  }
}

export const fetchInfo = (signal) => call("info", { signal });

/** `route` is `sentence`, `article` or `mine`. */
export function compare(route, fields, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(`paraphrase/${route}`, { method: "POST", body: JSON.stringify(fields), headers, signal });
}

/** Gives {text, warnings}. The messages start with `name`. */
export async function readDocument(file, name, limits, signal, encoding) {
  const tooLarge = (limit) => {
    const message = `${name} is too large for this service${limit}. Save it without its pictures, or use the paraphrase command.`;
    return new Problem(message, { code: "unreadable_document" });
  };
  if (file.size > limits.max_body_bytes) throw tooLarge(`, which takes ${megabytes(limits.max_body_bytes)}`);
  const body = await file.arrayBuffer().catch(() => {
    throw new Problem(`${name} cannot be opened. It may have been moved or changed.`, { code: "unreadable_document" });
  });
  const query = new URLSearchParams({ name: name.slice(-LONGEST_NAME), ...(encoding && { encoding }) });
  return call(`documents/text?${query}`, { method: "POST", body, signal }).catch((problem) => {
    if (problem.status === 413) throw tooLarge("");
    if (problem.status === 500) throw new Problem(`${name}: ${problem.message}`, { code: "unreadable_document" });
    if (problem instanceof Problem) problem.message = problem.message.replace(" (--encoding)", "");
    throw problem;
  });
}

export const megabytes = (bytes) => `${(bytes / 2 ** 20).toLocaleString("en", { maximumSignificantDigits: 3 })} MB`;

async function call(path, { headers = {}, ...request }) {
  const key = byId("key").value.trim();
  // A header holds bytes, and the service reads a key as UTF-8.
  if (key) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
  const response = await fetch(path, { ...request, headers }).catch(() => null);
  // A proxy in front may answer with a page of its own.
  const reply = await response?.json().catch(() => null);
  request.signal?.throwIfAborted();
  if (!response) throw new Problem(UNREACHABLE);
  if (response.ok && reply) return reply;
  throw explain(response, reply ?? {}, key);
}

function explain({ status, headers }, { code, detail, field, reason, cause }, key) {
  if (status === 401) {
    return new Problem(key ? BY_STATUS[401] : "This service needs a key. Enter yours and try again.", { field: "key" });
  }
  if (status === 422 && /^Text \d+ of ignore$/.test(field)) {
    return new Problem(`The template ${cause}`, { status, code, field: "template" });
  }
  if (status === 422 && detail) {
    if (!TEXT_NAMES[field]) return new Problem(detail.replace(/^Option ignore/, "The template"), { status, code, reason });
    const words = [TEXT_NAMES[field], BY_CODE[code] ?? cause, BY_REASON[reason]];
    return new Problem(words.filter(Boolean).join(" "), { status, code, field, reason });
  }
  const id = headers.get("X-Request-ID");
  const advice = id ? ` If it fails again, report request ${id}.` : "";
  return new Problem(BY_STATUS[status] ?? `The service failed on this request. Try again.${advice}`, { status });
}
