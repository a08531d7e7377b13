from itertools import pairwise

import numpy as np
import pytest

from paraphrase.compare.matrix import MAX_SIDE

SENTENCES = [
    "Heavy rain flooded the old town on Monday.",
    "Our team won the football final.",
    "The bank raised its interest rate again.",
]


def texts(spans):
    return [span.text for span in spans]


def assert_covers_in_order(spans, sent):
    assert all(sent[span.start : span.end] == span.text for span in spans)
    assert all(before.end <= after.start for before, after in pairwise(spans))
    assert " ".join(texts(spans)) == sent


def test_there_is_no_matrix_unless_it_is_asked_for(detector):
    for compare in (detector.compare, detector.compare_articles):
        plain = compare(*SENTENCES[:2], model="wurae", explain=True).model_dump()
        full = compare(*SENTENCES[:2], model="wurae", explain=True, matrix=True).model_dump()
        assert full.pop("matrix") and full == plain


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("City, water!", ["City", "water"]),
        ("Город, вода!", ["Город", "вода"]),
        ("城市，水！", ["城市", "水"]),
    ],
)
def test_words_light_up_where_they_mean_the_same(detector, other, words):
    matrix = detector.compare("Water; city.", other, model="wurae", matrix=True).matrix
    assert (texts(matrix.a), texts(matrix.b)) == (["Water", "city"], words)
    assert np.argmax(matrix.similarities, axis=1).tolist() == [1, 0]


def test_spans_count_code_points_of_the_text_as_sent(detector):
    sent = "\ufeff  😀 Ｔｈｅ   firm was sold."
    matrix = detector.compare(sent, "The firm was sold.", model="wurae", matrix=True).matrix
    assert [sent[span.start : span.end] for span in matrix.a] == ["😀", "Ｔｈｅ", "firm", "was", "sold"]
    assert np.diagonal(matrix.similarities[1:]).tolist() == [1, 1, 1, 1]


def test_swapping_the_texts_transposes_the_matrix(detector):
    a, b = " ".join(SENTENCES), " ".join(SENTENCES[:0:-1])
    for compare in (detector.compare, detector.compare_articles):
        forward, backward = (compare(*pair, model="wurae", matrix=True).matrix for pair in ((a, b), (b, a)))
        assert (forward.a, forward.b) == (backward.b, backward.a)
        assert np.transpose(forward.similarities).tolist() == backward.similarities


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]], ids=["a copy", "reordered"])
def test_sentences_light_up_where_they_moved_to_with_every_model(detector, order):
    moved = " ".join(SENTENCES[index] for index in order)
    for model in detector.info()["models"]:
        matrix = detector.compare_articles(moved, " ".join(SENTENCES), model=model, matrix=True).matrix
        assert texts(matrix.b) == SENTENCES
        assert np.argmax(matrix.similarities, axis=1).tolist() == order
        assert np.max(matrix.similarities, axis=1) == pytest.approx(1, abs=0.002)


def test_long_texts_are_pooled_into_runs_that_leave_nothing_out(detector):
    sentence = " ".join(["red", "green", "blue"] * 30)
    article = " ".join(SENTENCES * 40)
    for compare, sent in ((detector.compare, sentence), (detector.compare_articles, article)):
        matrix = compare(sent, "Rain", model="wurae", matrix=True).matrix
        assert np.shape(matrix.similarities) == (MAX_SIDE, 1)
        assert_covers_in_order(matrix.a, sent)


# Not in Russian: the vocabulary has "кошки" only in pieces, whose vectors say nothing of cats.
@pytest.mark.parametrize("other", ["Cats, dogs!", "猫，狗！"])
def test_words_of_one_kind_are_still_told_apart(detector, other):
    matrix = detector.compare("Dogs; cats.", other, model="wurae", matrix=True).matrix
    assert np.argmax(matrix.similarities, axis=1).tolist() == [1, 0]
