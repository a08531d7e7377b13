"""Spelling, changing and rounding figures."""

import random
import re

from cn2an import an2cn
from num2words import num2words

from paraphrase.options import Language

ABOUT: dict[Language, tuple[str, ...]] = {
    "en": ("about ", "around ", "roughly ", "approximately ", ""),
    "ru": ("примерно ", "приблизительно ", ""),
    "zh": ("约", "大约", "大概", ""),
}
SCALES: dict[Language, tuple[tuple[int, str], ...]] = {
    "en": ((10**9, " billion"), (10**6, " million")),
    "ru": ((10**9, " млрд"), (10**6, " млн"), (1000, " тыс.")),
    "zh": ((10**8, "亿"), (10**4, "万")),
}


def in_digits(value: float, language: Language, *, grouped: bool = False) -> str:
    text = f"{value:,.6f}".rstrip("0").rstrip(".")
    if language == "ru":
        return text.replace(",", " " if grouped else "").replace(".", ",")
    return text if grouped else text.replace(",", "")


def in_words(value: int, language: Language, *, feminine: bool = False) -> str:
    """A whole number as it is said before a noun."""
    if language == "zh":
        return re.sub(r"^二(?=$|[百千万亿])", "两", an2cn(value))
    if language == "ru":
        return re.sub("^одна тысяча", "тысяча", num2words(value, lang="ru", gender="f" if feminine else "m"))
    return num2words(value).replace(",", "")


def with_scale(value: float, language: Language) -> str | None:
    """`2.5 million` or `3万`, where that is exact and short."""
    for size, name in SCALES[language]:
        if value >= size and value * 100 % size == 0:
            return in_digits(value / size, language) + name
    return None


def significant_digits(value: float) -> int:
    return len(in_digits(value, "en").replace(".", "").strip("0"))


def rounded(value: float) -> float | None:
    """A rounder figure within 4% of `value`, if there is one."""
    for digits in range(1, significant_digits(value)):
        candidate = float(f"{value:.{digits}g}")
        if abs(candidate - value) <= 0.04 * value:
            return candidate
    return None


def conflicting(value: float, rng: random.Random) -> float:
    """Another figure of the same look, which is no rounding of `value` and not rounded by it."""
    digits = in_digits(value, "en")
    while True:
        if value >= 10 and rng.random() < 0.15:
            return value * 10
        places = [index for index, digit in enumerate(digits) if digit not in ".0"][:2] or [0]
        place = rng.choice(places)
        other = float(digits[:place] + rng.choice("23456789") + digits[place + 1 :])
        if other != value and (abs(other - value) > 0.1 * value or rng.random() < 0.3):
            return other
