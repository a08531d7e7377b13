"""Which line ends close a headline, a list item or a paragraph, and which only wrap a sentence."""

from collections.abc import Iterator
from itertools import pairwise

import regex

_LINE = regex.compile(r"[^\n]+")
_BULLET = regex.compile(
    r"[•●○■□▪◦‣►▶※◆★①-⑳]|(?:[-*+–—]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-zа-я]\)) |[\d一二三四五六七八九十]{1,2}、"
)
_FINISHED = regex.compile(r"""(?r)[.?!。:।؟۔։။]["')\]]*$""")
_HAN = regex.compile(r"\p{Han}")
_CASELESS = regex.compile(r"[\p{Lo}--\p{Han}]", regex.V1)
_FIRST_WORD = regex.compile(r"[^\s\p{Han}]*")
_PUNCTUATION = regex.compile(r"[,.?!;。、]")
_INNER_STOP = regex.compile(r"[\p{Ll}\d]{3}[.?!] \p{Lu}")
_LEFT_HANGING = regex.compile(r"(?r)(?:[,、]|\b(?:the|an?|of|and|or|и|в|на))$")

_NARROWEST_WRAP = 20
_WIDEST_WRAP = 200
_FULL_SHARE = 0.85
_WRAPPED_SHARE = 0.3


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_HAN.findall(line))


def _fills(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    next_word = _FIRST_WORD.match(following)[0]
    # Chinese is wrapped by characters as often as by columns, and then a line with digits looks short.
    room = 2 * len(line) if _HAN.search(line) else len(line)
    return bool(room + 1 + len(next_word) >= _FULL_SHARE * width)


def _looks_wrapped(line: str, following: str) -> bool:
    if _HAN.search(line):
        return bool(_PUNCTUATION.search(line + following))
    if _CASELESS.match(following):
        return bool(_CASELESS.search(line))
    return following[0].islower() or bool(_INNER_STOP.search(f"{line} {following}"))


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text is hard-wrapped, if it is."""
    widths = sorted(map(_width, lines))
    width = widths[len(widths) * 9 // 10]
    if not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return None
    unfinished = [(line, following) for line, following in pairwise(lines) if not _FINISHED.search(line)]
    wrapped = sum(_fills(*pair, width) and _looks_wrapped(*pair) for pair in unfinished)
    return width if wrapped >= max(1, _WRAPPED_SHARE * len(unfinished)) else None


def _continues(line: str, following: str, width: int | None) -> bool:
    is_full = width is not None and _fills(line, following, width)
    is_finished = _FINISHED.search(line)
    if _BULLET.match(following):  # or a dash or a figure that wrapping has put first
        return is_full and not is_finished and not _BULLET.match(line) and following[0] in "-–—0123456789"
    if is_full or following[0] in ",.;)。、" or _LEFT_HANGING.search(line):
        return True
    return not is_finished and following[0].islower() and not line.islower() and "." in following


def split_blocks(text: str) -> Iterator[tuple[int, int]]:
    """The spans of normalised text that no sentence runs out of."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    width = _wrap_width([line[0] for line in lines])
    start = 0
    for line, following in pairwise(lines):
        is_paragraph_end = following.start() - line.end() > 1 and not following[0][0].islower()
        if is_paragraph_end or not _continues(line[0], following[0], width):
            yield start, line.end()
            start = following.start()
    yield start, len(text)
