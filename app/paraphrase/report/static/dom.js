// Small helpers. Text reaches the page only as text nodes, never as markup.

export const SIDES = ["a", "b"];

export const byId = (id) => document.getElementById(id);

/** Children that are null or false are left out. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

/** Unlike spread arguments, this takes any number of children. */
export function filled(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  return parent;
}

export function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export function card(className, title, asides, ...children) {
  const head = element("div", "card-head", element("h2", "", title), ...asides);
  return element("section", `card ${className}`, head, ...children);
}

export const percent = (share) => `${Math.round(100 * share)}%`;

/** A model is never certain, so rounding must not say that it is. */
export function chance(probability) {
  if (probability > 0 && probability < 0.005) return "<1%";
  return probability >= 0.995 && probability < 1 ? ">99%" : percent(probability);
}

export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export const languageName = (code) => new Intl.DisplayNames("en", { type: "language" }).of(code);

/** For `lang`, which picks the glyphs and a screen reader's voice. */
export function languageOf(text) {
  const count = (pattern) => text.slice(0, 2000).match(pattern)?.length ?? 0;
  const scores = {
    en: count(/[a-z]/gi),
    ru: count(/\p{sc=Cyrillic}/gu),
    zh: 3 * count(/\p{sc=Han}/gu),
    ja: 12 * count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu),
    ko: 3 * count(/\p{sc=Hangul}/gu),
  };
  return Object.keys(scores).reduce((best, each) => (scores[each] > scores[best] ? each : best));
}

export function quotation(className, text) {
  const made = element("bdi", className, text);
  made.lang = languageOf(text);
  return made;
}
