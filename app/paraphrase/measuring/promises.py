"""A threshold whose precision holds on pairs that nobody has labelled yet.

The best of many thresholds flatters itself, even with a confidence interval around it. So thresholds are put
to an exact binomial test in a fixed order, from the highest down, and a failure ends the run. A few runs
begin at different depths and share the risk, so that one early mistake does not spoil all. This is Wiens's
fallback procedure, used as in "Learn then Test" (Angelopoulos and others, 2021).
"""

import math
from dataclasses import dataclass

import numpy as np

from paraphrase.measuring.cuts import FEWEST_ACCEPTED, THRESHOLDS, Cut, cut_for_precision, every_cut

CONFIDENCE = 0.95
_RISK = 1 - CONFIDENCE
_DEFAULT_PLACE = THRESHOLDS.index(0.5)
_MOST_LABELS = 1_000_000


@dataclass(frozen=True)
class Promise:
    wanted: float  # from 0 to 1
    cut: Cut | None
    # Without a `cut`: about how many more labelled pairs would give one, if any number would.
    more_labels: int | None
    # The cut that is best on these pairs alone.
    nearest: Cut | None

    def __str__(self) -> str:
        goal = f"{100 * self.wanted:g}% precision with {CONFIDENCE:.0%} confidence"
        if self.cut:
            return f"For {goal}, use {self.cut}."
        said = f"No threshold can promise {goal}."
        if self.more_labels:
            said += f" Label about {self.more_labels:,} more pairs, or more if new mistakes show."
        elif self.nearest and self.wanted < 1:
            said += " More labels like these would not help: check the labels, or adapt the model."
        elif self.wanted == 1:
            said += " No number of labels could: ask for less."
        if self.nearest:
            return f"{said} The nearest on these pairs, with no promise, is {self.nearest}."
        return f"{said} None accepts {FEWEST_ACCEPTED} pairs."


def promise(wanted: float, truth: np.ndarray, probabilities: np.ndarray) -> Promise:
    """Of the thresholds that are shown to have the `wanted` precision, the one with the most recall."""
    cuts = every_cut(truth, probabilities)
    nearest = cut_for_precision(wanted, truth, probabilities)
    if wanted == 1:
        return Promise(wanted, None, None, nearest)
    accepted = np.array([cut.accepted for cut in cuts])
    wrong = np.array([round(cut.accepted * (1 - cut.precision / 100)) for cut in cuts])
    if shown := _shown(wanted, accepted, wrong):
        best = max(shown, key=lambda place: (cuts[place].recall, -abs(place - _DEFAULT_PLACE)))
        return Promise(wanted, cuts[best], None, nearest)
    return Promise(wanted, None, _more_labels(wanted, accepted, wrong, len(truth)), nearest)


def _shown(wanted: float, accepted: np.ndarray, wrong: np.ndarray) -> list[int]:
    """Places in THRESHOLDS. Where runs begin depends on the verdicts alone, and never on the labels."""
    starts = _starts(wanted, int(accepted[_DEFAULT_PLACE]))
    share, risk, shown = _RISK / len(starts), 0.0, []
    for place in reversed(range(len(accepted))):
        while starts and accepted[place] >= starts[0]:
            risk += share
            starts.pop(0)
        if risk and _chance_of_so_few(int(wrong[place]), int(accepted[place]), 1 - wanted) <= risk:
            shown.append(place)
        else:
            risk = 0.0
    return shown


def _starts(wanted: float, usually_accepted: int) -> list[int]:
    """Numbers of accepted pairs: the fewest that could pass with no mistake, then twice that, and so on."""

    def starts(runs: int) -> list[int]:
        return [math.ceil(math.log(_RISK / runs, wanted)) * 2**run for run in range(runs)]

    runs = 1
    while starts(runs + 1)[-1] <= usually_accepted:
        runs += 1
    return starts(runs)


def _chance_of_so_few(mistakes: int, trials: int, rate: float) -> float:
    """The binomial distribution's lower tail."""
    counts = np.arange(1, mistakes + 1)
    steps = np.log((trials - counts + 1) / counts * rate / (1 - rate))
    return float(np.exp(trials * math.log1p(-rate) + np.cumsum([0.0, *steps])).sum())


def _more_labels(wanted: float, accepted: np.ndarray, wrong: np.ndarray, n_pairs: int) -> int | None:
    """Tries ever larger samples with the same shares, in steps of two significant digits."""
    more = 1
    while n_pairs + more <= _MOST_LABELS:
        scale = 1 + more / n_pairs
        if _shown(wanted, np.floor(accepted * scale), np.ceil(wrong * scale)):
            return more
        more += 10 ** max(0, len(str(more)) - 2)
    return None
