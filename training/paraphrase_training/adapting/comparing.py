"""Before and after, on pairs that chose nothing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from paraphrase.cache.protocol import Cache
from paraphrase.inference.models import Models
from paraphrase.options import ModelName
from paraphrase.results import GRADES
from paraphrase_training import metrics
from paraphrase_training.adapting.parts import Parts
from paraphrase_training.adapting.replay import GeneralPairs
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import Scored, score_pairs, served_grades

_OWN_THRESHOLD = "balanced accuracy, each at its own threshold"
# A smaller loss on general pairs is within what two runs differ by.
_NOTABLE_FORGETTING = 5


class Outcome(NamedTuple):
    """One bundle's grades."""

    tuning: Scored
    held_out: Scored
    general: Scored

    def probabilities(self, model: ModelName) -> list[np.ndarray]:
        return [each.probabilities()[model] for each in self]


class Change(NamedTuple):
    before: float
    after: float
    # The 95% interval of the difference.
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    model: ModelName
    thresholds: tuple[float, float]
    changes: dict[str, Change]
    general: Change

    @property
    def losses(self) -> list[str]:
        """Judged by the measures that moving a threshold cannot improve."""
        judged = {"balanced accuracy": self.changes[_OWN_THRESHOLD], "AUC": self.changes["AUC"]}
        return [name for name, each in judged.items() if round(each.after, 1) < round(each.before, 1)]

    def table(self) -> str:
        changes = self.changes | {"accuracy on general pairs, at 0.5": self.general}
        rows: list[list[object]] = [
            [name, before, after, f"{after - before:+.1f} ({low:+.1f} to {high:+.1f})"]
            for name, (before, after, low, high) in changes.items()
        ]
        thresholds = [
            "its own threshold, from the tuning pairs",
            *(f"{each:.2f}" for each in self.thresholds),
            "",
        ]
        rows.insert(list(changes).index(_OWN_THRESHOLD) + 1, list(thresholds))
        return table(
            f"{self.model} on the held-out pairs, %", ["measure", "before", "after", "change (95%)"], rows
        )

    def verdict(self) -> str:
        if self.losses:
            said = f"WORSE than before on the held-out pairs, in {' and '.join(self.losses)}."
        elif max(self.changes[name].low for name in (_OWN_THRESHOLD, "AUC")) > 0:
            said = "better than before on the held-out pairs."
        else:
            said = "no worse than before, but any gain in telling pairs apart is within chance."
        if (lost := self.general.before - self.general.after) >= _NOTABLE_FORGETTING:
            said += f" It has lost {lost:.0f} points on general pairs, so keep it to this field."
        return f"{self.model} is {said}"


def outcome_of(models: Models, cache: Cache, parts: Parts, general: GeneralPairs, title: str) -> Outcome:
    return Outcome(
        *(score_pairs(models, cache, each, title) for each in (parts.tuning, parts.held_out, general.checked))
    )


def compare(model: ModelName, before: Outcome, after: Outcome) -> Comparison:
    tuning, held_out, general = map(
        np.column_stack, zip(before.probabilities(model), after.probabilities(model), strict=True)
    )
    old, new = (even_threshold(before.tuning.truth, each) for each in tuning.T)
    truth = before.held_out.truth
    changes = {
        _OWN_THRESHOLD: change_in(metrics.balanced_accuracy, truth, held_out >= (old, new)),
        "balanced accuracy at 0.5": change_in(metrics.balanced_accuracy, truth, held_out),
        "accuracy at 0.5": change_in(metrics.accuracy, truth, held_out),
        "F1 at 0.5": change_in(metrics.f1, truth, held_out),
        "AUC": change_in(metrics.auc, truth, held_out),
        "calibration error": change_in(metrics.calibration_error, truth, held_out),
    }
    labels = [pair.label for pair in before.held_out.pairs]
    if "yes" not in labels:
        grades = np.column_stack([served_grades(each.held_out.grades[model]) for each in (before, after)])
        wanted = np.array([GRADES.index(label) for label in labels])
        changes["accuracy in three grades"] = change_in(metrics.class_accuracy, wanted, grades)
    return Comparison(model, (old, new), changes, change_in(metrics.accuracy, before.general.truth, general))


def even_threshold(truth: np.ndarray, probabilities: np.ndarray) -> float:
    """For the best balanced accuracy, from a fitted curve: the best cut of a few pairs is luck."""
    log_odds = logit(np.clip(probabilities, 1e-3, 1 - 1e-3))
    curve = LogisticRegression(class_weight="balanced").fit(log_odds[:, None], truth)
    slope, intercept = curve.coef_[0, 0], curve.intercept_[0]
    crossing = -intercept / slope if slope > 0 else np.median(log_odds)
    return float(expit(np.clip(crossing, log_odds.min(), log_odds.max())))


def change_in(measure: metrics.Measure, truth: np.ndarray, both: np.ndarray) -> Change:
    """`both` is [pairs, 2]: before and after."""

    def gain(truth: np.ndarray, both: np.ndarray) -> float:
        return measure(truth, both[:, 1]) - measure(truth, both[:, 0])

    before, after = (measure(truth, each) for each in both.T)
    return Change(before, after, *metrics.bootstrap_interval(gain, truth, both))
