"""General pairs from the package, which keep a bundle from forgetting and show whether it has."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from paraphrase_training.corpora.pair import Pair
from paraphrase_training.generation.written import written_pairs
from paraphrase_training.splitting import fold, split_pairs

_MOST_REHEARSED = 1500
_MOST_CHECKED = 400
_CHECKED_SHARE = 0.1


@dataclass(frozen=True)
class GeneralPairs:
    rehearsed: list[Pair]
    # From other families than the rehearsed ones.
    checked: list[Pair]


def general_pairs(field: Sequence[Pair], seed: int) -> GeneralPairs:
    """No more than the user's own pairs, which then set the cost, and with none of their sentences."""
    own = {fold(text) for pair in field for text in (pair.text_a, pair.text_b)}
    pairs = [pair for pair in written_pairs(seed) if own.isdisjoint(map(fold, (pair.text_a, pair.text_b)))]
    rng = random.Random(seed)
    sides = zip(split_pairs(pairs, _CHECKED_SHARE, seed), (_MOST_REHEARSED, _MOST_CHECKED), strict=True)
    return GeneralPairs(*(rng.sample(side, min(len(side), len(field), most)) for side, most in sides))
