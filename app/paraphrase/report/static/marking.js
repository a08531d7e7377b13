// Marks spans in a text. Spans count code points, and may overlap.

import { element, filled } from "./dom.js";

/**
 * Cuts `text` at the ends of every span, and fills `parent` with the pieces.
 * Returns the elements that make up each span; a span that is null has none.
 */
export function markSpans(parent, text, spans) {
  const characters = Array.from(text);
  const ends = spans.flatMap((span) => (span ? [span.start, span.end] : []));
  const cuts = [...new Set([0, characters.length, ...ends])].sort((first, second) => first - second);
  const placeOf = new Map(cuts.map((cut, place) => [cut, place]));
  const pieces = cuts.slice(1).map((end, place) => characters.slice(cuts[place], end).join(""));

  const marks = spans.map((span) => {
    if (!span) return [];
    const [first, last] = [placeOf.get(span.start), placeOf.get(span.end)];
    for (let place = first; place < last; place++) {
      if (typeof pieces[place] === "string") pieces[place] = element("mark", "", pieces[place]);
    }
    return pieces.slice(first, last);
  });
  filled(parent, pieces);
  return marks;
}
