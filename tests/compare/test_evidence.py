from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.evidence import explain


def matches(a, b):
    return [(match.a.text, match.b.text) for match in explain(a, b).matches]


@pytest.mark.parametrize(
    "text", ["The cat sat on the mat", "What is it", "猫在垫子上睡觉", "Кошка спит на ковре"]
)
def test_a_text_matches_itself_whole(text):
    (match,) = explain(text, f" {text}.").matches
    assert (match.a.text, match.b.text, match.b.start) == (text, text, 1)
    assert match.similarity == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("She purchased a new automobile", "She bought a new car"),
        ("Врач купил автомобиль", "Доктор приобрёл машину"),
        ("The government raised taxes", "政府提高了税收"),
    ],
)
def test_synonyms_and_translations_match_whole(a, b):
    assert matches(a, b) == [(a, b)]


def test_unrelated_texts_do_not_match_on_small_words():
    assert matches("The cat is on the mat", "The rate of tax is on the agenda") == []


def test_a_run_of_words_is_one_match_however_it_is_bracketed():
    found = matches(
        "Workers repaired the old bridge, which had been closed for years",
        "At last workers repaired the old bridge near the harbour",
    )
    assert found == [("Workers repaired the old bridge", "workers repaired the old bridge")]


def test_a_number_is_matched_whole():
    assert matches("It cost $2 million", "It cost 2,000,000 dollars")[-1][0].endswith("$2 million")


@pytest.mark.parametrize(
    ("a", "b", "conflict"),
    [
        ("House prices rose in the north last year", "House prices fell in the north last year", ["rose"]),
        ("The new museum is not open to children", "The new museum is open to children", ["not"]),
        ("The firm hired 200 new workers", "The firm hired 300 new workers", ["200"]),
        ("The dog chased the cat", "The cat chased the dog", ["dog", "cat"]),
    ],
)
def test_no_match_spans_a_conflict(a, b, conflict):
    found = matches(a, b)
    assert found
    assert not any(all(word in text.split() for word in conflict) for text, _ in found)


WORDS = """
    the dog cat chased was by not n't never no rose fell from to Paris London 5 two km May , and
    😀 😡 unsafe safe
    不 没有 猫 追 被 老鼠 三本 很大 很小 北京 月 не ни Иван Ивана ударил из в два US ?
"""
TEXTS = (
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=10)
    .map(" ".join)
    .filter(lambda text: text.strip(" ,?"))
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, TEXTS)
def test_evidence_is_symmetric_and_its_spans_are_exact(a, b):
    forward, backward = explain(a, b), explain(b, a)
    assert [(each.kind, each.a, each.b) for each in forward.differences] == [
        (each.kind, each.b, each.a) for each in backward.differences
    ]
    assert {(each.a, each.b, each.similarity) for each in forward.matches} == {
        (each.b, each.a, each.similarity) for each in backward.matches
    }
    for each in (*forward.matches, *forward.differences):
        assert each.a or each.b
        for text, span in ((a, each.a), (b, each.b)):
            assert span is None or text[span.start : span.end] == span.text != ""
    for first, second in combinations(forward.matches, 2):
        assert first.a.end <= second.a.start
        assert first.b.end <= second.b.start or second.b.end <= first.b.start
    assert explain(a, a).differences == []
