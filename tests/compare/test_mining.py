from itertools import combinations

import numpy as np
import pytest

from paraphrase import InputError
from paraphrase.mining import neighbours
from paraphrase.mining.examiner import Description
from paraphrase.mining.search import mine
from support.collections import ARTICLES, HEADLINES, PARAPHRASES


def places(findings):
    return {(pair.index_a, pair.index_b) for pair in findings.pairs}


@pytest.mark.parametrize("model", ["wurae", "hybrid"])
def test_pairs_and_groups_in_three_languages(detector, model):
    findings = detector.mine(HEADLINES, model=model)
    assert places(findings) == PARAPHRASES
    assert findings.groups == sorted(map(list, PARAPHRASES))
    direct = [
        detector.compare(HEADLINES[x.index_a], HEADLINES[x.index_b], model=model) for x in findings.pairs
    ]
    probabilities = [pair.probability for pair in findings.pairs]
    assert probabilities == sorted((verdict.probability for verdict in direct), reverse=True)


def test_the_graph_index_of_large_collections_finds_the_same(detector, monkeypatch):
    monkeypatch.setattr(neighbours, "MAX_EXACT", 0)
    assert places(detector.mine(HEADLINES, model="wurae")) == PARAPHRASES


def test_a_translation_is_found(detector):
    texts = [*HEADLINES, "Центральный банк повысил процентные ставки в понедельник."]
    assert (0, len(HEADLINES)) in places(detector.mine(texts))


def test_against_looks_only_across(detector):
    findings = detector.mine([HEADLINES[0], HEADLINES[0] + " ", "Cats purr."], against=HEADLINES[1:])
    assert (places(findings), findings.groups) == ({(0, 3), (1, 3)}, [])


def test_a_thousand_copies_make_a_thousand_pairs(detector):
    findings = detector.mine([HEADLINES[0] + " " * (copy % 5) for copy in range(1000)], model="wurae")
    assert (len(findings.pairs), findings.groups) == (999, [list(range(1000))])


def test_unreadable_texts_are_listed_and_the_rest_searched(detector):
    findings = detector.mine([HEADLINES[0], "", None, "word " * 400, HEADLINES[4]])
    assert places(findings) == {(0, 4)}
    skipped = [(each.index, each.code) for each in findings.skipped]
    assert skipped == [(1, "blank_text"), (2, "invalid_request"), (3, "text_too_long")]


def test_articles_come_with_their_alignments(detector):
    (pair,) = detector.mine(ARTICLES, unit="article").pairs
    assert (pair.index_a, pair.index_b) == (0, 2)
    assert pair.alignments
    assert all(ARTICLES[2][each.b.start : each.b.end] == each.b.text for each in pair.alignments)


def test_one_string_is_not_a_collection(detector):
    with pytest.raises(InputError, match="list of texts"):
        detector.mine("One text.")


def test_small_steps_do_not_chain_unlike_texts(detector):
    yes = detector.compare("Yes.", "Yes.")

    class Line:
        """Texts are points on a line, and those within two steps are paraphrases."""

        def describe(self, texts):
            for text in texts:
                angle = int(text) / 20
                yield Description(text.encode(), "en", np.array([np.cos(angle), np.sin(angle)], np.float32))

        def judge(self, pairs):
            return (yes if abs(int(a) - int(b)) <= 2 else None for a, b in pairs)

    findings = mine(Line(), [str(point) for point in range(30)])
    assert places(findings) >= {(point, point + 1) for point in range(29)}
    assert len(findings.groups) >= 9
    assert all(b - a <= 2 for group in findings.groups for a, b in combinations(group, 2))
