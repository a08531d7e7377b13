"""Something exact in a sentence."""

from typing import Any, NamedTuple

from paraphrase.text.measures import Measure

# These are spelled, not counted. The other kinds are amount, rate, time, date, weekday and day.
VERBATIM_KINDS = frozenset({"version", "code", "flag", "operator", "expression", "quoted"})


class Literal(NamedTuple):
    """`start` and `end` are offsets into `sentence.text`."""

    kind: str
    # An amount as written; a rate as its period; a time as the hours that it may be; a date as the
    # (year, month, day) that it may be, with None for what is not said; anything else in one spelling.
    value: Any
    start: int
    end: int
    unit: Measure | None = None
    # Bare numbers in the other text that this one accounts for, as a date does for its year.
    figures: frozenset[float] = frozenset()
    # Often only a manner of speaking ("a day", "half"), so its absence from the other text is no news.
    is_weak: bool = False

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end
