"""What reading needs to know of one language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paraphrase.text.sentence import Number, Word

_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Stops:
    """Words after which a full stop may not end the sentence."""

    titles: frozenset[str] = _NONE  # it never does
    abbreviations: frozenset[str] = _NONE  # it does only before one of the `openers`
    before_figures: frozenset[str] = _NONE  # it does unless a figure follows
    openers: frozenset[str] = _NONE


class Stanza(NamedTuple):
    code: str
    processors: str


@dataclass(frozen=True)
class Profile:
    """Words are given lower-cased."""

    code: str  # ISO 639-1
    decimal_comma: bool  # 1,5 is one and a half
    day_first: bool  # 03/04/2024 is in April
    stem: Callable[[str], str]
    find_numbers: Callable[[str, Sequence[Word]], Sequence[Number]]
    is_numeral: Callable[[str], bool] = _NONE.__contains__
    is_negation: Callable[[str], bool] = _NONE.__contains__
    function_words: frozenset[str] = _NONE
    has_spaces: bool = True
    stops: Stops = field(default_factory=Stops)
    stanza: Stanza | None = None
