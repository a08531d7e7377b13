"""Scores every pair of sentences cheaply, and keeps the few that may say the same thing."""

from dataclasses import dataclass

import numpy as np

from paraphrase import cancelling
from paraphrase.features.articles.profile import Profile
from paraphrase.timing import stage

_KEPT_A_SENTENCE = 2
_BLOCK_ROWS = 256
# Breaks ties between repeats of a sentence in favour of the one in the same place.
_PLACE_PENALTY = 1e-3


@dataclass(frozen=True)
class Side:
    """For each sentence of one article: its best partner, that partner's score, and the mean score."""

    partners: np.ndarray
    best: np.ndarray
    mean: np.ndarray


@dataclass(frozen=True)
class Candidates:
    """Sentence `rows[k]` of the first article with sentence `columns[k]` of the second, sorted."""

    rows: np.ndarray
    columns: np.ndarray
    scores: np.ndarray
    a: Side
    b: Side


def find_candidates(a: Profile, b: Profile) -> Candidates:
    keys_a, keys_b = _keys(a, b), _keys(b, a)
    top_a, side_a = _search(keys_a, keys_b)
    top_b, side_b = _search(keys_b, keys_a)
    rows = [np.repeat(np.arange(len(a)), top_a.shape[1]), top_b.ravel()]
    columns = [top_a.ravel(), np.repeat(np.arange(len(b)), top_b.shape[1])]
    # A sentence reworded past recognition is still found beside a pair that chose each other.
    mutual = np.flatnonzero(side_b.partners[side_a.partners] == np.arange(len(a)))
    for step in (-1, 1):
        rows.append(np.clip(mutual + step, 0, len(a) - 1))
        columns.append(np.clip(side_a.partners[mutual] + step, 0, len(b) - 1))
    kept_rows, kept_columns = np.divmod(
        np.unique(np.concatenate(rows) * len(b) + np.concatenate(columns)), len(b)
    )
    return Candidates(kept_rows, kept_columns, score_pairs(a, b, kept_rows, kept_columns), side_a, side_b)


def score_pairs(a: Profile, b: Profile, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    share = _lexical_share(a, b)
    lexical = paired_dots(a.sketches, b.sketches, rows, columns)
    return share * lexical + (1 - share) * paired_dots(a.contrasts, b.contrasts, rows, columns)


def paired_dots(a: np.ndarray, b: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    blocks = [slice(start, start + _BLOCK_ROWS) for start in range(0, len(rows), _BLOCK_ROWS)]
    return np.concatenate([np.einsum("kd,kd->k", a[rows[block]], b[columns[block]]) for block in blocks])


def _lexical_share(a: Profile, b: Profile) -> float:
    """Across languages only numbers and a few names are spelled alike."""
    return 0.5 if a.language == b.language else 0.25


def _keys(own: Profile, other: Profile) -> np.ndarray:
    share = _lexical_share(own, other)
    return np.hstack([own.sketches * share**0.5, own.contrasts * (1 - share) ** 0.5])


def _search(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, Side]:
    """In blocks of rows, so that memory grows with the length and not with its square."""
    places_own, places_other = (
        np.linspace(0, _PLACE_PENALTY, len(keys), dtype=np.float32) for keys in (own, other)
    )
    top = np.zeros((len(own), min(_KEPT_A_SENTENCE, len(other))), dtype=np.int64)
    best, mean = np.zeros((2, len(own)), dtype=np.float32)
    for start in range(0, len(own), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        cancelling.check()
        with stage("articles"):
            scores = own[block] @ other.T
            best[block] = scores.max(axis=1)
            # Without the best itself, which would be the whole mean against a lone sentence.
            mean[block] = (scores.sum(axis=1) - best[block]) / len(other)
            scores -= np.abs(places_own[block, None] - places_other)
            for rank in range(top.shape[1]):
                top[block, rank] = scores.argmax(axis=1)
                scores[np.arange(len(scores)), top[block, rank]] = -np.inf
    return top, Side(top[:, 0], best, mean)
