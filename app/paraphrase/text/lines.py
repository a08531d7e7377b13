"""Which line ends close a headline, a list item or a paragraph, and which only wrap a sentence."""

from collections.abc import Iterator
from itertools import pairwise

import regex

_LINE = regex.compile(r"[^\n]+")
_BULLET = regex.compile(
    r"[•●○■□▪◦‣►▶※◆★①-⑳]|(?:[-*+–—]|#{1,6}|\(?\d{1,2}[.)]|\(?[a-zа-я]\)) |[\d一二三四五六七八九十]{1,2}、"
)
_FINISHED = regex.compile(r"""(?r)[.?!。:]["')\]]*$""")
_HAN = regex.compile(r"\p{Han}")
_FIRST_WORD = regex.compile(r"[^\s\p{Han}]*")
_PUNCTUATION = regex.compile(r"[,.?!;。、]")

_NARROWEST_WRAP = 20
_WIDEST_WRAP = 200
_FULL_SHARE = 0.8


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_HAN.findall(line))


def _fills(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    return _width(line) + 1 + len(_FIRST_WORD.match(following)[0]) >= _FULL_SHARE * width


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which the text is hard-wrapped, if it is."""
    widths = sorted(map(_width, lines))
    width = widths[len(widths) * 9 // 10]
    if not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return None
    unfinished = [(line, following) for line, following in pairwise(lines) if not _FINISHED.search(line)]
    wrapped = sum(
        _fills(line, following, width)
        and bool(following[0].islower() or (_HAN.search(line) and _PUNCTUATION.search(line + following)))
        for line, following in unfinished
    )
    return width if wrapped >= max(1, 0.3 * len(unfinished)) else None


def _continues(line: str, following: str, width: int | None) -> bool:
    if _BULLET.match(following) and not (
        width and following[0] in "-–—" and not _BULLET.match(line) and not _FINISHED.search(line)
    ):
        return False
    if line.endswith((",", "、")) or following[0] in ",.;)。、":
        return True
    return _fills(line, following, width) if width else False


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
