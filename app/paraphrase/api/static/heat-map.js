// The similarity matrix as a heat map, read by pointer or by arrow keys.

import { byId, element, quotation } from "./dom.js";

// With more rows or columns than this, the cells are too small to label.
const MOST_LABELS = 24;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HELP = {
  sentence: "The words of the first text (rows) against those of the second (columns).",
  article: "The sentences of the first text (rows) against those of the second (columns).",
};

const grid = byId("heat-map");
let matrix = null;
let cells = [];
let place = [0, 0];

export function showHeatMap(shown, unit) {
  matrix = shown;
  const isLabelled = Math.max(matrix.a.length, matrix.b.length) <= MOST_LABELS;
  const label = (kind, text) => element("span", kind, isLabelled ? quotation("", text) : "");
  const columnText = (span, index) => (unit === "article" ? `${index + 1}` : span.text);

  cells = matrix.similarities.map((values, row) => values.map((value, column) => cell(value, row, column)));
  grid.className = isLabelled ? `labelled ${unit}` : unit;
  grid.style.setProperty("--columns", matrix.b.length);
  grid.style.setProperty("--longer-side", Math.max(matrix.a.length, matrix.b.length));
  grid.replaceChildren(
    element("span"),
    ...matrix.b.map((span, index) => label("column", columnText(span, index))),
    ...matrix.a.flatMap((span, row) => [label("row", span.text), ...cells[row]]),
  );
  byId("matrix-help").textContent = `${HELP[unit]} Point at a cell, or use the arrow keys.`;
  place = [0, 0];
  read(...strongest());
}

function cell(value, row, column) {
  const made = element("span", "cell");
  // The curve keeps faint likeness from hazing a large matrix.
  made.style.setProperty("--heat", `${(100 * Math.max(0, value) ** 1.5).toFixed(1)}%`);
  Object.assign(made.dataset, { row, column });
  return made;
}

/** The best match of the first row, so that reading starts at the top. */
function strongest() {
  const [values] = matrix.similarities;
  return [0, values.indexOf(Math.max(...values))];
}

function read(row, column) {
  if (!cells[row]?.[column]) return;
  cells[place[0]][place[1]].classList.remove("current");
  place = [row, column];
  cells[row][column].classList.add("current");
  byId("readout").replaceChildren(
    element("strong", "", element("span", "unseen", "Similarity "), matrix.similarities[row][column].toFixed(2)),
    quotation("", matrix.a[row].text),
    quotation("", matrix.b[column].text),
  );
}

grid.addEventListener("pointerover", ({ target: { dataset } }) => read(Number(dataset.row), Number(dataset.column)));
grid.addEventListener("keydown", (event) => {
  const move = MOVES[event.key];
  if (!move || event.altKey || event.metaKey) return;
  event.preventDefault();
  read(place[0] + move[0], place[1] + move[1]);
  cells[place[0]][place[1]].scrollIntoView({ block: "nearest", inline: "nearest" });
});
