"""How good a set of verdicts is. Every figure is in percent."""

from collections.abc import Callable

import numpy as np
from sklearn import metrics

Measure = Callable[[np.ndarray, np.ndarray], float]
THRESHOLD = 0.5


def accuracy(truth: np.ndarray, probabilities: np.ndarray) -> float:
    return 100 * float(np.mean((probabilities >= THRESHOLD) == truth))


def balanced_accuracy(truth: np.ndarray, probabilities: np.ndarray) -> float:
    right = (probabilities >= THRESHOLD) == truth
    return 100 * float(np.mean([right[truth == side].mean() for side in np.unique(truth)]))


def f1(truth: np.ndarray, probabilities: np.ndarray) -> float:
    said = probabilities >= THRESHOLD
    return 200 * float((said & (truth == 1)).sum() / max(said.sum() + truth.sum(), 1))


def auc(truth: np.ndarray, scores: np.ndarray) -> float:
    if len(np.unique(truth)) < 2:
        return float("nan")
    return 100 * float(metrics.roc_auc_score(truth, scores))


def calibration_error(truth: np.ndarray, probabilities: np.ndarray, n_bins: int = 10) -> float:
    """The gap between probability and share of paraphrases, averaged over bins of equal width."""
    gaps = np.bincount(bin_indexes(probabilities, n_bins), probabilities - truth)
    return 100 * float(np.abs(gaps).sum() / len(truth))


def bin_indexes(probabilities: np.ndarray, n_bins: int) -> np.ndarray:
    return np.clip((probabilities * n_bins).astype(int), 0, n_bins - 1)


def class_accuracy(truth: np.ndarray, predicted: np.ndarray) -> float:
    return 100 * float(np.mean(truth == predicted))


def micro_f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    """With one label a pair, each mistake costs precision and recall alike, so this is the accuracy."""
    return class_accuracy(truth, predicted)


def macro_f1(truth: np.ndarray, predicted: np.ndarray) -> float:
    return 100 * float(metrics.f1_score(truth, predicted, average="macro"))


def bootstrap_interval(
    measure: Measure, truth: np.ndarray, predicted: np.ndarray, rounds: int = 300
) -> tuple[float, float]:
    """The central 95% of the measure over seeded resamples of the pairs."""
    rng = np.random.default_rng(0)
    samples = (rng.integers(len(truth), size=len(truth)) for _ in range(rounds))
    low, high = np.nanpercentile([measure(truth[rows], predicted[rows]) for rows in samples], [2.5, 97.5])
    return float(low), float(high)
