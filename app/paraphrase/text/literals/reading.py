"""All the literals of a sentence."""

from collections.abc import Iterable
from functools import lru_cache

from paraphrase.text.literals import amounts, dates, verbatim
from paraphrase.text.literals.literal import Literal
from paraphrase.text.measures import PERIODS, UNITS
from paraphrase.text.sentence import Number, Sentence


@lru_cache(maxsize=256)
def read_literals(sentence: Sentence) -> tuple[Literal, ...]:
    """In order. Only operators, expressions and quoted strings overlap others."""
    found: list[Literal] = []

    def take(literals: Iterable[Literal]) -> None:
        for literal in list(literals):
            if not any(literal.overlaps(each.start, each.end) for each in found):
                found.append(literal)

    def free_numbers() -> list[Number]:
        return [
            each for each in sentence.numbers if not any(one.overlaps(each.start, each.end) for one in found)
        ]

    keys, stems = {word.key for word in sentence.words}, {word.stem for word in sentence.words}
    has_unit = sentence.language == "zh" or not UNITS.keys().isdisjoint(stems)
    if sentence.numbers:
        take(dates.dates_in_digits(sentence))
    take(verbatim.find_names(sentence.text))
    take(dates.find_times(sentence, free_numbers()))
    if has_unit or not PERIODS.keys().isdisjoint(keys):
        take(amounts.find_rates(sentence))
    take(dates.named_dates(sentence, free_numbers()))
    if amounts.may_hold_fraction(sentence.text, keys):
        take(amounts.find_fractions(sentence))
    if has_unit or sentence.numbers:
        take(verbatim.as_version(sentence, each) for each in amounts.find_amounts(sentence, free_numbers()))
    found += verbatim.find_marks(sentence.text)
    return tuple(sorted(found, key=lambda each: each.start))
