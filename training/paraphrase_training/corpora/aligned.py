"""Sentence pairs out of rewritten articles: long, loosely reworded, and with rivals on the same topic."""

from collections.abc import Iterable, Iterator

import numpy as np

from paraphrase.text.reading import read_article
from paraphrase.text.sentence import Sentence
from paraphrase_training.corpora.clusters import Row
from paraphrase_training.corpora.held_out import GroupSplit, chance

# Shares of stems in common. Above the range a sentence was hardly changed, and below it the match is a guess.
_REWORDED = 0.25, 0.8
_RIVAL_SHARE = 0.6  # of the true match's overlap, at most
_LEAST_STEMS = 6
_SHORTEST_STEM = 4  # shorter ones are mostly function words
_WITH_RIVAL = 0.5


def aligned_rows(articles: Iterable[Row]) -> list[Row]:
    """Articles that the usual split keeps for testing give none."""
    return [
        {"text_a": a.text, "text_b": b.text, "label": label, "group": row["group"]}
        for row in articles
        if GroupSplit().of(row["group"]) != "test"
        for a, b, label in _pairs(_sentences(row["text_a"]), _sentences(row["text_b"]))
    ]


def _pairs(own: list[Sentence], other: list[Sentence]) -> Iterator[tuple[Sentence, Sentence, int]]:
    stems, other_stems = list(map(_stems, own)), list(map(_stems, other))
    overlaps = np.array([[len(a & b) / max(len(a | b), 1) for b in other_stems] for a in stems])
    for row, column in enumerate(overlaps.argmax(1)):
        best = overlaps[row, column]
        is_mutual = overlaps[:, column].argmax() == row
        if not is_mutual or len(stems[row]) < _LEAST_STEMS or not _REWORDED[0] <= best <= _REWORDED[1]:
            continue
        yield own[row], other[column], 1
        # A neighbour may be the other half of a split sentence.
        is_rival = (abs(np.arange(len(other)) - column) > 1) & (overlaps[row] <= _RIVAL_SHARE * best)
        if is_rival.any() and chance(own[row].text) < _WITH_RIVAL:
            yield own[row], other[np.where(is_rival, overlaps[row], -1).argmax()], 0


def _sentences(text: str) -> list[Sentence]:
    return [passage.sentence for passage in read_article(text).passages]


def _stems(sentence: Sentence) -> set[str]:
    return {word.stem for word in sentence.words if len(word.stem) >= _SHORTEST_STEM or word.kind == "number"}
