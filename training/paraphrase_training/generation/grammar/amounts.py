"""The numeric slots: amounts with units, times, dates and codes."""

import random
from collections.abc import Callable
from typing import NamedTuple

from cn2an import an2cn
from num2words import num2words

from paraphrase.options import Language
from paraphrase_training.corpora.word_forms import inflect_english, inflect_russian, parse_russian
from paraphrase_training.generation import figures
from paraphrase_training.generation.grammar.vocabulary import Entry, vocabulary

# Chooses among wordings; the same key gives the same choice within one sentence.
Pick = Callable[[str, list[str]], str]
DAYS_IN_MONTH = 28


class Amount(NamedTuple):
    value: float
    unit: Entry | None = None
    is_rounded: bool = False


def _price(rng: random.Random) -> float:
    return rng.choice(
        [rng.randint(2, 99), rng.randint(2, 90) * rng.choice([10, 100]), rng.randint(102, 9999)]
    )


DRAWS: dict[str, Callable[[random.Random], float]] = {
    "money": _price,
    "fortune": lambda rng: rng.choice([rng.randint(2, 99), rng.randint(102, 999)]) * 10 ** rng.randint(5, 8),
    "crowd": lambda rng: rng.choice(
        [rng.randint(2, 90) * 1000, rng.randint(20, 4000) * 10 + rng.randint(5, 9)]
    ),
    "percent": lambda rng: rng.choice([rng.randint(2, 60), rng.randint(21, 499) / 10]),
    "weight": lambda rng: rng.choice([rng.randint(2, 40), rng.randint(21, 299) / 10]),
    "distance": lambda rng: rng.choice([rng.randint(2, 30), rng.randint(2, 9) * 100, rng.randint(102, 999)]),
    "dose": lambda rng: rng.choice([2, 5, 10, 20, 25, 50, 100, 200, 250, 400, 500]),
    "duration": lambda rng: rng.choice([*range(2, 16), 20, 30, 40, 45]),
    "minutes": lambda rng: rng.choice([2, 3, 5, 10, 15, 20, 30]),
    "count": lambda rng: rng.choice([*range(2, 13), 15, 20, 30, 50]),
    "time": lambda rng: rng.choice([*range(6, 12), *range(14, 23)]) * 60 + rng.choice([0, 0, 0, 15, 30, 45]),
    "date": lambda rng: rng.randrange(12 * DAYS_IN_MONTH),
    "year": lambda rng: rng.randint(1930, 2022),
    "code": lambda rng: rng.randint(100, 10 ** rng.randint(3, 6)),
}
ROUNDABLE = {"money", "fortune", "crowd", "percent", "weight", "distance"}


def units(name: str) -> list[Entry]:
    return vocabulary().get(f"{'money' if name == 'fortune' else name}.unit", [])


def draw_amount(name: str, rng: random.Random) -> Amount:
    return Amount(DRAWS[name](rng), rng.choice(units(name)) if units(name) else None)


def conflicting_amount(name: str, amount: Amount, rng: random.Random) -> tuple[Amount, str]:
    """Another amount, and the kind of the conflict."""
    value = int(amount.value)
    if len(units(name)) > 1 and rng.random() < 0.4:
        return amount._replace(
            unit=rng.choice([unit for unit in units(name) if unit is not amount.unit])
        ), "unit"
    if name == "time":
        hours = [hour for hour in (*range(6, 12), *range(14, 23)) if hour != value // 60]
        twin = [hour for hour in hours if hour % 12 == value // 60 % 12]
        return Amount(rng.choice(twin if twin and rng.random() < 0.4 else hours) * 60 + value % 60), "date"
    if name == "date":
        step = rng.randint(1, 11) * rng.choice([1, DAYS_IN_MONTH])
        return Amount((value + step) % (12 * DAYS_IN_MONTH)), "date"
    if name in ("year", "code"):
        return Amount(value + rng.choice([-10, -2, -1, 1, 3, 10, 20])), "date" if name == "year" else "number"
    other = figures.conflicting(amount.value, rng)
    return amount._replace(value=other if name != "percent" or other < 100 else other / 100), "number"


def say_amount(name: str, amount: Amount, language: Language, pick: Pick) -> str:
    if name == "time":
        return pick(name, _times(*divmod(int(amount.value), 60), language))
    if name == "date":
        return pick(name, _dates(*divmod(int(amount.value), DAYS_IN_MONTH), language))
    if name in ("year", "code"):
        return str(int(amount.value))
    unit = pick(f"{name} unit", amount.unit.words[language]) if amount.unit else ""
    about = pick("about", list(figures.ABOUT[language])) if amount.is_rounded else ""
    return about + say_quantity(amount.value, unit, language, pick)


def say_quantity(value: float, unit: str, language: Language, pick: Pick) -> str:
    """A figure with a unit or a counted noun in agreement."""
    is_word = not unit.startswith(("_", "<"))
    spellings = [
        figures.in_digits(value, language, grouped=value > 9999),
        figures.in_digits(value, language, grouped=language != "zh"),
    ]
    if scaled := figures.with_scale(value, language):
        spellings = [scaled] * 3 + spellings[1:]
    if value == int(value) and (value < 100 or figures.significant_digits(value) == 1):
        if is_word or unit in ("_percent", "_per cent", "_yuan"):
            feminine = language == "ru" and bool(unit) and parse_russian(unit)[0].tag.gender == "femn"
            spellings += [figures.in_words(int(value), language, feminine=feminine)] * 2
        elif unit == "<百分之":
            spellings = [figures.in_words(int(value), language).replace("两", "二")]
    figure = pick("spelling", spellings)
    if unit.startswith("<"):
        return unit[1:] + figure
    if is_word and unit and language != "zh":
        unit = inflect_english(unit, "NNS") if language == "en" else _counted(unit, value, figure == scaled)
    return figure + ("" if language == "zh" or unit in ("", "_%") else " ") + unit.lstrip("_")


def _counted(noun: str, value: float, after_scale: bool) -> str:
    last = 0 if after_scale or 11 <= value % 100 <= 14 else value % 10
    if last == 1:
        return noun
    number = "sing" if 2 <= last <= 4 or (value != int(value) and not after_scale) else "plur"
    return inflect_russian(noun, "noun", "gent", number) or noun


def _times(hour: int, minute: int, language: Language) -> list[str]:
    clock, short = f"{hour}:{minute:02}", hour % 12
    twelve = f"{short}:{minute:02}" if minute else str(short)
    daytime = (hour >= 12) + (hour >= 18)
    if language == "zh":
        part = ("上午", "下午", "晚上")[daytime]
        minutes = {0: ("", ""), 15: ("15分", "一刻"), 30: ("30分", "半"), 45: ("45分", "四十五分")}[minute]
        return [clock, f"{part}{short}点{minutes[0]}", f"{part}{figures.in_words(short, 'zh')}点{minutes[1]}"]
    said = twelve if minute else figures.in_words(short, language)
    if language == "ru":
        part = ("утра", "дня", "вечера")[daytime]
        return [clock, f"{twelve} {part}", f"{said} {part}"]
    half = "am" if hour < 12 else "pm"
    return [
        clock,
        f"{twelve} {half}",
        twelve + half,
        f"{said} in the {('morning', 'afternoon', 'evening')[daytime]}",
    ]


def _dates(month: int, day_index: int, language: Language) -> list[str]:
    day, names = day_index + 1, vocabulary()["month"][month].words[language]
    if language == "zh":
        return [f"{names[0]}{day}日", f"{names[0]}{day}号", f"{names[1]}{an2cn(day)}日"]
    if language == "ru":
        name = inflect_russian(names[0], "noun", "gent")
        return [f"{day} {name}", f"{day}-го {name}"]
    ordinal = num2words(day, to="ordinal_num")
    return [f"{names[0]} {day}", f"{day} {names[0]}", f"{names[0]} {ordinal}", f"the {ordinal} of {names[0]}"]
