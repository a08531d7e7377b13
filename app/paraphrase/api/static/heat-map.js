// The similarity matrix as a heat map, read by pointer or by arrow keys.

import { card, element, quotation } from "../report/dom.js";

// With more rows or columns than this, the cells are too small to label.
const MOST_LABELS = 24;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const HELP = {
  sentence: "The words of the first text (rows) against those of the second (columns).",
  article: "The sentences of the first text (rows) against those of the second (columns).",
};

export function heatMapCard(matrix, unit) {
  const cells = matrix.similarities.map((values, row) => values.map((value, column) => cell(value, row, column)));
  const grid = gridOf(matrix, cells, unit);
  const readout = Object.assign(element("div"), { id: "readout", ariaLive: "polite", ariaAtomic: true });
  let place = [0, 0];

  function read(row, column) {
    if (!cells[row]?.[column]) return;
    cells[place[0]][place[1]].classList.remove("current");
    place = [row, column];
    cells[row][column].classList.add("current");
    readout.replaceChildren(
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
  // The best match of the first row, so that reading starts at the top.
  read(0, matrix.similarities[0].indexOf(Math.max(...matrix.similarities[0])));

  const scale = element("span", "scale quiet", "unlike", element("span"), "alike");
  const help = element("p", "quiet", `${HELP[unit]} Point at a cell, or use the arrow keys.`);
  return card("", "Similarity matrix", [scale], help, grid, readout);
}

function gridOf(matrix, cells, unit) {
  const longerSide = Math.max(matrix.a.length, matrix.b.length);
  const isLabelled = longerSide <= MOST_LABELS;
  const label = (kind, text) => element("span", kind, isLabelled && quotation("", text));
  const grid = element(
    "div",
    isLabelled ? `labelled ${unit}` : unit,
    element("span", "row"),
    ...matrix.b.map((span, index) => label("column", unit === "article" ? `${index + 1}` : span.text)),
    ...matrix.a.flatMap((span, row) => [label("row", span.text), ...cells[row]]),
  );
  grid.style.setProperty("--columns", matrix.b.length);
  grid.style.setProperty("--longer-side", longerSide);
  const spoken = { role: "application", ariaRoleDescription: "heat map", ariaLabel: `Similarity matrix. ${HELP[unit]}` };
  return Object.assign(grid, { id: "heat-map", tabIndex: 0, ...spoken });
}

function cell(value, row, column) {
  const made = element("span", "cell");
  // The curve keeps faint likeness from hazing a large matrix.
  made.style.setProperty("--heat", `${(100 * Math.max(0, value) ** 1.5).toFixed(1)}%`);
  Object.assign(made.dataset, { row, column });
  return made;
}
