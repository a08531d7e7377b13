"""What the hybrid article classifier reads. Every feature means the same in each language."""

from itertools import pairwise

import numpy as np

from paraphrase.features.articles.dates import months_in, weekdays_in
from paraphrase.features.articles.links import Linking
from paraphrase.features.articles.profile import Profile
from paraphrase.features.figures import have_conflict
from paraphrase.inference.word_vectors import unit

Features = dict[str, float]

_LEAD_MASS = 12.0  # about a headline and two sentences
_RARE = 0.6
_KEYWORDS = 10
_LONGEST_MASS = 1000.0  # longer texts are graded as if they were this long


def wording_features(linking: Linking) -> Features:
    """Those that rest on shared words, and so say nothing across languages. Side a is the shorter article."""
    a, b, found = linking.a, linking.b, linking.found
    _, in_a, in_b = np.intersect1d(a.codes, b.codes, return_indices=True)
    tfidf_a, tfidf_b = _tfidf(a, len(a)), _tfidf(b, len(b))
    lead_a, lead_b = _tfidf(a, _lead_length(a)), _tfidf(b, _lead_length(b))
    features = {
        "tfidf": tfidf_a[in_a] @ tfidf_b[in_b],
        "tfidf_rare": unit(tfidf_a * a.weights)[in_a] @ unit(tfidf_b * b.weights)[in_b],
        "tfidf_leads": lead_a[in_a] @ lead_b[in_b],
        "centroids": unit(tfidf_a @ a.vectors) @ unit(tfidf_b @ b.vectors),
        "lead_centroids": unit(lead_a @ a.vectors) @ unit(lead_b @ b.vectors),
        "rare_shared": np.log1p(min((a.weights[in_a] > _RARE).sum(), 40)),
        "best_pairs": np.sort(found.a.best)[-3:].mean(),
    }
    sides = (("a", a, found.a, in_a, tfidf_a, lead_a), ("b", b, found.b, in_b, tfidf_b, lead_b))
    for name, profile, side, shared, tfidf, lead in sides:
        is_shared = np.zeros(len(profile.codes))
        is_shared[shared] = 1
        rare = profile.weights > _RARE
        features |= {
            f"terms_{name}": is_shared @ profile.weights / profile.weights.sum(),
            f"tfidf_{name}": is_shared @ tfidf**2,
            f"rare_{name}": (is_shared[rare].sum() + 0.25) / (rare.sum() + 1),
            f"keywords_{name}": is_shared[np.argsort(-tfidf, kind="stable")[:_KEYWORDS]].mean(),
            f"lead_terms_{name}": is_shared @ lead**2,
            f"lead_best_{name}": side.best[: _lead_length(profile)].max(),
            f"best_{name}": np.average(side.best, weights=profile.masses),
        }
    for size in (2, 3, 5):
        grams_a, grams_b = _ngrams(a, size), _ngrams(b, size)
        common = len(np.intersect1d(grams_a, grams_b, assume_unique=True))
        # The root spreads out the small shares at which reuse begins to show.
        features[f"{size}grams_a"] = (common / max(len(grams_a), 1)) ** 0.5
        features[f"{size}grams_b"] = (common / max(len(grams_b), 1)) ** 0.5
    return {name: float(value) for name, value in features.items()}


def alignment_features(linking: Linking) -> Features:
    a, b, links = linking.a, linking.b, linking.links()
    steps = [after.column - before.column for before, after in pairwise(links)]
    features = {
        "in_order": (sum(step >= 0 for step in steps) + 1) / (len(steps) + 2),
        "unbroken": sum(step in (0, 1) for step in steps) / (len(steps) + 1),
        "links": np.log1p(min(len(links), 20)),
    }
    for name, profile, best in zip("ab", (a, b), linking.best_probabilities(), strict=True):
        features |= {
            f"covered_{name}": np.average(best, weights=profile.masses),
            f"loosely_covered_{name}": np.average(np.minimum(best / 0.3, 1), weights=profile.masses),
            f"surely_covered_{name}": np.average(best**6, weights=profile.masses),
            f"lead_covered_{name}": best[: _lead_length(profile)].max(),
        }
    values = [(a.values(link.row, link.row + 1), b.values(link.column, link.column + 1)) for link in links]
    both = [(own, other) for own, other in values if own and other]
    conflicts = sum(have_conflict(own, other) for own, other in both)
    features["linked_numbers_conflict"] = conflicts / (len(both) + 1)
    return {name: float(value) for name, value in features.items()}


def fact_features(a: Profile, b: Profile) -> Features:
    """Sizes, numbers and dates."""
    size_a, size_b = float(a.masses.sum()), float(b.masses.sum())
    values_a, values_b = a.values(), b.values()
    features = {
        "size_a": np.log1p(min(size_a, _LONGEST_MASS)),
        "size_b": np.log1p(min(size_b, _LONGEST_MASS)),
        "size_ratio": min(size_a, size_b) / max(size_a, size_b),
        "large_numbers_shared": np.log1p(min(sum(value > 31 for value in values_a & values_b), 10)),
    }
    for name, profile, own, other in (("a", a, values_a, values_b), ("b", b, values_b, values_a)):
        lead = profile.values(0, _lead_length(profile))
        # From -1, all missing from the other article, through 0, no numbers, to 1, all found there.
        features[f"numbers_{name}"] = (len(own & other) - len(own - other)) / (len(own) + 1)
        features[f"lead_numbers_{name}"] = (len(lead & other) - len(lead - other)) / (len(lead) + 1)
    text_a, text_b = ("\n".join(sentence.text for sentence in profile.sentences) for profile in (a, b))
    for name, find in (("weekdays", weekdays_in), ("months", months_in)):
        named_a, named_b = find(text_a), find(text_b)
        features[f"{name}_shared"] = len(named_a & named_b) / (len(named_a | named_b) + 0.5)
        features[f"{name}_conflict"] = bool(named_a and named_b and not named_a & named_b)
    return {name: float(value) for name, value in features.items()}


def _lead_length(profile: Profile) -> int:
    return int(np.searchsorted(np.cumsum(profile.masses), _LEAD_MASS)) + 1


def _tfidf(profile: Profile, sentences: int) -> np.ndarray:
    counts = np.bincount(np.concatenate(profile.terms[:sentences]), minlength=len(profile.codes))
    return unit(np.log1p(counts) * profile.weights)


def _ngrams(profile: Profile, size: int) -> np.ndarray:
    codes = profile.codes[np.concatenate(profile.terms)].astype(np.uint64)
    count = max(len(codes) - size + 1, 0)
    hashes = np.zeros(count, dtype=np.uint64)
    for offset in range(size):
        hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + codes[offset : offset + count]
    return np.unique(hashes)
