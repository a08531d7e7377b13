"""Numbers in any language, by what Unicode's locale data says of how it writes them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import regex
from babel import Locale
from icu4py.messageformat import MessageFormat

from paraphrase.text.numerals.digits import figure_value, read_figures
from paraphrase.text.sentence import Number, Word
from paraphrase.text.wordlist import word_set

_FIGURES = {
    ".": regex.compile(r"(?P<whole>\d{1,3}(?:,\d{2})*(?:,\d{3})+|\d+)(?:\.(?P<fraction>\d+))?"),
    ",": regex.compile(r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:[,.](?P<fraction>\d+))?"),
}
_SEPARATORS = str.maketrans({"٫": ".", "٬": None, " ": None})
_GROUPED = regex.compile(r"\d{1,3}(?: \d{3})++(?:[,.]\d+)?(?!\d)")
_MINUS = regex.compile(r"(?<=(?:^|[ (=])-)")
_JOINTS = regex.compile(r"[\s\-\p{Cf}]")
# These attach to what follows: 3万円, 3만원.
_SCALE_END = r"(?:(?<=[\p{Han}\p{Hangul}\p{Thai}\p{Myanmar}])|(?![\p{L}\p{M}]))"

# One is left out: in most languages it is also an article or a pronoun.
_SPELLED_VALUES = (*range(2, 1000), *range(1000, 21_000, 1000))
_RULE_SETS = ("numbering", "cardinal-masculine", "cardinal-feminine", "cardinal-neuter")
# Numerals that more often are another word: new, you are, year, face, your, fever.
_HOMONYMS = word_set("neuf sei năm yüz 네 열")


class LocaleNumerals:
    def __init__(
        self,
        locale: Locale,
        rule_sets: Sequence[str] = _RULE_SETS,
        more_scales: Mapping[str, float] | None = None,
    ) -> None:
        """`rule_sets` are ICU's ways of spelling a number out."""
        self.decimal_comma = locale.number_symbols["latn"]["decimal"] == ","
        self._spelled = _spellings(locale.language, rule_sets)
        self._beginnings = {start for spelling in self._spelled for start in accumulate(spelling)}
        self._scales = _scales(locale) | dict(more_scales or {})
        names = "|".join(map(regex.escape, sorted(self._scales, key=len, reverse=True))) or "(?!)"
        self._scale = regex.compile(rf"(?i) ?({names}){_SCALE_END}")

    def spells(self, key: str) -> bool:
        return (key in self._spelled and key not in _HOMONYMS) or key in self._scales

    def find_numbers(self, line: str, words: Sequence[Word]) -> list[Number]:
        numbers: list[Number] = []
        last_scale = 1.0
        for number, scale in self._terms(line, words):
            last = numbers[-1] if numbers else number
            gap = line[last.end : number.start]
            # 1億2000万 and "dos mil trescientos" are one number each; "2 Millionen 2020" is two.
            is_part = not gap or (gap == " " and (scale > 1 or line[number.start].isalpha()))
            if numbers and is_part and number.value < last_scale > 1:
                numbers[-1] = Number(last.value + number.value, last.start, number.end)
            else:
                numbers.append(number)
            last_scale = scale
        return numbers

    def _terms(self, line: str, words: Sequence[Word]) -> Iterator[tuple[Number, float]]:
        """Each figure or numeral, multiplied by the scale after it, and that scale."""
        end = 0
        for index, word in enumerate(words):
            if word.start < end:
                continue
            is_figure = word.key[0].isdecimal() and word.kind == "number"
            term = self._figure(line, word) if is_figure else self._numeral(words, index)
            if term is None:
                yield from ((figure, 1) for figure in read_figures(word.key, word.start) if is_figure)
                continue
            value, start, end = term
            scale = 1000.0 if value % 1000 == 0 and not is_figure else 1.0
            size = 1.0
            while (named := self._scale.match(line, end)) and self._scales.get(named[1].lower(), 0) > size:
                size = self._scales[named[1].lower()]
                value, scale, end = value * size, scale * size, named.end()
            if is_figure and _MINUS.match(line, start):
                value, start = -value, start - 1
            if line[start:end].lower() not in _HOMONYMS:
                yield Number(round(value, 9), start, end), scale

    def _figure(self, line: str, word: Word) -> Number | None:
        grouped = _GROUPED.match(line, word.start)
        written = grouped[0] if grouped else word.key
        value = figure_value(written.translate(_SEPARATORS), _FIGURES["," if self.decimal_comma else "."])
        return None if value is None else Number(value, word.start, word.start + len(written))

    def _numeral(self, words: Sequence[Word], first: int) -> Number | None:
        """The longest spelling that starts at this word."""
        found, spelling = None, ""
        for index in range(first, len(words)):
            if words[index].key == "-" and spelling:
                continue
            spelling += words[index].key
            if spelling not in self._beginnings:
                break
            if spelling in self._spelled:
                found = Number(self._spelled[spelling], words[first].start, words[index].end)
        return found


def _spellings(language: str, rule_sets: Sequence[str]) -> dict[str, float]:
    spelled: dict[str, float] = {}
    for rules in rule_sets:
        spell = MessageFormat(f"{{n, spellout,%spellout-{rules}}}", language).format
        # For a language that it cannot spell, ICU spells the machine's own.
        if spell({"n": 92}) != MessageFormat(f"{{n, spellout,%spellout-{rules}}}", "xx").format({"n": 92}):
            spelled |= {_as_read(spell({"n": value})): value for value in _SPELLED_VALUES}
    return spelled


def _as_read(spelling: str) -> str:
    return _JOINTS.sub("", spelling).replace("ʼ", "'").lower()


def _scales(locale: Locale) -> dict[str, float]:
    """From the patterns of compact numbers, such as "00 Millionen" for 10,000,000."""
    scales = {}
    for by_plural in locale.compact_decimal_formats.values():
        for patterns in by_plural.values():
            for magnitude, pattern in patterns.items():
                written = pattern.pattern.replace("'.'", "").replace("\xa0", " ")
                parts = regex.fullmatch(r"\p{Cf}?(0+) ?(\p{L}[\p{L}\p{M} ]*)", written)
                # A lone Latin letter is as often a unit.
                if parts and (len(parts[2]) > 1 or not parts[2].isascii()):
                    scales[parts[2].lower()] = int(magnitude) / 10 ** (len(parts[1]) - 1)
    return scales
