// The picture of who overlaps with whom: a list of names for each knot of texts, and an arc for each pair.

import { drawn, element, filled, percent, quotation, SIDES } from "./dom.js";

/** `pairs` are ranked, and `linkTo` makes an element lead to one of them. */
export function overlapPicture(pairs, linkTo) {
  return filled(element("div", "knots"), knotsOf(pairs).map((knot) => knotFigure(knot, linkTo)));
}

/** The pairs of each connected set of texts, in the order of their best pairs. */
function knotsOf(pairs) {
  const parents = new Map();
  const rootOf = (key) => {
    while (parents.has(key)) key = parents.get(key);
    return key;
  };
  for (const { keys } of pairs) {
    const [a, b] = [rootOf(keys.a), rootOf(keys.b)];
    if (a !== b) parents.set(b, a);
  }
  return [...Map.groupBy(pairs, ({ keys }) => rootOf(keys.a)).values()];
}

function knotFigure(pairs, linkTo) {
  const members = new Map();
  for (const { keys, names, texts, verdict } of pairs) {
    for (const side of SIDES) {
      if (!members.has(keys[side])) members.set(keys[side], { row: members.size, name: names[side], text: texts[side] });
      const member = members.get(keys[side]);
      member.share = verdict.coverage && Math.max(member.share ?? 0, verdict.coverage[side]);
    }
  }
  // One unit is one row, so the arcs fit rows of any height, on paper too.
  const arcs = drawn("svg", { viewBox: `0 0 1 ${members.size}`, preserveAspectRatio: "none" });
  filled(arcs, pairs.toReversed().map((pair) => linkTo(pair, arc(pair, members))));
  return element("figure", "knot", arcs, filled(element("ul"), [...members.values()].map(memberRow)));
}

function arc({ keys, names, verdict, finding, rank }, members) {
  const [from, to] = SIDES.map((side) => members.get(keys[side]).row + 0.5);
  const bend = 1 - 1.2 * (Math.abs(to - from) / members.size) ** 0.7;
  const share = verdict.coverage ? Math.max(verdict.coverage.a, verdict.coverage.b) : 0.3;
  const path = drawn("path", { d: `M1,${from} C${bend},${from} ${bend},${to} 1,${to}`, "stroke-width": 1.5 + 4.5 * share });
  return drawn("a", { class: finding }, drawn("title", {}, `Pair ${rank}: ${names.a} and ${names.b}`), path);
}

function memberRow({ name, text, share }) {
  if (share === undefined) return element("li", "", quotation("name", text), quotation("quiet", name));
  return element("li", "", quotation("name", name), element("span", "quiet", percent(share)));
}
