"""`deep` on the tiny stand-in. Where its opinion matters, the test supplies one."""

import json
import os
import shutil

import numpy as np
import pytest

from paraphrase import Detector, InputError
from paraphrase.errors import SetupError
from paraphrase.graders.join import JOIN_FILE, PLAIN_JOIN, join_of
from paraphrase.inference.bundle import MANIFEST, Bundle, checksum, released_folder
from paraphrase.inference.entailment import Entailer
from support.tiny_deep import install_deep

FULL, BRIEF = "The old firm was sold to a rival in the spring.", "The firm was sold."
UNRELATED = "The senate passed the farm bill on Tuesday.", "My cat is afraid of the vacuum cleaner."
PAIRS = [
    (FULL, BRIEF),
    UNRELATED,
    ("How do I reset my password?", "how can I change a forgotten password"),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("这张票可以退款。", "这张票不可以退款。"),
    ("Heavy snow closed the road.", "Дорогу закрыли из-за снегопада."),
]
ENTAILS, NEUTRAL, CONTRADICTS = np.log(0.001 + 0.997 * np.eye(3))
MIRRORED = {"a_says_more": "b_says_more", "b_says_more": "a_says_more"}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return install_deep(tmp_path_factory.mktemp("deep"))


@pytest.fixture(scope="module")
def opened(downloads):
    with Detector(device="cpu", downloads=downloads) as detector:
        yield detector


@pytest.fixture
def deep(opened):
    opened._comparer.sentences._grades.clear()
    return opened


@pytest.fixture
def asked(monkeypatch):
    """The pairs that reach the entailment model."""
    pairs, both_ways = [], Entailer.both_ways
    monkeypatch.setattr(
        Entailer, "both_ways", lambda self, given, cache: pairs.extend(given) or both_ways(self, given, cache)
    )
    return pairs


def suppose(monkeypatch, from_longer, from_shorter):
    def both_ways(self, pairs, cache):
        rows = [[from_longer, from_shorter][:: 1 if len(a) > len(b) else -1] for a, b in pairs]
        return np.array(rows).reshape(-1, 2, 3)

    monkeypatch.setattr(Entailer, "both_ways", both_ways)


def altered_bundle(folder, join=None, **changes):
    shutil.copytree(released_folder(), folder, copy_function=os.symlink)
    manifest = json.loads((folder / MANIFEST).read_bytes()) | changes
    manifest["files"].pop(JOIN_FILE, None)
    for name in (MANIFEST, JOIN_FILE):
        (folder / name).unlink(missing_ok=True)
    if join is not None:
        (folder / JOIN_FILE).write_text(json.dumps({"weights": join}))
        manifest["files"][JOIN_FILE] = checksum(folder / JOIN_FILE)
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return folder


def test_without_its_download_it_gives_the_command(detector):
    assert "deep" not in detector.info()["models"]
    with pytest.raises(InputError, match="`paraphrase download deep`") as caught:
        detector.compare(FULL, BRIEF, model="deep")
    assert caught.value.code == "model_not_installed"
    with pytest.raises(SetupError, match="`paraphrase download deep`"):
        Detector(device="cpu", default_model="deep")


def test_those_who_do_not_ask_for_it_get_hybrid_and_load_nothing(downloads, detector, monkeypatch):
    monkeypatch.setattr(Entailer, "_model", None)
    with Detector(device="cpu", downloads=downloads) as installed:
        installed.warm_up()
        assert (installed.info()["models"][-1], installed.info()["default_model"]) == ("deep", "hybrid")
        assert installed.compare(FULL, BRIEF) == detector.compare(FULL, BRIEF)


@pytest.mark.parametrize("options", [{}, {"threshold": 0.0}, {"min_grade": "precise"}, {"threshold": 1.0}])
def test_swapping_and_batching_move_nothing_and_the_relation_follows(deep, options):
    together = deep.compare_many(PAIRS, model="deep", **options)
    deep._comparer.sentences._grades.clear()
    for (a, b), verdict in zip(PAIRS, together, strict=True):
        swapped = deep.compare(b, a, model="deep", **options)
        assert swapped.probability == pytest.approx(verdict.probability, abs=1e-4)
        assert swapped.relation == MIRRORED.get(verdict.relation, verdict.relation)
        assert (verdict.relation == "same") == (verdict.grade == "precise")
        assert verdict.relation not in ("conflict", "unrelated") or verdict.grade == "non"


def test_the_entailment_model_moves_the_verdict(deep, monkeypatch):
    verdicts = []
    for opinion in (ENTAILS, CONTRADICTS):
        suppose(monkeypatch, opinion, opinion)
        deep._comparer.sentences._grades.clear()
        verdicts.append(deep.compare(FULL, BRIEF, model="deep"))
    agreed, denied = verdicts
    assert agreed.probability > denied.probability + 0.02
    assert agreed.grades.precise > denied.grades.precise


@pytest.mark.parametrize(
    ("from_longer", "from_shorter", "relation"),
    [
        (ENTAILS, NEUTRAL, "a_says_more"),
        (NEUTRAL, ENTAILS, "b_says_more"),
        (CONTRADICTS, NEUTRAL, "conflict"),
        (NEUTRAL, NEUTRAL, "unrelated"),
    ],
)
def test_the_relation_of_texts_that_are_no_paraphrases(
    deep, monkeypatch, from_longer, from_shorter, relation
):
    suppose(monkeypatch, from_longer, from_shorter)
    verdict = deep.compare(FULL, BRIEF, model="deep", threshold=1.0)
    assert (verdict.grade, verdict.relation) == ("non", relation)


def test_no_opinion_lifts_a_conflict_of_figures(deep, monkeypatch):
    suppose(monkeypatch, ENTAILS, ENTAILS)
    verdict = deep.compare("The fee is 40 euros.", "The fee is 70 euros.", model="deep")
    assert (verdict.probability, verdict.relation) == (0, "conflict")


def test_identical_and_plainly_unrelated_texts_are_not_asked_about(deep, asked):
    same, other = deep.compare_many([(FULL, f" {FULL}\u200b"), UNRELATED], model="deep")
    assert (same.probability, same.relation, other.relation, asked) == (1, "same", "unrelated", [])
    deep.compare(FULL, BRIEF, model="deep")
    assert asked


def test_spellings_that_change_nothing_reach_it_alike(deep, asked):
    deep.compare_many(
        [("Ёлка стоит “дорого”.", "這棵樹很貴。"), ('Елка  стоит "дорого".', "这棵树很贵。")], model="deep"
    )
    assert len(set(asked)) == 1


def test_a_pair_too_long_for_it_is_refused_and_not_cut(deep):
    long = "Снегопад надолго закрыл горную дорогу " * 8
    refused, scored = deep.compare_many([(long, "Снег"), (FULL, BRIEF)], model="deep", return_errors=True)
    assert (refused.code, scored.model) == ("text_too_long", "deep")
    assert deep.compare(long, "Снег").model == "hybrid"


def story(template, count):
    things = [
        "bridge",
        "harbour",
        "school",
        "library",
        "market",
        "station",
        "museum",
        "hospital",
        "theatre",
        "stadium",
    ]
    towns = ["Norvik", "Salem", "Perth", "Leeds", "Turin", "Porto"]
    return " ".join([template.format(thing, town) for town in towns for thing in things][:count])


def test_an_article_is_rechecked_within_a_budget(deep, asked):
    a = story("The council of {1} closed the old {0} after a long debate.", 60)
    b = story("Following lengthy talks, {1} shut its ageing {0}.", 60)
    verdict = deep.compare_articles(a, b, model="deep")
    assert verdict.model == "deep"
    assert 0 < sum(len(text.split()) for pair in set(asked) for text in pair) <= 1200
    assert deep.compare_articles(b, a, model="deep").probability == pytest.approx(
        verdict.probability, abs=1e-4
    )


def test_a_bundle_without_a_join_takes_the_plain_one(tmp_path):
    assert join_of(Bundle(altered_bundle(tmp_path / "bundle"))) is PLAIN_JOIN


def test_a_bundles_own_join_decides(downloads, tmp_path):
    bundle = altered_bundle(tmp_path / "bundle", {"constant * any": [0, np.log(3)]})
    with Detector(device="cpu", downloads=downloads, models=bundle) as detector:
        grades = detector.compare(FULL, BRIEF, model="deep").grades
    assert (grades.precise, grades.near, grades.non) == pytest.approx((0.375, 0.125, 0.5))


def test_a_join_of_another_release_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"deep\.json cannot be used.*'mood'"):
        join_of(Bundle(altered_bundle(tmp_path / "bundle", {"mood": [1, 1]})))


def test_a_commercial_bundle_does_not_offer_it(downloads, tmp_path):
    bundle = altered_bundle(tmp_path / "bundle", terms="commercial")
    with Detector(device="cpu", downloads=downloads, models=bundle) as detector:
        assert "deep" not in detector.info()["models"]
        with pytest.raises(InputError, match="non-commercial corpora"):
            detector.compare(FULL, BRIEF, model="deep")
