// What the service offers, and the choices in the form that follow from it.

import { byId, languageName } from "../report/dom.js";
import { fetchInfo } from "./service.js";

const MODEL_NAMES = { wurae: "wurae (fastest)", hybrid: "hybrid (balanced)", deep: "deep (most accurate, slow)" };
const MOST_LANGUAGES_NAMED = 4;

let info = null;

/** Asks until it has an answer, since that may take a key. */
export async function loadInfo(signal) {
  if (info) return info;
  const reply = await fetchInfo(signal);
  if (!info) offer((info = reply));
  return info;
}

function offer({ models, default_model, languages, version }) {
  byId("model").replaceChildren(...models.map((name) => new Option(MODEL_NAMES[name] ?? name, name)));
  byId("model").value = default_model;
  byId("model-field").hidden = models.length < 2;

  const choices = languages.map((code) => new Option(languageName(code), code));
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices.map(({ text }) => text));
  byId("languages").textContent = languages.length > MOST_LANGUAGES_NAMED ? `${languages.length} languages` : names;
  byId("language").replaceChildren(new Option("as detected", ""), ...choices.sort((x, y) => x.text.localeCompare(y.text)));
  byId("language-field").hidden = false;
  byId("version").textContent = `Version ${version}.`;
}
