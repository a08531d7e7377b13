import subprocess
import sys

import pytest

from paraphrase import InputError
from paraphrase.mining import neighbours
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
    assert probabilities == sorted(probabilities, reverse=True)
    assert probabilities == pytest.approx([verdict.probability for verdict in direct], abs=1e-4)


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


PRODUCTS = "Borealis Cedar Delta Ember Falcon Granite Harbor Indigo Juniper Kestrel Lumen Meridian".split()  # noqa: SIM905
TROUBLES = ("I can't sign in to {}", "I can't print from {}", "{} is very slow today")
CROWD = [trouble.format(product) for product in PRODUCTS for trouble in TROUBLES]
SIGNED = "Hi team,\n\n{}\n\nThanks,\nMaria Lopez\nFinance | Acme Ltd"


@pytest.fixture(scope="module")
def archive(detector):
    texts = ["Unable to log into Atlas", "My invoice shows the wrong address", *CROWD]
    collection = detector.collection("crowded")
    collection.add({"id": str(place), "text": text} for place, text in enumerate(texts))
    yield texts, collection
    collection.drop()


@pytest.mark.parametrize(
    ("new", "place"),
    [
        ("I can't sign in to Atlas", 0),
        (SIGNED.format("I can't sign in to Atlas."), 0),
        (
            "Hello,\nI can't sign in to Atlas. It started today. Could you look into it?\nRegards,\nTom",
            0,
        ),
        ("My invocie shows the worng adress", 1),
    ],
)
def test_both_searches_bring_the_duplicate_in_a_crowd_before_the_model(detector, archive, new, place):
    texts, collection = archive
    expected = detector.compare(new, texts[place]).probability
    mined = {pair.index_b: pair.probability for pair in detector.mine([new], texts, threshold=0).pairs}
    searched = {int(hit.id): hit.probability for hit in collection.search(new, top_k=10)}
    assert [mined[place], searched[place]] == pytest.approx([expected] * 2, abs=1e-4)


def test_greetings_do_not_count_and_are_reported(detector):
    findings = detector.mine([SIGNED.format(HEADLINES[0]), SIGNED.format(HEADLINES[2]), HEADLINES[4]])
    assert places(findings) == {(0, 2)}
    assert {span.kind for span in findings.pairs[0].left_out.a} == {"signature"}


def test_another_name_or_figure_is_another_group_whatever_the_model_says(detector):
    texts = [
        f"{opening} order {number} from {shop} has not arrived."
        for shop, number in (("Norwell", 4471), ("Norwell", 9023), ("Pickford", 4471))
        for opening in ("My", "Our")
    ]
    findings = detector.mine(texts, threshold=0)
    assert (len(findings.pairs), findings.groups) == (15, [[0, 1], [2, 3], [4, 5]])


def test_ignore_is_left_out_of_short_texts_too(detector):
    form = "Sent through the help portal of the northern office."
    texts = [f"{form} {HEADLINES[0]}", f"{form} {HEADLINES[2]}", HEADLINES[4]]
    (pair,) = detector.mine(texts, ignore=[form], explain=True).pairs
    assert (pair.index_a, pair.index_b) == (0, 2)
    assert [(span.text, span.kind) for span in pair.left_out.a] == [(form, "template")]
    assert all(texts[0][each.a.start : each.a.end] == each.a.text for each in pair.evidence.matches)


@pytest.mark.parametrize(
    ("options", "cause"), [({"passages": True}, "is for articles"), ({"ignore": [" "]}, "Text 1 of ignore")]
)
def test_a_bad_option_stops_the_search(detector, options, cause):
    with pytest.raises(InputError, match=cause):
        detector.mine(HEADLINES, **options)


@pytest.mark.parametrize("unit", ["sentence", "article"])
@pytest.mark.parametrize("sides", [([], None), ([""], None), (["Cats purr."], None), (["Cats purr."], [])])
def test_nothing_to_compare(detector, unit, sides):
    findings = detector.mine(*sides, unit=unit, passages=unit == "article")
    assert (findings.pairs, findings.groups, findings.keep) == ([], [], [])


def test_only_a_large_collection_loads_faiss():
    code = "import sys, paraphrase.detector, paraphrase.mining.finder; sys.exit('faiss' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
