// Reads a text file however it was saved. Browsers decode every encoding, but recognise none.

export const ENCODINGS = {
  "windows-1252": "Windows-1252",
  "windows-1251": "Windows-1251",
  gb18030: "GBK",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
  "utf-8": "UTF-8",
};
const BYTE_ORDER_MARKS = {
  "\xef\xbb\xbf": "utf-8",
  "\xff\xfe": "utf-16le",
  "\xfe\xff": "utf-16be",
  "\x84\x31\x95\x33": "gb18030",
};
const OTHER_FORMATS = {
  "%PDF-": "a PDF",
  "PK\x03\x04": "a Word, Excel or zip file",
  "\xd0\xcf\x11\xe0": "an old Word or Excel file",
  "{\\rtf": "an RTF file",
  "\xff\xfe\0\0": "in UTF-32",
  "\0\0\xfe\xff": "in UTF-32",
};
const SAMPLE_CHARS = 20_000;
const LEAST_SCORE = 0.6;

const PLAIN = /[\t-\r -~]/g;
const TYPOGRAPHY = /[\u00a0\u00ad‘’“”„«»–—…•·°±×§©®™€£¥№½²]|\p{Emoji_Presentation}/gu;
const WESTERN_LETTERS = /(?<![À-ž])[À-ž]{1,2}(?![À-ž])/g;
const RUSSIAN_WORDS = /(?<!\p{L})(?:[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+)(?!\p{L})/gu;
const CHINESE_MARKS = /[\u3000-\u303f\uff01-\uff5e]/g;

let everydayChinese;

/** The encoding, and whether it is a guess. Throws the reason when the bytes are not plain text. */
export function recognise(bytes) {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const byStart = (table) => Object.entries(table).find(([start]) => head.startsWith(start))?.[1];
  if (byStart(OTHER_FORMATS)) throw new Error(`is ${byStart(OTHER_FORMATS)}`);
  if (byStart(BYTE_ORDER_MARKS)) return { encoding: byStart(BYTE_ORDER_MARKS), isGuess: false };
  if (isUtf8(bytes)) return { encoding: "utf-8", isGuess: false };
  const encodings = Object.keys(ENCODINGS);
  const scores = encodings.map((encoding) => score(decode(bytes, encoding).slice(0, SAMPLE_CHARS)));
  const best = Math.max(...scores);
  if (best < LEAST_SCORE) throw new Error("is not text, or is in an unknown encoding");
  return { encoding: encodings[scores.indexOf(best)], isGuess: true };
}

export function decode(bytes, encoding) {
  // Old Windows programs end a file with Ctrl-Z.
  return new TextDecoder(encoding).decode(bytes).replace(/^\ufeff+|\x1a$/g, "").replace(/\r+\n|\r/g, "\n");
}

function isUtf8(bytes) {
  try {
    // English and Russian in UTF-16 are sound UTF-8 too, but full of control characters.
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return 20 * (text.match(/[\0-\x05]/g)?.length ?? 0) <= text.length;
  } catch {
    return false;
  }
}

/** The share of the characters beyond ASCII that a text in one of our languages would have. */
function score(text) {
  const unusual = (rest) => Array.from(rest.replace(PLAIN, "").replace(TYPOGRAPHY, ""));
  everydayChinese ??= new Set(doubleBytes("gbk", 0xb0, 0xd7) + doubleBytes("big5", 0xa4, 0xc5));
  const faults = Math.min(
    unusual(text.replace(WESTERN_LETTERS, "")).length,
    unusual(text.replace(RUSSIAN_WORDS, "")).length,
    unusual(text.replace(CHINESE_MARKS, "")).filter((each) => !everydayChinese.has(each)).length,
  );
  return 1 - faults / Math.max(1, text.replace(PLAIN, "").length);
}

/** GB 2312 and Big5 each begin with the everyday characters of their script. */
function doubleBytes(encoding, firstLead, lastLead) {
  const bytes = [];
  for (let lead = firstLead; lead <= lastLead; lead++) {
    for (let trail = encoding === "big5" ? 0x40 : 0xa1; trail <= 0xfe; trail++) bytes.push(lead, trail);
  }
  return new TextDecoder(encoding).decode(Uint8Array.from(bytes)).replace(/\P{sc=Han}/gu, "");
}
