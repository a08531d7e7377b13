// The ribbons that join each match across the gap between the two texts.

import { drawn, filled } from "./dom.js";

export function drawRibbons(svg, links, lit, { isSideBySide }) {
  const frame = svg.getBoundingClientRect();
  const [from, to] = isSideBySide ? ["top", "bottom"] : ["left", "right"];
  const [gap, length] = isSideBySide ? [frame.width, frame.height] : [frame.height, frame.width];
  const point = (across, along) => (isSideBySide ? `${across},${along}` : `${along},${across}`);
  const curve = (start, end, edge) => `C${point(gap / 2, start)} ${point(gap / 2, end)} ${point(edge, end)}`;
  const extent = (marks) => [
    marks[0].getBoundingClientRect()[from] - frame[from],
    marks.at(-1).getBoundingClientRect()[to] - frame[from],
  ];
  const isInView = ([start, end]) => end > 0 && start < length;

  const paths = (gap ? links : []).flatMap((link) => {
    const [a, b] = [extent(link.a), extent(link.b)];
    if (!isInView(a) && !isInView(b)) return [];
    const d = `M${point(0, a[0])} ${curve(a[0], b[0], gap)} L${point(gap, b[1])} ${curve(b[1], a[1], 0)}Z`;
    return [drawn("path", { class: link === lit ? `${link.colour} lit` : link.colour, d })];
  });
  filled(svg, paths);
}
