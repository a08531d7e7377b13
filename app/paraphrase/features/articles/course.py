"""Whether two articles take the same course. A loose rewrite keeps its source's points and their order.

Two authors on one topic share its words, but not where in the text each of them falls.
"""

import numpy as np

from paraphrase.features.articles.links import Linking
from paraphrase.features.articles.profile import Profile
from paraphrase.features.articles.whole import Features
from paraphrase.inference.word_vectors import unit

_MOST_RUNS = 40  # a longer article is pooled into this many runs of sentences
_MOST_TERMS = 400  # the rarest
_CONTENT = 0.35  # the least weight of a term that says something
_NEAR, _SYNONYM = 0.4, 0.75  # cosines of word vectors


def course_features(linking: Linking) -> Features:
    a, b = linking.a, linking.b
    features = _sentence_course(a, b) | _term_course(a, b)
    return {name: float(value) for name, value in features.items()}


def _sentence_course(a: Profile, b: Profile) -> dict[str, np.floating | float]:
    scores = _runs(a) @ _runs(b).T
    forwards, backwards = _best_path(scores), _best_path(scores[:, ::-1])
    partners = scores.argmax(axis=1)
    is_mutual = scores.argmax(axis=0)[partners] == np.arange(len(scores))
    return {
        "path": forwards,
        "path_over_reversed": forwards - backwards,
        "path_over_mean": forwards - scores.mean(),
        "weakest_partners": np.quantile(scores.max(axis=1), 0.25),
        "mutual": is_mutual.sum() / (min(scores.shape) + 1),
        "partners_in_order": _correlation(np.arange(len(scores)), partners, np.ones(len(scores))),
    }


def _runs(profile: Profile) -> np.ndarray:
    run_of = np.arange(len(profile)) * min(len(profile), _MOST_RUNS) // len(profile)
    starts = np.flatnonzero(np.diff(run_of, prepend=-1))
    return unit(np.add.reduceat(profile.contrasts * profile.masses[:, None], starts))


def _best_path(scores: np.ndarray) -> float:
    """The mean score when each row takes a column, and none goes back before the last one's."""
    totals = np.zeros(scores.shape[1])
    for row in scores:
        totals = np.maximum.accumulate(totals) + row
    return float(totals.max() / len(scores))


def _term_course(a: Profile, b: Profile) -> dict[str, np.floating | float]:
    """Terms that an article uses once are its details. Those that it repeats are its topic."""
    (own, own_places, own_counts), (other, other_places, other_counts) = _terms(a), _terms(b)
    cosines = a.vectors[own] @ b.vectors[other].T
    is_same = (a.codes[own, None] == b.codes[other]) | (a.sounds[own, None] == b.sounds[other])
    closeness = np.where(is_same, 1, np.clip((cosines - _NEAR) / (_SYNONYM - _NEAR), 0, 1))
    is_nearby = np.abs(own_places[:, None] - other_places) < 0.15
    features = {}
    for name, profile, terms, counts, axis in (
        ("a", a, own, own_counts, 1),
        ("b", b, other, other_counts, 0),
    ):
        weights, best = profile.weights[terms] / counts**2, closeness.max(axis=axis)
        features[f"details_{name}"] = weights @ best / (weights.sum() + 1)
        features[f"details_in_place_{name}"] = (
            weights @ (closeness * is_nearby).max(axis=axis) / (weights.sum() + 1)
        )
    partners = closeness.argmax(axis=1)
    trust = closeness.max(axis=1) ** 2 * a.weights[own] / (own_counts * other_counts[partners])
    features["details_in_order"] = _correlation(own_places, other_places[partners], trust)
    return features


def _terms(profile: Profile) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The terms that say most, the mean place of each from 0 to 1, and their counts."""
    stream = np.concatenate(profile.terms)
    counts = np.bincount(stream, minlength=len(profile.codes))
    places = np.bincount(stream, np.linspace(0, 1, len(stream)), len(counts)) / counts
    count = np.clip((profile.weights >= _CONTENT).sum(), 1, _MOST_TERMS)
    terms = np.argsort(-profile.weights, kind="stable")[:count]
    return terms, places[terms], counts[terms]


def _correlation(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> float:
    """Drawn towards 0 where little weight stands behind it."""
    total = weights.sum() + 1e-6
    x, y = x - weights @ x / total, y - weights @ y / total
    spread = np.sqrt((weights @ x**2) * (weights @ y**2))
    return float(weights @ (x * y) / (spread + 1e-3) * total / (total + 2))
