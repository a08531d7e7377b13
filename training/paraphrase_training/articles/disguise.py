"""A rewrite heavier than any corpus or thesaurus gives.

People and chat models replace nearly every word but the names and numbers. The corpora's rewrites keep
most, and a network that saw only those would take a heavy rewrite for an independent report.
"""

import numpy as np

from paraphrase.features.articles.profile import Profile, Vocabulary, profile_of
from paraphrase.inference.word_vectors import unit

# The range of cosines between a word and what a rewriter puts in its place.
_LEAST_ALIKE, _MOST_ALIKE = 0.15, 0.85
_FUNCTION_WORD = 0.3  # a weight under which rewriters have little choice


def disguised(profile: Profile, share: float, seed: int) -> Profile:
    """`share` of the ordinary terms become made-up synonyms: another code, and a vector moved aside."""
    rng = np.random.default_rng(seed)
    size = len(profile.codes)
    is_ordinary = (profile.sounds == profile.codes) & profile.vectors.any(axis=1)
    chances = np.where(profile.weights < _FUNCTION_WORD, share / 2, share)
    is_replaced = is_ordinary & (rng.random(size) < chances)
    cosines = rng.uniform(_LEAST_ALIKE, _MOST_ALIKE, (size, 1))
    moved = cosines * profile.vectors + np.sqrt(1 - cosines**2) * unit(rng.normal(size=profile.vectors.shape))
    codes = rng.integers(2**32, size=size)
    vocabulary = Vocabulary(
        codes=np.where(is_replaced, codes, profile.codes),
        sounds=np.where(is_replaced, codes, profile.sounds),
        weights=profile.weights,
        vectors=np.where(is_replaced[:, None], unit(moved), profile.vectors).astype(np.float32),
    )
    return profile_of(profile.language, profile.sentences, profile.terms, vocabulary)
