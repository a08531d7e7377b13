"""Figures by value, however they are spelled."""

import regex

from paraphrase.options import Language
from paraphrase.text.sentence import Number, Word

_DIGITS = regex.compile(r"\d{1,3}(?:,\d{3}){1,6}|\d{1,20}(?:\.\d+)?")


def is_numeral(key: str) -> bool:
    return key.isdecimal()


def find_numbers(line: str, words: tuple[Word, ...], language: Language) -> tuple[Number, ...]:
    return tuple(Number(float(m[0].replace(",", "")), *m.span()) for m in _DIGITS.finditer(line))
