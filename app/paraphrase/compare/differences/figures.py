"""Numbers, units and dates that disagree."""

import math
from typing import NamedTuple

from paraphrase.compare.differences.sides import Finding, Pairing, Side
from paraphrase.text.measures import DATES, UNITS
from paraphrase.text.sentence import Number

_CALENDAR = {date.dimension for date in DATES.values()}
_LONGEST_HAN_UNIT = 3


class Figure(NamedTuple):
    value: float  # as written
    dimension: str | None
    size: float  # of its unit
    words: range

    def equals(self, other: "Figure") -> bool:
        if self.dimension and other.dimension:
            return self.dimension == other.dimension and math.isclose(
                self.value * self.size, other.value * other.size, rel_tol=1e-14
            )
        # A month may be written as a bare figure, but Tuesday is never 2.
        return self.value == other.value and (self.dimension or other.dimension) not in ("weekday", "day")


def _with_unit(side: Side, number: Number) -> Figure:
    text, words = side.sentence.text, side.words_in(number.start, number.end)
    if text.startswith("百分之", number.start):
        return Figure(number.value, *UNITS["百分之"], words)
    if side.key(words.start - 1) in ("$", "€", "£"):
        return Figure(number.value, *UNITS[side.key(words.start - 1)], range(words.start - 1, words.stop))
    if side.sentence.language == "zh":
        if text.startswith("月", number.end):
            return Figure(number.value, "month", 1, side.words_in(number.start, number.end + 1))
        for start in (number.end, number.end + text.startswith("个", number.end)):
            for end in range(min(len(text), start + _LONGEST_HAN_UNIT), start, -1):
                if not text[start:end].isascii() and (unit := UNITS.get(text[start:end])):
                    return Figure(number.value, *unit, side.words_in(number.start, end))
    after = words.stop + (side.key(words.stop) == "-")
    if (side.key(after), side.key(after + 1)) == ("per", "cent"):
        return Figure(number.value, *UNITS["%"], range(words.start, after + 2))
    after += side.key(after).startswith(("degree", "градус"))
    if side.key(after) and (unit := UNITS.get(side.words[after].stem)):
        return Figure(number.value, *unit, range(words.start, after + 1))
    return Figure(number.value, None, 1, words)


def _is_date(side: Side, index: int) -> bool:
    if side.key(index) in ("may", "march", "marched", "marching"):
        return side.form(index)[0].isupper() and (index > 0 or side.key(1)[:1].isdecimal())
    return side.words[index].stem in DATES


def read_figures(side: Side) -> list[Figure]:
    figures = [_with_unit(side, number) for number in side.sentence.numbers]
    taken = {index for figure in figures for index in figure.words}
    for index, word in enumerate(side.words):
        if index in taken:
            continue
        if _is_date(side, index):
            date = DATES[word.stem]
            figures.append(Figure(date.size, date.dimension, 1, range(index, index + 1)))
        elif side.key(index - 1) in ("a", "an") and word.stem in UNITS and word.key != "second":
            figures.append(Figure(1, *UNITS[word.stem], range(index - 1, index + 1)))
    return figures


def _is_matched(figure: Figure, others: list[Figure]) -> bool:
    return any(figure.equals(other) for other in others)


def _kind(figure: Figure) -> str | None:
    return figure.dimension if figure.dimension in _CALENDAR else None


def find_figures(pairing: Pairing) -> list[Finding]:
    a, b = pairing.a, pairing.b
    figures_a, figures_b = read_figures(a), read_figures(b)
    left_a = [figure for figure in figures_a if not _is_matched(figure, figures_b)]
    left_b = [figure for figure in figures_b if not _is_matched(figure, figures_a)]
    for side, figures in ((a, figures_a), (b, figures_b)):
        side.settled.update(index for figure in figures for index in figure.words)
    findings = []
    for kind in (None, *sorted(_CALENDAR)):
        ours, theirs = (
            [figure.words for figure in left if _kind(figure) == kind] for left in (left_a, left_b)
        )
        findings += pairing.pair_up("number", ours, theirs)
        for side, left, unpaired in ((a, left_a, ours), (b, left_b, theirs)):
            for figure in left:
                # On its own, "one" is mostly an article.
                if figure.words in unpaired and (kind or figure.value != 1):
                    findings.append(pairing.finding("extra" if kind else "number", side, figure.words))
    return findings
