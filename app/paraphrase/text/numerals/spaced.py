"""Numbers in a language with spaces, read word by word."""

import math
from collections.abc import Iterator, Sequence

import regex

from paraphrase.text.numerals.digits import figure_value, read_figures
from paraphrase.text.numerals.tables import Numerals
from paraphrase.text.sentence import Number, Word

_GROUPED = regex.compile(r"\d{1,3}(?: \d{3})++(?:[,.]\d+)?(?!\d)")
_HALF_MORE = regex.compile(r"(?i) (?:and a half|с половиной)\b")
_HALF_OF = regex.compile(r"(?i)(?<=\b(half(?: an?)?[ -]))")
_MINUS = regex.compile(r"(?i)(?<=\b((?:minus|negative|минус) )|(?:^|[ (=])(-[$£€¥]?))")
_METRES = regex.compile(r"(?i)m (?:tall|long|wide|high|deep|away|race|sprint|above|below)\b")
_RANGE = regex.compile(r"(?i) ?[-–—] ?[$£€]?| (?:to|or|до|или) [$£€]?")


def _room(value: float) -> float:
    """What may still be added after a numeral: under ten after "twenty", nothing after "five"."""
    return 100 if value >= 100 else 10 if value >= 20 else 0


class _Reader:
    def __init__(self, line: str, words: Sequence[Word], numerals: Numerals) -> None:
        self.line, self.words, self.numerals = line, words, numerals

    def key(self, index: int) -> str:
        return self.words[index].key if index < len(self.words) else ""

    def index_after(self, index: int, end: int) -> int:
        while index < len(self.words) and self.words[index].start < end:
            index += 1
        return index

    def term(self, index: int) -> tuple[float, int] | None:
        """A figure in digits, or a numeral under a thousand, and the index of the word after it."""
        key, cardinals = self.key(index), self.numerals.cardinals
        if key[:1].isdecimal():
            if grouped := _GROUPED.match(self.line, self.words[index].start):
                key = grouped[0].replace(" ", "")
            value = figure_value(key, self.numerals.figure)
            after = self.index_after(index, grouped.end()) if grouped else index + 1
            return None if value is None else (value, after)
        total, room, after = 0.0, math.inf, index
        while True:
            key = self.key(index)
            if key == "hundred" and total < 100:
                total, room = (total or 1) * 100, 100
            elif cardinals.get(key, math.inf) < room:
                total, room = total + cardinals[key], _room(cardinals[key])
            elif self.numerals.ordinals.get(key, math.inf) < room:
                return total + self.numerals.ordinals[key], index + 1
            else:
                break
            after = index = index + 1
            index += self.key(index) == "-" or (key == "hundred" and self.key(index) == "and")
        if room == math.inf:
            return None
        place = 1
        while self.key(after) == "point" and cardinals.get(self.key(after + place), 10) < 10:
            total += cardinals[self.key(after + place)] / 10**place
            place += 1
        return total, after + (place if place > 1 else 0)

    def scale(self, index: int) -> tuple[float, int] | None:
        key = self.key(index)
        if key == "-" and self.key(index + 1) in self.numerals.scales:
            return self.scale(index + 1)
        if key in self.numerals.scales:
            return self.numerals.scales[key], index + 1
        if key in self.numerals.suffixes:
            start = self.words[index].start
            if self.line[start - 1 : start].isdecimal() and not _METRES.match(self.line, start):
                return self.numerals.suffixes[key], index + 1
        return None

    def amount(self, index: int) -> tuple[float, float, int] | None:
        """The value that starts at a word, its last scale, and the index of the word after it."""
        total, last_scale, after = 0.0, math.inf, index
        term = self.term(index) or ((1.0, index) if self.key(index) in self.numerals.scales else None)
        while term:
            value, index = term
            if half := _HALF_MORE.match(self.line, self.words[index - 1].end):
                value, index = value + 0.5, self.index_after(index, half.end())
            is_ordinal = index > after and self.key(index - 1) in self.numerals.ordinals
            scale = None if is_ordinal else self.scale(index)
            size, index = scale or (1.0, index)
            is_bare_figure = not scale and self.key(index - 1)[0].isdecimal()
            if value * size >= last_scale or (total and is_bare_figure):
                break
            total, last_scale, after = total + value * size, size, index
            if size < 1000:
                break
            term = self.term(index + (self.key(index) == "and" and size == 1000))
        return None if last_scale == math.inf else (total, last_scale, after)

    def qualified(self, value: float, start: int, end: int) -> Number:
        """Take in "half a" or "minus" before the number, and "pm" after it."""
        if value >= 12 and (half := _HALF_OF.match(self.line, start)) and self.line[start].isalpha():
            value, start = value / 2, half.start(1)
        if minus := _MINUS.match(self.line, start):
            value, start = -value, max(minus.start(1), minus.start(2))
        if 1 <= value < 12 and (afternoon := self.numerals.afternoon.match(self.line, end)):
            value, end = value + 12, afternoon.end()
        return Number(round(value, 9), start, end)

    def numbers(self) -> Iterator[tuple[Number, float]]:
        after = 0
        for index, word in enumerate(self.words):
            if index < after or word.kind != "number":
                continue
            if self.numerals.idiom.match(self.line, word.start) and not self.scale(index + 1):
                continue
            if amount := self.amount(index):
                value, scale, after = amount
                yield self.qualified(value, word.start, self.words[after - 1].end), scale
            else:
                for figure in read_figures(word.key, word.start):
                    yield self.qualified(*figure), 1


def find_numbers(line: str, words: Sequence[Word], numerals: Numerals) -> list[Number]:
    numbers: list[Number] = []
    for number, scale in _Reader(line, words, numerals).numbers():
        if numbers and scale > 1 and _RANGE.fullmatch(line, numbers[-1].end, number.start):
            low = numbers[-1]  # "2-3 million" starts at two million
            if number.value / 10 <= low.value * scale < number.value:
                numbers[-1] = low._replace(value=low.value * scale)
        if not numbers or number.start >= numbers[-1].end:
            numbers.append(number)
    return numbers
