"""One spelling for the many ways in which a text can be typed and saved."""

import unicodedata
from functools import lru_cache

import regex

from paraphrase.text import simplified
from paraphrase.text.offsets import NormalText
from paraphrase.text.repair import in_one_script, with_whole_words, without_markup

# The inside of a character class: what shows as a gap, or not at all.
BLANK = r"\s\p{Default_Ignorable_Code_Point}\p{Cc}\u2800\ufff9-\ufffc"
MAX_MARKS = 30  # on one letter: the limit of Unicode's stream-safe format
_LONGEST_REMEMBERED = 1000

# Tag characters are invisible, yet after a black flag they say which flag it is.
_GAP = regex.compile(
    rf"\U0001f3f4[\U000e0020-\U000e007f]{{1,8}}(*SKIP)(*FAIL)|(?! [^{BLANK}])[{BLANK}]+|^ ", regex.V1
)
_LINE_END = regex.compile(r"\r\r?\n|[\n\r\v\f\x85\u2028]")
_SPACE = regex.compile(r"[\s\u2800]")
_JOINED_EMOJI = regex.compile(
    r"(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\ufe0f?\u200d\p{Extended_Pictographic}"
)
_COMPOSABLE = regex.compile(
    rf"(?s).[\p{{M}}\u1160-\u11ff]{{1,{MAX_MARKS}}}|\p{{NFC_Quick_Check=No}}",
)
_STRESSED_VOWEL = regex.compile(r"[аеиоуыэюяАЕИОУЫЭЮЯ][\u0300\u0301]+")
# Unlike NFKC, this leaves powers, fractions, circled figures and emoji alone: 10² is not 102.
_VARIANT = regex.compile(
    r"[[\p{dt=Wide}\p{dt=Narrow}\p{dt=Small}\p{dt=Vertical}\p{dt=Square}"
    r"\u2024-\u2026\u2047\u2048℃℉\u2e80-\u2fd5\ufb00-\ufb06\U0001d400-\U0001d7ff]"
    r"--[\p{Extended_Pictographic}￣]]",
    regex.V1,
)
_LOOKALIKES = {
    '"': "“”„‟«»「」『』〝〞〟″",
    "'": "‘’‚‛‹›ʼ′´",
    "-": "‐‑‒−",
    "·": "‧・",
    "е": "ёѐ",
    "Е": "ЁЀ",
}
_PLAIN = {variant: plain for plain, variants in _LOOKALIKES.items() for variant in variants}
_LOOKALIKE = regex.compile(f"[{''.join(_PLAIN)}]")


def _close_gap(match: regex.Match) -> str:
    text, gap = match.string, match[0]
    if match.start() == 0 or match.end() == len(text):
        return ""
    if not _SPACE.search(gap):
        return "\u200d" if _JOINED_EMOJI.match(text, match.start()) else ""
    first = _LINE_END.search(gap)
    if "\u2029" in gap or (first and _LINE_END.search(gap, first.end())):
        return "\n\n"
    return "\n" if first else " "


def _narrow(match: regex.Match) -> str:
    return unicodedata.normalize("NFKC", match[0]).strip() or match[0]


def normalise(text: str) -> NormalText:
    """Mend damage, and fold what does not change meaning. A gap becomes a space or one or two line ends."""
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _normalised(text)


def _normalised(text: str) -> NormalText:
    return with_whole_words(_fold(without_markup(NormalText(text))))


# A pair is read twice in a row: once for its frames, and once for its words.
_remembered = lru_cache(maxsize=8)(_normalised)


def _fold(normal: NormalText) -> NormalText:
    text = normal.text
    if not (text.isprintable() and text.isascii()) or "  " in text or text != text.strip():
        normal = normal.rewrite(_GAP, _close_gap)
    if normal.text.isascii():
        return normal
    normal = _compose(_compose(normal).rewrite(_VARIANT, _narrow))
    normal = normal.rewrite(_LOOKALIKE, lambda match: _PLAIN[match[0]])
    normal = normal.rewrite(_STRESSED_VOWEL, lambda match: match[0][0])
    return normal.respell(in_one_script(simplified.fold(normal.text)))


def _compose(normal: NormalText) -> NormalText:
    if unicodedata.is_normalized("NFC", normal.text):
        return normal
    return normal.rewrite(_COMPOSABLE, lambda match: unicodedata.normalize("NFC", match[0]))
