"""Figures by value, however they are spelled."""

from collections.abc import Sequence

from paraphrase.options import Language
from paraphrase.text.numbers import chinese, spaced
from paraphrase.text.numbers.english import ENGLISH
from paraphrase.text.numbers.russian import RUSSIAN
from paraphrase.text.sentence import Number, Word

_SPELLED = frozenset(
    word
    for numerals in (ENGLISH, RUSSIAN)
    for word in (*numerals.cardinals, *numerals.ordinals, *numerals.scales)
)


def is_numeral(key: str) -> bool:
    """Whether a word can spell a number. Its sentence decides whether it does: "no one" counts nothing."""
    return key in _SPELLED or chinese.is_numeral(key)


def find_numbers(line: str, words: Sequence[Word], language: Language) -> tuple[Number, ...]:
    """The numbers of a canonical line, in order and without overlap."""
    if language == "zh":
        return tuple(chinese.find_numbers(line, words))
    return tuple(spaced.find_numbers(line, words, RUSSIAN if language == "ru" else ENGLISH))
