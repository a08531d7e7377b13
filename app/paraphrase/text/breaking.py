"""Words and sentences by ICU, for languages that have no rules of their own here."""

from collections.abc import Iterator

import regex

from paraphrase.options import Language

# The inside of a character class: scripts that put no space between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

# An initial or a short form, or an ordinal as in "am 3. Oktober".
_UNFINISHED = regex.compile(r"(?r)(?<![\p{L}\p{M}\d.,:])(?:\p{LC}|\p{Lu}\p{Ll}|\d{1,2})\. *$")


def segment(run: str, language: Language) -> list[str]:
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, language))


def sentence_spans(block: str, language: Language) -> Iterator[tuple[int, int]]:
    from icu4py.breakers import SentenceBreaker

    start = end = 0
    # `ss` adds the language's abbreviations. Lengths are summed, since ICU's offsets count in UTF-16.
    for piece in SentenceBreaker(block.replace("\n", " "), f"{language}@ss=standard"):
        end += len(piece)
        if end == len(block) or not _UNFINISHED.search(piece[-8:]):
            yield start, end
            start = end
