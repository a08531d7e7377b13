"""Dates, days and times of day."""

from collections.abc import Iterator, Sequence
from functools import cache

import regex

from paraphrase.options import Language
from paraphrase.text.languages import BUILT_IN, profile_of
from paraphrase.text.literals.literal import Literal
from paraphrase.text.measures import DATES, Measure
from paraphrase.text.sentence import Number, Sentence, Word

Date = tuple[int | None, int | None, int | None]

_IN_DIGITS = regex.compile(
    r"""(?<![\d./-])(?:
        (?P<year>[12]\d{3})(?P<mark>[-/.])(?P<first>\d\d?)(?P=mark)(?P<second>\d\d?)
        | (?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<late>[12]\d{3}|(?<=/)\d\d)
    )(?![\d]|[./-]\d)""",
    regex.VERBOSE,
)
_NEXT_TO_MONTH = regex.compile(r"(?i),? (?:of |the |de )?|\. |-")
_YEAR_WORD = regex.compile(r" ?(?:года|году|г\b)")
_VERBS = ("may", "march", "marched", "marching")

_BEFORE_NOON = regex.compile(r"(?i) ?a\.?m\b\.?|(?: o'clock)? in the morning|(?: час\w*)? утра")
_AFTER_NOON = regex.compile(r"(?i) ?p\.?m\b\.?|(?: o'clock)? at night")
_SAID_AFTER_NOON = regex.compile(r"(?i)p\.?m\.?$|afternoon|evening|вечера|дня")
_O_CLOCK = regex.compile(r"(?i) o'clock|点钟?")
_HAN_MORNING = regex.compile(r"(?<=(上午|早上|早晨|凌晨))")
_HAN_EVENING = regex.compile(r"(?<=(下午|晚上|傍晚))")
_NEAR_THE_HOUR = regex.compile(r"(?i)(?<=\b((?:a )?(half|quarter) (past|after|to) ))")
_NAMED_HOURS = {
    "noon": 12,
    "midday": 12,
    "полдень": 12,
    "полудня": 12,
    "midnight": 0,
    "полночь": 0,
    "полуночи": 0,
}


def dates_in_digits(sentence: Sentence) -> Iterator[Literal]:
    for match in _IN_DIGITS.finditer(sentence.text):
        first, second = int(match["first"]), int(match["second"])
        year = int(match["year"] or match["late"])
        year += 2000 * (year < 100)
        readings = [(year, first, second)]
        if match["late"]:
            # English is written in both orders, so 03/04 may be either, but it is never 04/03.
            is_sure = profile_of(sentence.language).day_first or match["mark"] == "."
            readings = [(year, second, first), *([] if is_sure else readings)]
        if valid := [each for each in readings if 1 <= each[1] <= 12 and 1 <= each[2] <= 31]:
            yield _date(valid, *match.span())


def named_dates(sentence: Sentence, numbers: Sequence[Number]) -> Iterator[Literal]:
    """`numbers` are those that no other literal has taken."""
    text = sentence.text
    for number in numbers if "月" in text else ():
        if text.startswith("月", number.end) and number.value in range(1, 13):
            yield _han_date(text, number, numbers)
    is_built_in = sentence.language in BUILT_IN
    for index, word in enumerate(sentence.words):
        if (is_built_in and word.stem not in DATES) or (
            named := _calendar_word(sentence, index, word)
        ) is None:
            continue
        if named.dimension == "month":
            yield _around_month(text, word, int(named.size), numbers)
        else:
            yield Literal(named.dimension, named.size, word.start, word.end, is_weak=True)


def find_times(sentence: Sentence, numbers: Sequence[Number]) -> Iterator[Literal]:
    text = sentence.text
    for hours, start, end in numbers:
        if not 0 <= hours <= 24:
            continue
        written = text[start:end]
        is_sure = bool(_SAID_AFTER_NOON.search(written)) or hours >= 13 or written.startswith("0")
        is_time = (
            ":" in written
            or ("点" in written[:-1] and written[-1] in "半刻分")
            or _SAID_AFTER_NOON.search(written)
        )
        if said := _BEFORE_NOON.match(text, end):
            hours, end, is_time, is_sure = hours % 12, said.end(), True, True
        elif said := _AFTER_NOON.match(text, end):
            hours, end, is_time, is_sure = hours % 12 + 12, said.end(), True, True
        elif said := _O_CLOCK.match(text, end):
            end, is_time = said.end(), True
        if is_time and (said := _HAN_MORNING.match(text, start) or _HAN_EVENING.match(text, start)):
            start, is_sure = said.start(1), True
        if near := _NEAR_THE_HOUR.match(text, start):
            part = 0.5 if near[2].lower() == "half" else 0.25
            hours, start, is_time = hours + (-part if near[3].lower() == "to" else part), near.start(1), True
        if is_time:
            yield _time(hours, start, end, is_sure=is_sure)
    for word in sentence.words:
        if word.key in _NAMED_HOURS:
            yield _time(_NAMED_HOURS[word.key], word.start, word.end, is_sure=True)._replace(is_weak=True)


def _time(hours: float, start: int, end: int, *, is_sure: bool) -> Literal:
    either = frozenset(round(each, 6) for each in (hours % 12, hours % 12 + 12))
    return Literal(
        "time", frozenset({round(hours % 24, 6)}) if is_sure else either, start, end, figures=either
    )


def _date(readings: Sequence[Date], start: int, end: int) -> Literal:
    figures = frozenset(float(part) for reading in readings for part in reading if part)
    return Literal("date", tuple(readings), start, end, figures=figures, is_weak=len(figures) == 1)


def _calendar_word(sentence: Sentence, index: int, word: Word) -> Measure | None:
    if sentence.language not in BUILT_IN:
        return _calendar_of(sentence.language).get(word.key)
    if word.key in _VERBS:
        before_figure = sentence.text[word.end + 1 : word.end + 2].isdecimal()
        after_figure = index > 0 and sentence.words[index - 1].key[0].isdecimal() and len(word.key) == 5
        if not (before_figure or after_figure or (index > 0 and sentence.text[word.start].isupper())):
            return None
    return DATES.get(word.stem)


@cache
def _calendar_of(language: Language) -> dict[str, Measure]:
    from babel import UnknownLocaleError, dates  # the built-in languages need no locale data

    try:
        months, days = dates.get_month_names(locale=language), dates.get_day_names(locale=language)
    except UnknownLocaleError:
        return {}
    return {name.lower(): Measure("month", number) for number, name in months.items()} | {
        name.lower(): Measure("weekday", number + 1) for number, name in days.items()
    }


def _around_month(text: str, word: Word, month: int, numbers: Sequence[Number]) -> Literal:
    start, end, day, year = word.start, word.end, None, None
    for number in numbers:
        is_day = number.value in range(1, 32) and day is None
        if is_day and _NEXT_TO_MONTH.fullmatch(text, number.end, start):
            day, start = int(number.value), number.start
        elif number.start > end and _NEXT_TO_MONTH.fullmatch(text, end, number.start):
            if is_day and text[end] != ",":
                day, end = int(number.value), number.end
            elif number.value in range(1000, 2200):
                year = int(number.value)
                end = said.end() if (said := _YEAR_WORD.match(text, number.end)) else number.end
                break
    return _date([(year, month, day)], start, end)


def _han_date(text: str, month: Number, numbers: Sequence[Number]) -> Literal:
    start, end, day, year = month.start, month.end + 1, None, None
    for number in numbers:
        if number.end + 1 == month.start and text[number.end] == "年" and number.value >= 1000:
            year, start = int(number.value), number.start
        elif number.start == month.end + 1 and text.startswith(("日", "号"), number.end):
            day, end = int(number.value), number.end + 1
    return _date([(year, int(month.value), day)], start, end)
