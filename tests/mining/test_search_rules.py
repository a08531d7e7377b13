"""The search by itself, with a stand-in for the models: texts are points on a circle."""

from itertools import combinations

import numpy as np
import pytest

from paraphrase.mining import index, neighbours, walking
from paraphrase.mining.examiner import Description, Judgement
from paraphrase.mining.search import mine
from paraphrase.mining.sketches import SKETCH_WIDTH
from paraphrase.mining.vectors import Vectors, pack


class Circle:
    def __init__(self, yes, step, accepts):
        self.yes, self.step, self.accepts, self.judged = yes, step, accepts, []

    def describe(self, texts):
        for text in texts:
            angle = int(text.sent) * self.step
            point = np.pad([[np.cos(angle), np.sin(angle)]], ((0, 0), (0, SKETCH_WIDTH - 2)))
            yield Description(text.sent.encode(), pack("en", point, point[:, :2]))

    def judge(self, pairs):
        self.judged += pairs
        for a, b in pairs:
            yield Judgement(1, self.yes, True) if self.accepts(int(a.sent), int(b.sent)) else Judgement()


@pytest.fixture
def search(detector):
    yes = detector.compare("Yes.", "Yes.")

    def search(points, step, accepts):
        circle = Circle(yes, step, accepts)
        findings = mine(circle, map(str, points))
        assert len(set(circle.judged)) == len(circle.judged)
        return findings, {(pair.index_a, pair.index_b) for pair in findings.pairs}, len(circle.judged)

    return search


def test_small_steps_do_not_chain_unlike_texts(search):
    findings, pairs, _ = search(range(30), 0.05, lambda a, b: abs(a - b) <= 2)
    assert pairs >= {(point, point + 1) for point in range(29)}
    assert len(findings.groups) >= 9
    assert all(b - a <= 2 for group in findings.groups for a, b in combinations(group, 2))


def test_a_crowd_is_followed_to_its_end_though_most_neighbours_fail(search):
    findings, pairs, _ = search(range(90), 0.005, lambda a, b: a % 5 == b % 5)
    assert pairs == {(a, b) for a, b in combinations(range(90), 2) if a % 5 == b % 5}
    assert findings.groups == [list(range(first, 90, 5)) for first in range(5)]


def test_the_work_for_a_text_is_bounded(search, monkeypatch):
    assert search(range(4), np.pi / 2, lambda *_: True)[2] == 0
    assert search(range(200), 0.001, lambda *_: False)[2] <= 200 * 20
    monkeypatch.setattr(walking, "MOST_NEIGHBOURS", 10)
    findings, _, judged = search(range(100), 0.01, lambda *_: True)
    assert (len(findings.groups), judged <= 100 * 15) == (1, True)


def test_each_text_of_a_group_was_matched_with_the_one_to_keep(search):
    noise = np.random.default_rng(0).random((60, 60))

    def accepts(a, b):
        return a // 20 == b // 20 and noise[min(a, b), max(a, b)] > 0.06

    findings, pairs, _ = search(range(60), 0.02, accepts)
    assert sum(map(len, findings.groups)) > 50
    for group, kept in zip(findings.groups, findings.keep, strict=True):
        assert all((min(kept, each), max(kept, each)) in pairs for each in set(group) - {kept})


def test_the_wording_with_the_most_copies_is_kept_before_an_earlier_one(detector):
    likely = detector.compare("Yes.", "Yes.").model_copy(update={"probability": 0.8})
    assert mine(Circle(likely, 0.01, lambda *_: True), ["0", "1", "1", "1"]).keep == [1]
    assert mine(Circle(likely, 0.01, lambda *_: True), ["0", "1"]).keep == [0]


def random_vector(rng):
    rows = rng.choice([1, 3, 4])
    return pack(
        rng.choice(["en", "ru"]), rng.standard_normal((rows, SKETCH_WIDTH)), rng.standard_normal((rows, 8))
    )


@pytest.mark.parametrize("most_exact", [0, 10_000])
def test_mining_and_an_index_that_was_written_to_rank_alike(monkeypatch, most_exact):
    monkeypatch.setattr(neighbours, "MAX_EXACT", most_exact)
    monkeypatch.setattr(neighbours, "_TARGETS_AT_ONCE", 7)
    rng, stored, held = np.random.default_rng(0), index.Index(), {}
    for _ in range(60):
        fresh = {int(id_): random_vector(rng) for id_ in rng.integers(50, size=3)}
        stored.add(list(fresh), list(fresh.values()), [None] * len(fresh))
        stored.drop(gone := rng.integers(50, size=2).tolist())
        held = {id_: vector for id_, vector in (held | fresh).items() if id_ not in gone}
    queries = [random_vector(rng) for _ in range(10)]
    sides = Vectors.unpack(queries), Vectors.unpack(list(held.values()))
    assert len(stored) == len(held) > 20
    for place, found in neighbours.find_neighbours(*sides, 3):
        nearest = stored.nearest(queries[place], None, 3)
        assert [list(held)[text] for text, _ in found] == [id_ for id_, _ in nearest]
        assert [each for _, each in found] == pytest.approx([each for _, each in nearest], abs=0.01)


def test_the_shortlist_of_a_large_index_holds_a_text_by_one_of_its_sentences(monkeypatch):
    monkeypatch.setattr(index, "SHORTLIST", 10)
    rng, stored = np.random.default_rng(0), index.Index()
    sketches, meanings = rng.standard_normal((3, SKETCH_WIDTH)), rng.standard_normal((3, 8))
    stored.add(range(300), [random_vector(rng) for _ in range(300)], [None] * 300)
    stored.add(["ticket", "other"], [pack("en", sketches, meanings)] * 2, [None, "elsewhere"])
    assert stored.nearest(pack("en", sketches[2:], meanings[2:]), None, 1)[0][0] == "ticket"


def test_in_a_large_heap_only_those_that_stand_out_are_tried():
    strangers = [(place, 0.55 - place / 2000) for place in range(128)]

    def tried(near, size):
        return list(walking.Walk(walking.above_background(near + strangers, size), walking.SENTENCES))

    assert len(tried([], 1000)) > 3
    assert tried([], 50_000) == []
    assert tried([("twin", 0.8)], 50_000) == ["twin"]
