// Keeps what was typed, through a reload and under an example, until the tab is closed.

import { byId } from "../report/dom.js";
import { EXAMPLES } from "./examples.js";

const STORED_AS = "paraphrase-drafts";

/** Gives a function that shows an example in the first two boxes. */
export function keepDrafts(boxes) {
  const pair = boxes.slice(0, 2);
  const { texts = [], setAside = [] } = stored();
  const fill = (shown) => shown.forEach((text, index) => (boxes[index].text = text));
  const isOwn = (text) => text.trim() && !EXAMPLES.some((example) => example.texts.includes(text));
  const ownTexts = () => (pair.some(({ text }) => isOwn(text)) ? [pair.map(({ text }) => text)] : []);

  function store() {
    byId("set-aside").hidden = !setAside.length;
    try {
      sessionStorage.setItem(STORED_AS, JSON.stringify({ texts: boxes.map(({ text }) => text), setAside }));
    } catch {
      // Storage is full or forbidden, and the page works without it.
    }
  }

  fill(texts);
  store();
  for (const { area } of boxes) area.addEventListener("input", store);
  byId("set-aside").querySelector("button").addEventListener("click", () => {
    const earlier = setAside.pop();
    setAside.unshift(...ownTexts());
    fill(earlier);
    pair[0].area.focus();
  });
  return (example) => {
    setAside.push(...ownTexts());
    fill(example);
  };
}

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED_AS)) ?? {};
  } catch {
    return {};
  }
}
