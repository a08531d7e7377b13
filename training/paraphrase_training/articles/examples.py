"""A labelled pair of articles, and the split that its group belongs to."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from paraphrase_training.articles.recipe import ArticleRecipe
from paraphrase_training.corpora.pair import Label

Split = Literal["train", "validation", "test"]
# Start and end in text_a, then in text_b.
GoldLink = tuple[int, int, int, int]


@dataclass(frozen=True)
class ArticlePair:
    text_a: str
    text_b: str
    label: Label
    source: str  # the corpus of text_a
    kind: str  # how the pair came about: "derived", "same event", "cnpa" and so on
    # Every pair of passages that say the same thing, or None where that is not known.
    links: tuple[GoldLink, ...] | None = None
    # The share of common terms that training hides from exact matching. See `disguise.py`.
    disguise: float = 0.0
    # The corpus's label is probably wrong: such a pair is scored, but not learned from.
    is_suspect: bool = False


def chance(*keys: object) -> float:
    """A number from 0 to 1 that depends on the keys alone."""
    digest = hashlib.blake2b(repr(keys).encode(), digest_size=8).digest()
    return int.from_bytes(digest) / 2**64


def thinned(pairs: list[ArticlePair], shares: dict[str, float]) -> list[ArticlePair]:
    """Only a share of each named kind: easy pairs cost as much time as hard ones, and teach less."""
    return [pair for pair in pairs if chance(pair.text_a) < shares.get(pair.kind, 1)]


def split_of(group: str, recipe: ArticleRecipe) -> Split:
    """By the group's name alone, so that no other corpus or count moves a group to another split."""
    place = chance(recipe.split_seed, group)
    if place < recipe.test_share:
        return "test"
    return "validation" if place < recipe.test_share + recipe.validation_share else "train"


def share_of(split: Split, recipe: ArticleRecipe) -> float:
    held_out = {"test": recipe.test_share, "validation": recipe.validation_share}
    return held_out.get(split, 1 - sum(held_out.values()))
