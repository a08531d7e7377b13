"""What the link network reads about a candidate pair of sentences."""

from itertools import pairwise

import numpy as np

from paraphrase import cancelling
from paraphrase.features.articles.candidates import Candidates, paired_dots, score_pairs
from paraphrase.features.articles.profile import Profile
from paraphrase.timing import stage

_SAME_SOUND = 0.9
_CHUNK = 512


def link_features(a: Profile, b: Profile, found: Candidates) -> np.ndarray:
    """[candidates, features]. A feature with two sides comes for the shorter sentence first."""
    rows, columns = found.rows, found.columns
    chunks = [slice(start, start + _CHUNK) for start in range(0, len(rows), _CHUNK)]
    matched_a, matched_b = np.concatenate([_matched(a, b, rows[k], columns[k]) for k in chunks], axis=1)
    sides_a = np.column_stack([matched_a, *_standing(a, b, found, flipped=False)])
    sides_b = np.column_stack([matched_b, *_standing(a, b, found, flipped=True)])
    a_is_shorter = (a.masses[rows] <= b.masses[columns])[:, None]
    before, after = (_neighbour(a, b, found, step) for step in (-1, 1))
    whole = [
        np.log(min(len(a), len(b), 40)),
        np.log(min(max(len(a), len(b)), 400)),
        max(found.a.best.mean(), found.b.best.mean()),
    ]
    return np.column_stack(
        [
            paired_dots(a.sketches, b.sketches, rows, columns),
            paired_dots(a.meanings, b.meanings, rows, columns),
            paired_dots(a.contrasts, b.contrasts, rows, columns),
            _shared_parts(a, b, rows, columns),
            np.where(a_is_shorter, sides_a, sides_b),
            np.where(a_is_shorter, sides_b, sides_a),
            np.maximum(before, after),
            np.minimum(before, after),
            np.tile(np.array(whole), (len(rows), 1)),
        ]
    ).astype(np.float32)


def _matched(a: Profile, b: Profile, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """[2, pairs, 5]: how well each sentence's terms are matched by their nearest in the other."""
    bests_a, bests_b = [], []
    cancelling.check()
    with stage("articles"):
        for row, column in zip(rows, columns, strict=True):
            own, other = a.terms[row], b.terms[column]
            similarity = np.minimum(a.vectors[own] @ b.vectors[other].T, 0.99)
            if a.language != b.language:
                similarity = np.maximum(similarity, _SAME_SOUND * (a.sounds[own, None] == b.sounds[other]))
            similarity[a.codes[own, None] == b.codes[other]] = 1
            bests_a.append(similarity.max(axis=1))
            bests_b.append(similarity.max(axis=0))
    return np.stack([_shares(a, rows, bests_a), _shares(b, columns, bests_b)])


def _shares(profile: Profile, sentences: np.ndarray, bests: list[np.ndarray]) -> np.ndarray:
    starts = np.cumsum([0] + [len(best) for best in bests[:-1]])
    best = np.concatenate(bests)
    weights = profile.weights[np.concatenate([profile.terms[index] for index in sentences])]

    def mean(values: np.ndarray, by: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values * by, starts) / np.add.reduceat(by, starts)

    close = np.clip((best - 0.4) / 0.35, 0, 1)
    exact = best == 1
    return np.column_stack(
        [
            mean(exact, weights),
            mean(best, weights),
            mean(close, weights),
            mean(close, weights**4),
            mean(close, weights**0),
        ]
    )


def _shared_parts(a: Profile, b: Profile, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Word pairs in common, numbers in common, and numbers that only one or each sentence has."""
    bigrams_a, bigrams_b = ([set(pairwise(p.codes[own].tolist())) for own in p.terms] for p in (a, b))
    numbers_a, numbers_b = ([{number.value for number in s.numbers} for s in p.sentences] for p in (a, b))
    parts = []
    for row, column in zip(rows, columns, strict=True):
        own, other = bigrams_a[row], bigrams_b[column]
        alone = len(numbers_a[row] - numbers_b[column]), len(numbers_b[column] - numbers_a[row])
        parts.append(
            (
                len(own & other) / (min(len(own), len(other)) + 1),
                min(len(numbers_a[row] & numbers_b[column]), 3),
                min(*alone, 2),
                min(max(alone), 2),
            )
        )
    return np.array(parts)


def _standing(a: Profile, b: Profile, found: Candidates, *, flipped: bool) -> list[np.ndarray]:
    """One sentence's size, how the pair ranks among its choices, and signs that it is half of a split."""
    profile, side = (b, found.b) if flipped else (a, found.a)
    own, other = (found.columns, found.rows) if flipped else (found.rows, found.columns)
    sibling = np.zeros(len(own))
    for step in (-1, 1):
        beside = np.clip(own + step, 0, len(profile) - 1)
        agrees = (beside != own) & (side.partners[beside] == other)
        sibling = np.maximum(sibling, agrees * side.best[beside])
    return [
        np.log(profile.masses[own] + 0.5),
        side.best[own] - found.scores,
        side.partners[own] == other,
        found.scores - side.mean[own],
        sibling,
    ]


def _neighbour(a: Profile, b: Profile, found: Candidates, step: int) -> np.ndarray:
    """The pair one step along the diagonal: its score, who chose it, and whether both articles end there."""
    rows, columns = np.clip(found.rows + step, 0, len(a) - 1), np.clip(found.columns + step, 0, len(b) - 1)
    moved_a, moved_b = rows != found.rows, columns != found.columns
    exists = moved_a & moved_b
    choices = (found.a.partners[rows] == columns).astype(int) + (found.b.partners[columns] == rows)
    return np.column_stack([exists * score_pairs(a, b, rows, columns), exists * choices, ~moved_a & ~moved_b])
