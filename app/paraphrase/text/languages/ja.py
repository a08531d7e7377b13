"""Japanese. Its numerals also spell names and idioms, so they are read only before a counter."""

from collections.abc import Sequence
from dataclasses import replace

import regex
from babel import Locale

from paraphrase.text.languages.default import default_profile
from paraphrase.text.numerals.by_locale import LocaleNumerals
from paraphrase.text.numerals.chinese import value_of
from paraphrase.text.sentence import Number, Word

_FIGURES = LocaleNumerals(Locale("ja"), rule_sets=(), more_scales={"百": 100, "千": 1000})
_NUMERAL = "[〇一二三四五六七八九十百千万億]"
_COUNTED = regex.compile(
    rf"(?<![\d数何]|{_NUMERAL})(?!十分|一[番度時部人]){_NUMERAL}{{1,20}}+"
    r"(?=[つ日人年月時分秒円歳才回個本枚台件名階週倍度番匹冊泊割点位社部杯]|[かヶカ]月|\p{Katakana})"
)


def _find_numbers(line: str, words: Sequence[Word]) -> list[Number]:
    numbers = _FIGURES.find_numbers(line, words)
    taken = {position for number in numbers for position in range(number.start, number.end)}
    for numeral in _COUNTED.finditer(line):
        value = value_of(numeral[0].replace("億", "亿"))
        if value is not None and numeral.start() not in taken:
            numbers.append(Number(value, *numeral.span()))
    return sorted(numbers, key=lambda number: number.start)


PROFILE = replace(default_profile("ja", _FIGURES), has_spaces=False, find_numbers=_find_numbers)
