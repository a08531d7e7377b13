import numpy as np
import pytest

from paraphrase.features.figures import number_flags
from paraphrase.features.lexical import N_FEATURES, lexical_features
from paraphrase.text.literals import is_rounding
from paraphrase.text.reading import read_sentence


def features(text_a, text_b):
    a, b = (read_sentence(text).sentence for text in (text_a, text_b))
    return lexical_features(a, b, np.ones(len(a.words)), np.ones(len(b.words)))


def test_the_papers_features_of_a_worked_example():
    found = features("cats chase mice at 9", "cats chase rats")
    assert len(found) == N_FEATURES
    assert found[:3].tolist() == [0, 0, 1]
    assert found[3:5] == pytest.approx([2 / 5, np.exp(1 - 5 / 3) * 2 / 3])
    assert found[5] == pytest.approx((2 / 5 * 1 / 4) ** 0.5)
    assert found[11:15] == pytest.approx([2 / 3, 2 / 5, 1 - 3 / 5, 2 / 15**0.5])


def test_features_do_not_depend_on_the_order():
    pair = "The ferry did not carry 120 cars, sadly", "About 100 cars were on board"
    np.testing.assert_allclose(features(*pair), features(*reversed(pair)))


@pytest.mark.parametrize(
    ("a", "b", "flags"),
    [([], [], [1, 0, 0]), ([1, 2], [2, 1], [1, 1, 0]), ([1], [1, 2], [0, 1, 1]), ([1], [2], [0, 0, 0])],
)
def test_sochers_number_flags(a, b, flags):
    assert number_flags(a, b) == flags


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (1987, 2000, True),
        (4.93, 5, True),
        (12.46, 12.5, True),
        (120, 130, False),
        (2019, 2018, False),
        (0, 1, False),
    ],
)
def test_rounding(a, b, expected):
    assert is_rounding(a, b) == is_rounding(b, a) == expected
