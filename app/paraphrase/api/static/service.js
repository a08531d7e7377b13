// Calls to the service, and its refusals in plain words.

import { SIDE_NAMES, SIDES } from "./dom.js";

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

/** `message` is for the reader; `field` names the form field at fault, if there is one. */
export class Problem extends Error {
  constructor(message, { code, field, reason } = {}) {
    super(message);
    Object.assign(this, { code, field, reason });
  }
}

export const fetchInfo = (key) => call("info", key);

export function compare(unit, body, key, signal) {
  return call(`paraphrase/${unit}`, key, { method: "POST", body: JSON.stringify(body), signal });
}

export const inPlainWords = (message) => message.replace(/^text_([ab])/, (_, side) => `The ${SIDE_NAMES[side]} text`);

async function call(path, key, request = {}) {
  const headers = { "Content-Type": "application/json" };
  // A header holds bytes, and the service reads a key as UTF-8.
  if (key) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
  const response = await fetch(path, { ...request, headers }).catch(() => null);
  if (!response) throw new Problem(UNREACHABLE);
  // A proxy in front may answer with a page of its own.
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw explain(response, reply ?? {}, key);
}

function explain({ status, headers }, { code, detail, field, reason, cause }, key) {
  if (status === 401) {
    return new Problem(key ? BY_STATUS[401] : "This service needs a key. Enter yours and compare again.", { field: "key" });
  }
  if (status === 422 && detail) {
    const side = SIDES.find((each) => field === `text_${each}`);
    if (!side) return new Problem(detail, { code, reason });
    const words = [`The ${SIDE_NAMES[side]} text`, BY_CODE[code] ?? cause, BY_REASON[reason]];
    return new Problem(words.filter(Boolean).join(" "), { code, field, reason });
  }
  const id = headers.get("X-Request-ID");
  const advice = id ? ` If it fails again, report request ${id}.` : "";
  return new Problem(BY_STATUS[status] ?? `The service failed on this request. Try again.${advice}`);
}
