"""Edits of the figures in a sentence."""

import random
import re
from collections.abc import Iterator

from paraphrase.options import Language
from paraphrase_training.generation import figures

FIGURE: dict[Language, re.Pattern[str]] = {
    "en": re.compile(r"(?<![\w.,:/-])(\d{1,3}(,\d{3})+|\d+(\.\d+)?)(?![\d:/-]|[.,]\d|st|nd|rd|th|s\b)"),
    "ru": re.compile(r"(?<![\w.,:/-])(?<!\d )\d+(,\d+)?(?![\d:/-]|[., ]\d)"),
    "zh": re.compile(r"(?<![A-Za-z\d.,:/-])\d+(\.\d+)?(?![\d:/-]|[.,]\d)"),
}
# What must follow a figure for it to read well in words.
COUNTED: dict[Language, re.Pattern[str]] = {
    "en": re.compile(r" (people|percent|million|billion|(?!was|has|is)[a-z]+s)\b"),
    "ru": re.compile(r" (лет|человек|раз|тысяч|\w+(ов|ей)|минут|секунд)\b"),
    "zh": re.compile(r"[个名位人次家天岁场条只件例种项]|分钟|小时|公里|元"),
}
RUSSIAN_OBLIQUE = re.compile(
    r"\b(до|с|от|из|около|более|менее|свыше|порядка|к|о|у|для|после|больше|меньше|течение) $"
)
MONTH = re.compile(
    r"[月日号]| (январ|феврал|март|апрел|ма[йя]|июн|июл|август|\w+бр)"
    r"| ?(Jan|Feb|Mar|Apr|May|Ju|Aug|Sep|Oct|Nov|Dec)"
)
AFTER_MONTH = re.compile(r"(uary|March|April|May|June|July|August|ber|\b[A-Z][a-z]{2,3}\.) $")
HEDGED = re.compile(
    r"(about|around|nearly|almost|than|over|least|около|более|почти|свыше|примерно|[约近过超第]) ?[$£]?$"
)


def changed_figures(text: str, language: Language, rng: random.Random) -> Iterator[str]:
    for match, value in _figures(text, language):
        if _is_year(match[0]):
            other = value + rng.choice([-10, -3, -2, -1, 1, 2, 5])
        elif _is_day(match):
            other = rng.choice([day for day in range(1, 13 if value <= 12 else 29) if day != value])
        else:
            other = figures.conflicting(value, rng)
        if language != "ru" or _is_year(match[0]) or _is_day(match) or _plural(other) == _plural(value):
            yield _put(
                match, figures.in_digits(other, language, grouped=language == "en" and "," in match[0])
            )


def respelled_figures(text: str, language: Language) -> Iterator[str]:
    for match, value in _figures(text, language):
        before = text[: match.start()]
        if _is_year(match[0]) or _is_day(match) or before.endswith(("$", "£", "€")):
            continue
        if scaled := figures.with_scale(value, language):
            yield _put(match, scaled)
        is_short = (
            value == int(value) and value >= 2 and (value < 100 or figures.significant_digits(value) == 1)
        )
        fits = language != "ru" or (_plural(value) == "many" and not RUSSIAN_OBLIQUE.search(before.lower()))
        if is_short and fits and COUNTED[language].match(text, match.end()) and not before.endswith("第"):
            yield _put(match, figures.in_words(int(value), language))
        if language == "en" and "," in match[0]:
            yield _put(match, match[0].replace(",", ""))


def rounded_figures(text: str, language: Language, rng: random.Random) -> Iterator[str]:
    for match, value in _figures(text, language):
        before, near = text[: match.start()], figures.rounded(value)
        is_quantity = COUNTED[language].match(text, match.end()) or re.match(
            r"%|[万亿]| млн| млрд|bn|m\b", text[match.end() :]
        )
        if near and is_quantity and not _is_year(match[0]) and not HEDGED.search(before):
            sign = before[-1:] if before.endswith(("$", "£", "€")) else ""
            figure = figures.in_digits(near, language, grouped=language == "en")
            yield (
                before.removesuffix(sign)
                + rng.choice(figures.ABOUT[language])
                + sign
                + figure
                + text[match.end() :]
            )


def _figures(text: str, language: Language) -> Iterator[tuple[re.Match[str], float]]:
    for match in FIGURE[language].finditer(text):
        if len(match[0]) < 12 and not re.match(r"0\d", match[0]):
            yield match, float(match[0].replace(",", "." if language == "ru" else ""))


def _is_year(figure: str) -> bool:
    return bool(re.fullmatch(r"(1\d|20)\d\d", figure))


def _is_day(match: re.Match[str]) -> bool:
    return bool(MONTH.match(match.string, match.end()) or AFTER_MONTH.search(match.string[: match.start()]))


def _plural(value: float) -> str:
    """Which form a Russian noun takes after `value`."""
    last = 0 if 11 <= value % 100 <= 14 else value % 10
    return "few" if value != int(value) or 2 <= last <= 4 else "one" if last == 1 else "many"


def _put(match: re.Match[str], figure: str) -> str:
    return match.string[: match.start()] + figure + match.string[match.end() :]
