"""An article as passages: its sentences, with the over-long ones divided."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import regex

from paraphrase.text import english, russian
from paraphrase.text.lines import split_blocks

_STOP = regex.compile(r"""[.?!。]++["')\]》】]*+""")
_WORD_BEFORE = regex.compile(r"(?r)[\p{L}\d]+(?:\.\p{L}{1,2})*\Z")
_WORD_AFTER = regex.compile(r"""\s+(?:[-–—] ?)?["'(\[]*(\w+|\S)(\.?)""")
_HAN = regex.compile(r"\p{Han}")
_INITIALS = regex.compile(r"\p{L}(?:\.\p{L})*")
_CONTEXT = 24  # characters that the rules look at on each side of a stop

_TITLES = english.TITLES | russian.TITLES
_ABBREVIATIONS = english.ABBREVIATIONS | russian.ABBREVIATIONS
_OPENERS = english.FUNCTION_WORDS | russian.FUNCTION_WORDS | {"however", "meanwhile", "однако"}


def _chinese_end(block: str, start: int, stop: regex.Match) -> int | None:
    """Chinese leaves no space after a stop, so a quote there may as well open the next sentence."""
    if stop[0][0] == "." and (len(stop[0]) > 1 or not _HAN.match(block, max(0, stop.start() - 1))):
        return None
    if stop[0][0] == "." and block[stop.end() : stop.end() + 1].isascii():
        return None
    quote = block.find('"', stop.start(), stop.end())
    if quote >= 0 and block.count('"', 0, quote) % 2 == 0 and stop.end() < len(block):
        return quote
    return int(stop.end())


def _ends_sentence(block: str, start: int, stop: regex.Match, has_capitals: bool) -> bool:
    after = _WORD_AFTER.match(block, stop.end(), stop.end() + _CONTEXT)
    if not after or after[1] in ",;:)" or (has_capitals and after[1].islower()):
        return False
    before = _WORD_BEFORE.search(block, max(start, stop.start() - _CONTEXT), stop.start())
    if stop[0] != "." or not before:
        return True
    word = before[0].lower()
    if word in _TITLES or (word.isdecimal() and len(word) < 3 and before.start() == start):
        return False
    if word == "no":
        return not after[1].isdecimal()
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        is_initial = len(after[1]) == 1 and after[2]
        return has_capitals and after[1].lower() in _OPENERS and not is_initial
    return True


def _sentences(block: str) -> Iterator[tuple[int, int]]:
    has_capitals = not block.islower()
    start = 0
    for stop in _STOP.finditer(block):
        if stop[0][0] == "。" or _HAN.search(block, max(0, stop.start() - 2), stop.end() + 1):
            end = _chinese_end(block, start, stop)
        else:
            end = stop.end() if _ends_sentence(block, start, stop, has_capitals) else None
        if end is not None:
            yield start, end
            start = end
    yield start, len(block)


# Sizes are rough counts of word pieces, erring high: a Han character or a symbol is one, and so are a
# few letters or digits.
_MAX_SIZE = 120
_UNIT = regex.compile(r"(?:[A-Za-z]{1,4}|[а-яА-Я]{1,4}|\d{1,2}|\X)\s*")
_MAX_WORDS = 60


def _cut_quality(text: str, position: int) -> int:
    mark = text[max(0, position - 2) : position].rstrip()[-1:]
    is_gap = text[position - 1].isspace() or bool(_HAN.match(text, position))
    if not is_gap:
        return 0
    return 3 if mark in ";:.?!" else 2 if mark in ",、—–" else 1


def _divide(text: str) -> Iterator[tuple[int, int]]:
    """Cut into parts of like size: at a clause mark, else between words, else anywhere."""
    if len(text) <= _MAX_SIZE:
        yield 0, len(text)
        return
    units = _UNIT.findall(text)
    offsets = [0, *accumulate(map(len, units))]
    word_cost = _MAX_SIZE / _MAX_WORDS
    sizes = [0.0, *accumulate(max(1.0, len(unit.strip()) * (not unit[0].isalnum())) for unit in units)]
    words = [0.0, *accumulate(word_cost * unit[-1].isspace() for unit in units)]
    first = 0
    while True:
        last = min(bisect_right(scale, scale[first] + _MAX_SIZE) - 1 for scale in (sizes, words))
        if last == len(units):
            break
        aim = min(last, (first + len(units)) // 2)
        choices = range(first + 1 + (last - first) // 3, max(first + 1, min(last, len(units) - 8)) + 1)
        cut = max(
            choices, key=lambda unit: (_cut_quality(text, offsets[unit]), -abs(unit - aim)), default=first + 1
        )
        yield offsets[first], offsets[cut]
        first = cut
    yield offsets[first], len(text)


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def split_passages(text: str) -> Iterator[tuple[int, int]]:
    """Spans of normalised text, in order, that leave out nothing but spaces."""
    for block_start, block_end in split_blocks(text):
        for start, end in _sentences(text[block_start:block_end]):
            start, end = _trim(text, block_start + start, block_start + end)
            for part_start, part_end in _divide(text[start:end]):
                yield _trim(text, start + part_start, start + part_end)
