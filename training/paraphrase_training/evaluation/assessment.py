"""A model's verdicts on a labelled table, and the figures that they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from paraphrase.cache.protocol import Cache
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.graders import open_model
from paraphrase.inference.models import Models
from paraphrase.measuring.cuts import cut_at, first_copies
from paraphrase.measuring.measurement import Measurement, truth_of
from paraphrase.options import ModelName, Options
from paraphrase.results import GRADES
from paraphrase_training import metrics
from paraphrase_training.corpora.pair import Pair

_PAIRS_AT_ONCE = 128
_BINS = 10


class Section(NamedTuple):
    """A table of text, for the terminal and for the report alike."""

    title: str
    header: list[str]
    rows: list[list[str]]


class Mistake(NamedTuple):
    place: str
    label: str
    probability: float
    text_a: str
    text_b: str


class Bin(NamedTuple):
    lowest: float
    highest: float
    n_pairs: int
    probability: float
    share: float


@dataclass(frozen=True)
class Assessment:
    pairs: Sequence[Pair]
    options: Options
    probabilities: np.ndarray
    grades: np.ndarray

    @cached_property
    def truth(self) -> np.ndarray:
        """Which pairs are paraphrases by their labels, at the chosen `min_grade`."""
        return truth_of([pair.label for pair in self.pairs], self.options.min_grade)

    def measurement(self, model: ModelName, wanted: float) -> Measurement:
        """As `paraphrase measure` makes it."""
        rows = first_copies((pair.text_a, pair.text_b, pair.label) for pair in self.pairs)
        return Measurement(model, self.truth[rows], self.probabilities[rows], self.options.threshold, wanted)

    @property
    def verdicts(self) -> np.ndarray:
        return self.probabilities >= self.options.threshold

    @property
    def has_both_classes(self) -> bool:
        return bool(self.truth.any() and not self.truth.all())

    @cached_property
    def graded_labels(self) -> np.ndarray | None:
        """None unless every paraphrase is labelled precise or near."""
        labels = [pair.label for pair in self.pairs]
        return None if "yes" in labels or set(labels) == {"non"} else np.array(labels)

    def figures(self) -> Section:
        truth, verdicts = self.truth, self.verdicts
        measures: list[tuple[str, metrics.Measure, np.ndarray, np.ndarray]] = [
            ("accuracy", metrics.accuracy, truth, verdicts)
        ]
        if self.has_both_classes:
            measures += [
                ("balanced accuracy", metrics.balanced_accuracy, truth, verdicts),
                ("precision", lambda *both: cut_at(0.5, *both).precision, truth, verdicts),
                ("recall", lambda *both: cut_at(0.5, *both).recall, truth, verdicts),
                ("F1 of paraphrases", metrics.f1, truth, verdicts),
                ("micro F1", metrics.micro_f1, truth, verdicts),
                ("macro F1", metrics.macro_f1, truth, verdicts),
                ("AUC", metrics.auc, truth, self.probabilities),
            ]
        measures.append(("calibration error", metrics.calibration_error, truth, self.probabilities))
        if (labels := self.graded_labels) is not None:
            measures += [
                ("three grades: accuracy and micro F1", metrics.micro_f1, labels, self.grades),
                ("three grades: macro F1", metrics.macro_f1, labels, self.grades),
            ]
        rows = []
        for name, measure, expected, found in measures:
            low, high = metrics.bootstrap_interval(measure, expected, found)
            rows.append([name, f"{measure(expected, found):.1f}", f"{low:.1f} to {high:.1f}"])
        return Section("Figures", ["measure", "%", "95% interval"], rows)

    def confusion(self) -> Section:
        labels = self.graded_labels
        names: Sequence[str] = GRADES
        said = self.grades
        if labels is None:
            names = "yes", "no"
            labels, said = np.where(self.truth, *names), np.where(self.verdicts, *names)
        rows = [
            [f"labelled {label}", *(f"{np.sum((labels == label) & (said == name)):,}" for name in names)]
            for label in names
        ]
        return Section("Confusion matrix", ["pairs", *(f"called {name}" for name in names)], rows)

    def bins(self) -> list[Bin]:
        indexes = metrics.bin_indexes(self.probabilities, _BINS)
        return [
            Bin(
                index / _BINS,
                (index + 1) / _BINS,
                int(np.sum(indexes == index)),
                float(self.probabilities[indexes == index].mean()),
                float(self.truth[indexes == index].mean()),
            )
            for index in np.unique(indexes).tolist()
        ]

    def calibration(self) -> Section:
        rows = [
            [f"{lowest:.1f} to {highest:.1f}", f"{n_pairs:,}", f"{probability:.2f}", f"{share:.2f}"]
            for lowest, highest, n_pairs, probability, share in self.bins()
        ]
        return Section("Calibration", ["probability", "pairs", "mean", "share of paraphrases"], rows)

    def mistakes(self, count: int) -> dict[str, list[Mistake]]:
        """The surest `count` of each kind, under a title."""
        order = np.argsort(-np.abs(self.probabilities - self.truth), kind="stable")
        wrong = order[(self.verdicts != self.truth)[order]]
        kinds = {"Wrongly accepted": wrong[~self.truth[wrong]], "Missed": wrong[self.truth[wrong]]}
        return {
            f"{kind}: the worst {min(count, len(rows))} of {len(rows):,}": list(
                map(self._mistake, rows[:count])
            )
            for kind, rows in kinds.items()
            if len(rows)
        }

    def _mistake(self, row: int) -> Mistake:
        pair = self.pairs[row]
        label = "no" if pair.label == "non" and self.graded_labels is None else pair.label
        return Mistake(pair.source, label, float(self.probabilities[row]), pair.text_a, pair.text_b)


def assess(
    models: Models, cache: Cache, pairs: Sequence[Pair], model: ModelName, options: Options
) -> Assessment:
    """Through the code that serves. Every pair must be one that it accepts."""
    comparer, opened = SentenceComparer(models, cache), open_model(model, models)
    probabilities, grades = [], []
    for first in tqdm(range(0, len(pairs), _PAIRS_AT_ONCE), model, leave=False, mininterval=2):
        read = [
            comparer.read_pair(pair.text_a, pair.text_b, opened, options)
            for pair in pairs[first : first + _PAIRS_AT_ONCE]
        ]
        for verdict in comparer.compare(read, opened, options):
            probabilities.append(verdict.probability)
            grades.append(verdict.grade)
    return Assessment(pairs, options, np.array(probabilities), np.array(grades))
