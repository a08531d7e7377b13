"""Figures by value, however they are spelled."""

from collections.abc import Sequence

from paraphrase.options import Language
from paraphrase.text.languages import profile_of
from paraphrase.text.sentence import Number, Word


def find_numbers(line: str, words: Sequence[Word], language: Language) -> tuple[Number, ...]:
    """The numbers of a canonical line, in order and without overlap."""
    return tuple(profile_of(language).find_numbers(line, words))
