"""What holds for sentence pairs under every model: one order, identical texts, and the caps."""

from collections.abc import Sequence

import numpy as np

from paraphrase import cancelling
from paraphrase.graders.caps import allowed_grades
from paraphrase.graders.protocol import SentenceGrader, SentencePair
from paraphrase.inference.encodings import Encodings
from paraphrase.results import GRADES
from paraphrase.text.sentence import Sentence

_IDENTICAL = (1.0, 0.0, 0.0)
# Bounds the memory of a large batch, and lets its caller give up between parts.
_PAIRS_AT_ONCE = 64


def grade_pairs(encodings: Encodings, pairs: Sequence[SentencePair], grader: SentenceGrader) -> np.ndarray:
    """[pairs, 3]: the probabilities of precise, near and non."""
    grades = np.tile(np.array(_IDENTICAL), (len(pairs), 1))
    differing = [row for row, (a, b) in enumerate(pairs) if a.text != b.text]
    for first in range(0, len(differing), _PAIRS_AT_ONCE):
        cancelling.check()
        rows = differing[first : first + _PAIRS_AT_ONCE]
        ordered = [in_canonical_order(*pairs[row]) for row in rows]
        grades[rows] = grader.grade(ordered, encodings)
        for row, pair in zip(rows, ordered, strict=True):
            best, worst = map(GRADES.index, allowed_grades(encodings.models, *pair))
            if worst - best < len(GRADES) - 1:
                grades[row] = np.bincount(np.clip(range(len(GRADES)), best, worst), grades[row], len(GRADES))
    return grades


def in_canonical_order(a: Sentence, b: Sentence) -> SentencePair:
    """One pass in a fixed order makes the answer the same both ways round."""
    return (a, b) if (len(a.words), a.text) <= (len(b.words), b.text) else (b, a)
