"""A labelled pair of texts."""

from dataclasses import dataclass
from typing import Literal

# "yes" is a two-way label that means precise or near; "inexact" means near or non.
Label = Literal["precise", "near", "non", "yes", "inexact"]


@dataclass(frozen=True)
class Pair:
    text_a: str
    text_b: str
    label: Label
    source: str
    # Pairs of one group stay on one side of every split.
    group: str = ""
    # Where the corpus says; a short text does not always show its language.
    language_a: str = "auto"
    language_b: str = "auto"
