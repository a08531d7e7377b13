// The two text boxes, and the files that are opened or dropped into them.

import { decode, ENCODINGS, recognise } from "./decoding.js";
import { byId, counted, languageOf, SIDES } from "./dom.js";
import { Problem } from "./service.js";

// Far beyond any article, and about where a text box makes a browser stall.
const MAX_FILE_MEGABYTES = 4;

class Box {
  #bytes;
  #name = "";

  constructor(root, onProblem) {
    this.root = root;
    this.onProblem = onProblem;
    this.area = root.querySelector("textarea");
    this.source = root.querySelector(".source");
    this.encoding = root.querySelector("select");
    this.encoding.append(...Object.entries(ENCODINGS).map(([value, name]) => new Option(name, value)));
    this.encoding.addEventListener("change", () => this.#showFile());

    const picker = root.querySelector("[type=file]");
    root.querySelector("button").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      if (picker.files.length) await this.open(picker.files[0]);
      picker.value = "";
    });
    this.area.addEventListener("input", () => this.#describe());
    this.#describe();
  }

  set text(text) {
    this.area.value = text;
    this.area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async open(file) {
    try {
      if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
        throw new Problem(`${file.name} is over ${MAX_FILE_MEGABYTES} MB, too large for an article. Compare it in parts.`);
      }
      const buffer = await file.arrayBuffer().catch(() => {
        throw new Problem(`${file.name} cannot be read. If it is a folder, choose a file inside it.`);
      });
      if (!buffer.byteLength) throw new Problem(`${file.name} is empty.`);
      const bytes = new Uint8Array(buffer);
      const { encoding, isGuess } = recognise(bytes);
      [this.#bytes, this.#name, this.encoding.value] = [bytes, file.name, encoding];
      this.#showFile(isGuess);
    } catch (error) {
      const advice = "Save it as plain text in UTF-8, or paste its text.";
      this.onProblem(error instanceof Problem ? error : new Problem(`${file.name} ${error.message}. ${advice}`));
    }
  }

  /** A guessed encoding stays on show, to be corrected, until the text is edited. */
  #showFile(isGuess = true) {
    this.text = decode(this.#bytes, this.encoding.value);
    this.area.scrollTop = 0;
    this.source.textContent = `${this.#name}, ${this.source.textContent}`;
    this.encoding.hidden = !isGuess;
    if (this.area.value.includes("\ufffd")) {
      this.onProblem(new Problem(`Some characters of ${this.#name} could not be read, and show as \ufffd.`));
    }
  }

  #describe() {
    const length = Array.from(this.area.value).length;
    this.source.textContent = length ? counted(length, "character") : "";
    this.area.lang = languageOf(this.area.value);
    if (document.activeElement !== this.encoding) this.encoding.hidden = true;
  }
}

export function setUpBoxes(onProblem) {
  const boxes = SIDES.map((side) => new Box(byId(`box-${side}`), onProblem));
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const targetOf = (event) =>
    boxes.find((box) => box.root.contains(event.target)) ?? boxes.find((box) => !box.area.value) ?? boxes[0];
  const light = (target) => boxes.forEach((box) => box.root.classList.toggle("dropping", box === target));

  // The whole page takes files, or a near miss would make the browser leave it for the file.
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(targetOf(event));
  });
  document.addEventListener("dragleave", () => light(null));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(null);
    const files = [...event.dataTransfer.files];
    if (files.length > 2) return onProblem(new Problem(`That is ${files.length} files. Drop one or two.`));
    const targets = files.length === 2 ? boxes : [targetOf(event)];
    files.forEach((file, index) => targets[index].open(file));
  });
  return boxes;
}
