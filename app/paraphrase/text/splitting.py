"""An article as passages: its sentences, with the over-long ones divided."""

from collections.abc import Iterator

import regex

from paraphrase.options import Language
from paraphrase.text.breaking import sentence_spans
from paraphrase.text.dividing import MAX_SIZE, divide
from paraphrase.text.languages import BUILT_IN, profile_of
from paraphrase.text.lines import split_blocks

# Comparing articles costs the product of their passage counts, so a flood of tiny lines is joined up.
MAX_PASSAGES = 6000

_STOP = regex.compile(r"""[.?!。]++["')\]》】]*+""")
_WORD_BEFORE = regex.compile(r"(?r)[\p{L}\d]+(?:['-]\p{L}+|\.\p{L}{1,2})*\Z")
_WORD_AFTER = regex.compile(r"""\s+(?:[-–—]\s?)?["'(\[]*(\w+|\S)(\.?)""")
_HAN = regex.compile(r"\p{Han}")
_CHINESE_STOP = regex.compile(r"。|(?<=\p{Han}\p{P}?\s?)|[?!]++\p{P}?\p{Han}")
_INITIALS = regex.compile(r"\p{L}(?:\.\p{L})*")
_PLAIN_WORD = regex.compile(r"(?!approx|просп|франц)\p{Ll}{5,}")  # too long to be an abbreviation
_ITEM_NUMBER = regex.compile(r"\s*\d{1,2}")
_CONTEXT = 24  # characters that the rules look at on each side of a stop

_STOPS = [profile_of(language).stops for language in BUILT_IN]
_TITLES = {word for stops in _STOPS for word in stops.titles}
_ABBREVIATIONS = {word for stops in _STOPS for word in stops.abbreviations}
_BEFORE_FIGURES = {word for stops in _STOPS for word in stops.before_figures}
_OPENERS = {word for stops in _STOPS for word in stops.openers}


def _chinese_end(block: str, stop: regex.Match, is_quoting: bool) -> int | None:
    """Chinese leaves no space after a stop, so a quote there may as well open the next sentence."""
    following = block[stop.end() : stop.end() + 2].strip()[:1]
    if following in (",", "、") or (stop[0][0] != "。" and stop[0][-1] in "》】)"):
        return None
    if stop[0][0] == ".":
        is_between_han = stop.start() and _HAN.match(block, stop.start() - 1) and _HAN.match(following)
        return stop.end() if stop[0] == "." and is_between_han else None
    if '"' in stop[0] and not is_quoting and following:
        return block.index('"', stop.start())
    return int(stop.end())


def _ends_sentence(block: str, start: int, stop: regex.Match, has_capitals: bool) -> bool:
    after = _WORD_AFTER.match(block, stop.end(), stop.end() + _CONTEXT)
    if not after or after[1] in ",;:).":
        return False
    before = _WORD_BEFORE.search(block, max(start, stop.start() - _CONTEXT), stop.start())
    if has_capitals and after[1].islower():
        return stop[0] in (".", "?") and bool(before and _PLAIN_WORD.fullmatch(before[0]))
    if stop[0] != "." or not before:
        return True
    word = before[0].lower()
    if word in _TITLES or _ITEM_NUMBER.fullmatch(block, start, stop.start()):
        return False
    if word in _BEFORE_FIGURES:
        return not after[1].isdecimal()
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        is_initial = len(after[1]) == 1 and after[2]
        return has_capitals and after[1].lower() in _OPENERS and not is_initial
    return True


def _sentences(block: str) -> Iterator[tuple[int, int]]:
    has_capitals = not block.islower()
    start = counted = n_quotes = 0
    for stop in _STOP.finditer(block):
        n_quotes += block.count('"', counted, stop.start())
        counted = stop.start()
        if _CHINESE_STOP.match(block, stop.start()):
            end = _chinese_end(block, stop, is_quoting=n_quotes % 2 == 1)
        else:
            end = stop.end() if _ends_sentence(block, start, stop, has_capitals) else None
        if end is not None:
            yield start, end
            start = end
    yield start, len(block)


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def _join_short(spans: list[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    joined = spans[:1]
    for start, end in spans[1:]:
        if end - joined[-1][0] <= length:
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined


def split_passages(text: str, language: Language = BUILT_IN[0]) -> list[tuple[int, int]]:
    """Spans of normalised text, in order, that leave out nothing but spaces."""
    spans = []
    for block_start, block_end in split_blocks(text):
        block = text[block_start:block_end]
        for start, end in _sentences(block) if language in BUILT_IN else sentence_spans(block, language):
            start, end = _trim(text, block_start + start, block_start + end)
            if start < end:
                parts = divide(text[start:end], language)
                spans += [_trim(text, start + first, start + last) for first, last in parts]
    if len(spans) > MAX_PASSAGES:
        return _join_short(spans, min(MAX_SIZE, 2 * len(text) // MAX_PASSAGES + 1))
    return spans
