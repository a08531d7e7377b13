import numpy as np
import pytest
from scipy.stats import binom

from paraphrase.measuring.cuts import cut_for_precision
from paraphrase.measuring.promises import _chance_of_so_few, promise


def sample(*bands):
    """Each band is (probability, paraphrases, others)."""
    truth = np.concatenate([[True] * right + [False] * wrong for _, right, wrong in bands])
    return truth, np.concatenate([[probability] * (right + wrong) for probability, right, wrong in bands])


@pytest.mark.parametrize(("mistakes", "trials", "rate"), [(0, 299, 0.01), (7, 90, 0.1), (950, 10**5, 0.01)])
def test_the_tail_is_the_binomials(mistakes, trials, rate):
    assert _chance_of_so_few(mistakes, trials, rate) == pytest.approx(binom.cdf(mistakes, trials, rate))


def test_a_promise_is_kept_where_a_fitted_threshold_is_not():
    """Probabilities are uniform and calibrated, so a threshold's true precision is halfway from it to 1."""
    rng, promised, fitted = np.random.default_rng(0), [], []
    for _ in range(200):
        probabilities = rng.random(1000)
        truth = rng.random(1000) < probabilities
        promised.append(promise(0.8, truth, probabilities).cut)
        fitted.append(cut_for_precision(0.8, truth, probabilities))
    assert sum(cut is not None for cut in promised) > 190
    assert sum(cut is not None and cut.threshold < 0.6 for cut in promised) <= 10
    assert sum(cut.threshold < 0.6 for cut in fitted) > 60


def test_99_percent_takes_299_flawless_pairs():
    assert promise(0.99, *sample((0.9, 299, 0), (0.1, 0, 50))).cut == (0.5, 299, 100, 100)
    assert promise(0.99, *sample((0.9, 298, 0), (0.1, 0, 50))).cut is None


def test_one_confident_mistake_does_not_spoil_a_large_sample():
    bands = (0.99, 40, 1), (0.95, 400, 3), (0.6, 20, 200)
    assert promise(0.9, *sample(*bands)).cut.threshold == 0.61


def test_the_labels_asked_for_are_enough():
    short = promise(0.95, *sample((0.9, 49, 1), (0.1, 5, 45)))
    assert short.cut is None and f"{short.more_labels} more pairs" in str(short)
    times = 1 + -(-short.more_labels // 100)
    assert promise(0.95, *sample((0.9, 49 * times, times), (0.1, 5 * times, 45 * times))).cut
    assert times < 10


@pytest.mark.parametrize(("wanted", "words"), [(0.95, "would not help"), (1, "ask for less")])
def test_more_labels_are_not_asked_for_in_vain(wanted, words):
    hopeless = promise(wanted, *sample((0.9, 90, 10), (0.1, 0, 50)))
    assert (hopeless.cut, hopeless.more_labels) == (None, None)
    assert words in str(hopeless)
