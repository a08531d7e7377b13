"""What each threshold gives on labelled pairs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

# Ascending. High precision is often to be had only among the surest verdicts, so the steps are finer there.
THRESHOLDS = [*(step / 100 for step in range(1, 100)), *(step / 1000 for step in range(991, 1000)), 0.9999]
# Precision over fewer pairs than this says nothing.
FEWEST_ACCEPTED = 10


class Cut(NamedTuple):
    """Precision and recall are in percent."""

    threshold: float
    accepted: int
    precision: float
    recall: float

    def __str__(self) -> str:
        return f"threshold {self.threshold:g} (precision {self.precision:.1f}%, recall {self.recall:.1f}%)"


def cut_at(threshold: float, truth: np.ndarray, probabilities: np.ndarray) -> Cut:
    accepted = truth[probabilities >= threshold]
    found = int(accepted.sum())
    return Cut(
        threshold, len(accepted), 100 * found / max(len(accepted), 1), 100 * found / max(int(truth.sum()), 1)
    )


def every_cut(truth: np.ndarray, probabilities: np.ndarray) -> list[Cut]:
    return [cut_at(each, truth, probabilities) for each in THRESHOLDS]


def cut_for_precision(wanted: float, truth: np.ndarray, probabilities: np.ndarray) -> Cut | None:
    """The lowest threshold that gives the wanted precision (0 to 1), or failing that the most precise one.

    It is fitted to these very pairs, and promises nothing for others: `promises.promise` does.
    """
    cuts = [cut for cut in every_cut(truth, probabilities) if cut.accepted >= FEWEST_ACCEPTED]
    return max(cuts, key=lambda cut: min(cut.precision, 100 * wanted), default=None)


def first_copies(pairs: Iterable[tuple[str, str, str]]) -> list[int]:
    """The rows of (text, text, label) that repeat no earlier one. A repeat is no new evidence."""
    firsts: dict[tuple[frozenset[str], str], int] = {}
    for row, (text_a, text_b, label) in enumerate(pairs):
        firsts.setdefault((frozenset((text_a.strip(), text_b.strip())), label), row)
    return list(firsts.values())
