"""A sentence as the models read it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from paraphrase.options import Language

WordKind = Literal["word", "number", "negation", "punctuation", "symbol"]


class Word(NamedTuple):
    """`sentence.text[start:end]` is the word as written. Emoji and currency signs are symbols."""

    key: str  # lower-cased
    stem: str
    kind: WordKind
    start: int
    end: int


class Number(NamedTuple):
    """A figure by its value, however it is spelled; `start` and `end` are offsets into `sentence.text`."""

    value: float
    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    """One normalised line with at least one word. All else follows from `text` and `language`."""

    text: str
    language: Language
    words: tuple[Word, ...]
    numbers: tuple[Number, ...]
