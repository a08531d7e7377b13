// A text box, and the file that is opened or dropped into it.

import { counted, languageOf } from "../report/dom.js";
import { loadInfo } from "./info.js";
import { Problem, readDocument } from "./service.js";
import { isCancelled, waitFor } from "./waiting.js";

const ENCODINGS = {
  "": "Choose an encoding",
  cp1252: "Western (Windows)",
  "mac-roman": "Western (Mac)",
  cp1250: "Central European",
  cp1251: "Cyrillic (Windows)",
  "koi8-r": "Cyrillic (KOI8-R)",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  gb18030: "Chinese (GBK)",
  big5hkscs: "Chinese (Big5)",
  cp932: "Japanese (Shift JIS)",
  cp949: "Korean",
};
const HAS_ENCODING = /\.(txt|text|md|csv|x?html?)$|^[^.]*$/i;

export class Box {
  /** Of the file that the text came from, until the text is edited. */
  fileName = null;
  /** Settles when the last file is read: false if it was refused or cancelled. */
  opening = null;
  #file;
  #controller;

  /** `onRefusal(problem)` is for what a refusal means beyond this box. */
  constructor(root, onRefusal) {
    this.root = root;
    this.onRefusal = onRefusal;
    this.area = root.querySelector("textarea");
    this.source = root.querySelector(".source");
    this.notice = root.querySelector(".notice");
    this.encoding = root.querySelector("select");
    this.encoding.append(...Object.entries(ENCODINGS).map(([value, name]) => new Option(name, value)));
    this.encoding.addEventListener("change", () => this.open(this.#file, this.encoding.value));

    const picker = root.querySelector("[type=file]");
    root.querySelector("button").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = "";
    });
    this.area.addEventListener("input", () => {
      // A file that came late would overwrite what was typed meanwhile.
      this.#controller?.abort();
      this.fileName = null;
      this.notice.hidden = this.encoding.hidden = true;
      this.#describe();
    });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  open(file, encoding = "") {
    this.#controller?.abort();
    this.#controller = new AbortController();
    [this.#file, this.encoding.value] = [file, encoding];
    const opening = this.#read(file, encoding).finally(() => this.opening === opening && (this.opening = null));
    this.opening = opening;
  }

  async #read(file, encoding) {
    try {
      const { text, warnings } = await waitFor(`Reading ${file.name}…`, this.#controller, (signal) => fetchText(file, encoding, signal));
      this.text = text;
      this.area.scrollTop = 0;
      this.fileName = file.name;
      this.#describe();
      this.#say(warnings.map((each) => each.message).join(" "), "notice");
      this.encoding.hidden = !encoding && !warnings.some((each) => each.code === "guessed_encoding");
      return true;
    } catch (problem) {
      if (isCancelled(problem)) return false;
      if (!(problem instanceof Problem)) throw problem;
      const isOwnFault = problem.code === "unreadable_document";
      const kept = this.text ? " The box still has its earlier text." : "";
      this.#say(`${isOwnFault ? "" : `${file.name} was not read. `}${problem.message}${kept}`, "notice error");
      this.encoding.hidden = !(problem.status === 422 && file.size && HAS_ENCODING.test(file.name));
      this.onRefusal(problem);
      return false;
    }
  }

  #say(textContent, className) {
    Object.assign(this.notice, { textContent, className, hidden: !textContent });
  }

  #describe() {
    const length = Array.from(this.text).length;
    this.source.textContent = [this.fileName, length && counted(length, "character")].filter(Boolean).join(", ");
    this.area.lang = languageOf(this.text);
  }
}

async function fetchText(file, encoding, signal) {
  const { limits } = await loadInfo(signal);
  const read = await readDocument(file, file.name, limits, signal, encoding);
  // A book would make the browser stall in the box, only to be refused.
  const [length, limit] = [Array.from(read.text).length, limits.max_article_chars];
  if (length <= limit) return read;
  const cause = `has ${counted(length, "character")}, and an article may have ${limit.toLocaleString("en")}`;
  throw new Problem(`${file.name} ${cause}. Compare it in parts.`, { code: "unreadable_document" });
}
