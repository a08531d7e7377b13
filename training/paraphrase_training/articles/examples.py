"""A labelled pair of articles, and the split that its group belongs to."""

from dataclasses import dataclass

from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.corpora.held_out import Split, chance
from paraphrase_training.corpora.pair import Label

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


def thinned(pairs: list[ArticlePair], shares: dict[str, float]) -> list[ArticlePair]:
    """Only a share of each named kind: easy pairs cost as much time as hard ones, and teach less."""
    return [pair for pair in pairs if chance(pair.text_a) < shares.get(pair.kind, 1)]


def split_of(group: str, recipe: ArticleRecipe) -> Split:
    return recipe.split.of(group)


def share_of(split: Split, recipe: ArticleRecipe) -> float:
    held_out = {"test": recipe.test_share, "validation": recipe.validation_share}
    return held_out.get(split, 1 - sum(held_out.values()))
