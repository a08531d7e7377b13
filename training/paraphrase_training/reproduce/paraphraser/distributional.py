"""The distributional features: vectors of words and phrases, under three weightings."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase_training.reproduce.paraphraser.headlines import Headline, Rarity

_NEIGHBOURS = 3
# Sightings at the corpus's own rate that each word starts with, so that one pair decides little.
_PRIOR = 2.0
_LEAST_WEIGHT = 1e-3


class DiscriminativeWeights:
    """A word weighs much if paraphrases share it at another rate than other pairs do: the KL divergence.

    An unknown word takes the mean weight of its three nearest neighbours.
    """

    def __init__(
        self, pairs: Sequence[tuple[Headline, Headline]], answers: Sequence[bool], vectors: WordVectors
    ) -> None:
        seen: tuple[Counter[str], ...] = Counter(), Counter()
        shared: tuple[Counter[str], ...] = Counter(), Counter()
        for (a, b), answer in zip(pairs, answers, strict=True):
            seen[answer].update({*a.lemmas, *b.lemmas})
            shared[answer].update({*a.lemmas} & {*b.lemmas})
        lemmas = sorted(seen[0] + seen[1])
        no, yes = (_rates(lemmas, *counts) for counts in zip(shared, seen, strict=True))
        self._divergences = yes * np.log(yes / no) + (1 - yes) * np.log((1 - yes) / (1 - no))
        self._weights = dict(zip(lemmas, self._divergences.tolist(), strict=True))
        self._table = np.array([vectors.vector(lemma) for lemma in lemmas])
        self._vectors = vectors

    def __call__(self, lemma: str) -> float:
        if lemma not in self._weights:
            distances = -(self._table @ self._vectors.vector(lemma))
            nearest = np.argpartition(distances, min(_NEIGHBOURS, len(distances)) - 1)[:_NEIGHBOURS]
            self._weights[lemma] = float(self._divergences[nearest].mean())
        return self._weights[lemma]


def distributional_features(
    a: Headline, b: Headline, vectors: WordVectors, rarity: Rarity, weights: DiscriminativeWeights
) -> list[float]:
    """Five measures under three weightings, for words, phrases of two words, and unshared words."""
    sides = []
    for one, other in ((a.lemmas, b.lemmas), (b.lemmas, a.lemmas)):
        words = np.array([vectors.vector(lemma) for lemma in one])
        masses = np.array([(1, rarity(lemma), weights(lemma) + _LEAST_WEIGHT) for lemma in one])
        phrases = (
            (unit(words[:-1] + words[1:]), masses[:-1] + masses[1:]) if len(one) > 1 else (words, masses)
        )
        # A word that both have stays, with no weight and no direction, so that no side is empty.
        is_own = np.array([[lemma not in other] for lemma in one])
        sides.append([(words, masses), phrases, (words * is_own, masses * is_own)])
    return np.concatenate([_measures(*ours, *theirs) for ours, theirs in zip(*sides, strict=True)]).tolist()


def _measures(a: np.ndarray, masses_a: np.ndarray, b: np.ndarray, masses_b: np.ndarray) -> np.ndarray:
    """The cosine of the weighted sums, and each side's total and mean distance to its best matches."""
    distances = 1 - a @ b.T
    totals = np.array([distances.min(1) @ masses_a, distances.min(0) @ masses_b])
    means = totals / np.maximum([masses_a.sum(0), masses_b.sum(0)], 1e-9)
    cosines = (unit(masses_a.T @ a) * unit(masses_b.T @ b)).sum(1)
    return np.concatenate([cosines, np.sort(totals, 0).ravel(), np.sort(means, 0).ravel()])


def _rates(lemmas: Sequence[str], shared: Counter[str], seen: Counter[str]) -> np.ndarray:
    overall = (shared.total() + 1) / (seen.total() + 2)
    return np.array([(shared[lemma] + _PRIOR * overall) / (seen[lemma] + _PRIOR) for lemma in lemmas])
