"""What the number reader needs to know of a language that puts spaces between words."""

from collections.abc import Mapping
from dataclasses import dataclass

import regex


@dataclass(frozen=True)
class Numerals:
    cardinals: Mapping[str, float]  # these add up: twenty one
    ordinals: Mapping[str, float]  # these add up and end the number: twenty first
    scales: Mapping[str, float]  # these multiply: two million
    suffixes: Mapping[str, float]  # scales only when written onto digits: 2m
    figure: regex.Pattern  # digits, with the groups `whole` and `fraction`
    afternoon: regex.Pattern  # what follows an hour after noon
    idiom: regex.Pattern  # matches at a numeral that counts nothing: "no one"

    def spells(self, key: str) -> bool:
        return key in self.cardinals or key in self.ordinals or key in self.scales


def by_value(values: range, names: str) -> dict[str, float]:
    """Names in the order of their values, with `/` between the forms of one."""
    return {
        form: value for value, forms in zip(values, names.split(), strict=True) for form in forms.split("/")
    }
