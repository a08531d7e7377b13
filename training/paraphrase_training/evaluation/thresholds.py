"""Choosing a threshold on labelled pairs."""

from typing import NamedTuple

import numpy as np

_CANDIDATES = [*(step / 100 for step in range(1, 100)), 0.995, 0.999]
# Precision over fewer pairs than this says nothing.
FEWEST_ACCEPTED = 10


class Cut(NamedTuple):
    """Precision and recall are in percent."""

    threshold: float
    accepted: int
    precision: float
    recall: float


def cut_at(threshold: float, truth: np.ndarray, probabilities: np.ndarray) -> Cut:
    accepted = truth[probabilities >= threshold]
    found = int(accepted.sum())
    return Cut(
        threshold, len(accepted), 100 * found / max(len(accepted), 1), 100 * found / max(truth.sum(), 1)
    )


def cut_for_precision(wanted: float, truth: np.ndarray, probabilities: np.ndarray) -> Cut | None:
    """The lowest threshold that gives the wanted precision (0 to 1), or failing that the most precise one."""
    cuts = [cut_at(each, truth, probabilities) for each in _CANDIDATES]
    cuts = [cut for cut in cuts if cut.accepted >= FEWEST_ACCEPTED]
    return max(cuts, key=lambda cut: min(cut.precision, 100 * wanted), default=None)


def precision_advice(wanted: float, cut: Cut | None) -> str:
    goal = f"{100 * wanted:g}% precision"
    if cut is None:
        return f"No threshold is suggested for {goal}: none accepts {FEWEST_ACCEPTED} pairs."
    figures = f"threshold {cut.threshold:g} (precision {cut.precision:.1f}%, recall {cut.recall:.1f}%)"
    if round(cut.precision - 100 * wanted, 6) < 0:
        return f"No threshold gives {goal}. The nearest is {figures}."
    return f"For {goal}, use {figures}."
