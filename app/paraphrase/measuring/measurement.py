"""One model's verdicts against the labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from paraphrase.measuring.curve import Curve
from paraphrase.measuring.cuts import Cut, cut_at, every_cut
from paraphrase.measuring.promises import Promise, promise
from paraphrase.options import MinGrade
from paraphrase.results import GRADES


def truth_of(labels: Sequence[str], min_grade: MinGrade) -> np.ndarray:
    """Which pairs are paraphrases by their labels."""
    wanted = ("yes", *GRADES[: GRADES.index(min_grade) + 1])
    return np.array([label in wanted for label in labels], bool)


@dataclass(frozen=True)
class Measurement:
    model: str
    truth: np.ndarray
    probabilities: np.ndarray
    threshold: float  # the one in use
    wanted: float

    @cached_property
    def promise(self) -> Promise:
        return promise(self.wanted, self.truth, self.probabilities)

    @property
    def accuracy(self) -> float:
        return float(np.mean((self.probabilities >= self.threshold) == self.truth))

    @property
    def usual(self) -> Cut:
        return cut_at(self.threshold, self.truth, self.probabilities)

    def curve(self) -> Curve:
        return Curve(self.model, every_cut(self.truth, self.probabilities), self.promise.cut)

    def lines(self) -> list[str]:
        lines = [f"{self.model}: accuracy {self.accuracy:.1%} at {self.usual}.", f"  {self.promise}"]
        if self.promise.cut and (cost := self.usual.recall - self.promise.cut.recall) > 0:
            lines[1] += f" That costs {cost:.1f} points of recall."
        return lines

    def as_json(self) -> dict[str, Any]:
        """Shares run from 0 to 1, as the flags' do."""
        return {
            "model": self.model,
            "accuracy": round(self.accuracy, 4),
            **_fields(self.promise.cut),
            "more_labels": self.promise.more_labels,
            "in_use": _fields(self.usual),
            "advice": str(self.promise),
        }


def _fields(cut: Cut | None) -> dict[str, float | None]:
    if cut is None:
        return dict.fromkeys(("threshold", "precision", "recall"))
    precision = round(cut.precision / 100, 4) if cut.accepted else None
    return {"threshold": cut.threshold, "precision": precision, "recall": round(cut.recall / 100, 4)}
