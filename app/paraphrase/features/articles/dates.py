"""The weekdays and months that a text names, by number, whatever its language."""

import re

_WEEKDAYS = (
    r"\b(?:[Mm]onday|[Пп]онедельник)|(?:周|星期)一",
    r"\b(?:[Tt]uesday|[Вв]торник)|(?:周|星期)二",
    r"\b(?:[Ww]ednesday|(?:[Вв]|[Нн]а) среду\b)|(?:周|星期)三",
    r"\b(?:[Tt]hursday|[Чч]етверг)|(?:周|星期)四",
    r"\b(?:[Ff]riday|[Пп]ятниц)|(?:周|星期)五",
    r"\b(?:[Ss]aturday|[Сс]уббот)|(?:周|星期)六",
    r"\b(?:[Ss]unday|[Вв]оскресень)|(?:周|星期)[日天]",
)
_MONTHS = (
    "January|январ[ьяе]",
    "February|феврал[ьяе]",
    "March|март[ае]?",
    "April|апрел[ьяе]",
    "May|ма[йяе]",
    "June|июн[ьяе]",
    "July|июл[ьяе]",
    "August|август[ае]?",
    "September|сентябр[ьяе]",
    "October|октябр[ьяе]",
    "November|ноябр[ьяе]",
    "December|декабр[ьяе]",
)
_HAN_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")

_WEEKDAY = re.compile("|".join(f"({pattern})" for pattern in _WEEKDAYS))
_MONTH = re.compile(
    "|".join(
        rf"(\b(?:{names})\b|(?<![\d十])(?:{number}|{han}) ?月)"
        for number, (names, han) in enumerate(zip(_MONTHS, _HAN_MONTHS, strict=True), start=1)
    )
)


def weekdays_in(text: str) -> frozenset[int]:
    """Monday is 1."""
    return frozenset(match.lastindex or 0 for match in _WEEKDAY.finditer(text))


def months_in(text: str) -> frozenset[int]:
    return frozenset(match.lastindex or 0 for match in _MONTH.finditer(text))
