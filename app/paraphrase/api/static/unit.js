// Whether two texts are best compared as sentences or as articles.

// A message of a few sentences turns on single words, which the sentence model weighs best.
const LEAST_SENTENCES = 5;
// Shorter pieces are greetings, signatures, or the splitter's mistakes after "Prof."
const LEAST_SENTENCE_SIZE = 25;
const SAMPLE_CHARS = 5000;

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

/** A Chinese character says about as much as three letters. */
const sizeOf = (text) => text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hangul}]/gu)?.length ?? 0);

export function looksLikeArticle(text) {
  // A line that was wrapped is no sentence.
  const unwrapped = text.slice(0, SAMPLE_CHARS).replace(/(?<!\n)\n(?!\n)/g, " ");
  const pieces = [...sentences.segment(unwrapped)];
  return pieces.filter(({ segment }) => sizeOf(segment.trim()) >= LEAST_SENTENCE_SIZE).length >= LEAST_SENTENCES;
}
