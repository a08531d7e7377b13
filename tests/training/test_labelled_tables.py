"""`paraphrase-train adapt` and `evaluate` on a user's table, with the released bundle."""

import json
import random
from itertools import combinations, product

import numpy as np
import pytest

from paraphrase import Detector, InputError
from paraphrase.inference.bundle import Bundle
from paraphrase.measuring.cuts import cut_for_precision
from paraphrase.measuring.labels import read_labels
from paraphrase_training.adapting.comparing import Change, Comparison
from paraphrase_training.adapting.parts import divide
from paraphrase_training.cli import main
from paraphrase_training.corpora.pair import Pair
from support.tables import save_csv
from support.tiny_corpora import OBJECTS, SUBJECTS

HEADER = ["text_a", "text_b", "label"]


def field_rows(subject, thing):
    """In this field the order's number does not matter, and the word "today" does."""
    return [
        [f"The {subject} wants {thing} 4.", f"The {subject} wants {thing} 9.", 1],
        [f"Send the {subject} a {thing}.", f"Send the {subject} a {thing} today.", 0],
    ]


FIELD = [row for each in product(SUBJECTS[:8], OBJECTS[:8]) for row in field_rows(*each)]


@pytest.fixture
def train(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def train(command, rows, *flags):
        return main(
            [command, str(save_csv(tmp_path / "pairs.csv", [HEADER, *rows])), *flags]
        ), *capsys.readouterr()

    return train


@pytest.mark.parametrize(
    ("values", "labels", "said"),
    [
        (["1", "0.0"], ["yes", "non"], "0 = no"),
        (["1", "0", "−1"], ["precise", "near", "non"], "0 = near"),
        (["TRUE", " no"], ["yes", "non"], "true = yes"),
        (["Precise", "near", "non"], ["precise", "near", "non"], "near (1)"),
    ],
)
def test_the_reading_of_labels_is_told(values, labels, said):
    found, reading = read_labels(values, ["a row"] * len(values))
    assert found == labels
    assert said in reading


def test_zero_among_named_grades_is_not_guessed():
    with pytest.raises(InputError, match=r"row 3: .*near or non"):
        read_labels(["near", "0"], ["row 2", "row 3"])


def test_no_sentence_lies_in_two_parts():
    rng = random.Random(0)
    texts = [f"Question {number}?" for number in range(600)]
    pairs = [
        Pair(rng.choice(texts), rng.choice(texts).upper(), rng.choice(["yes", "non"]), "") for _ in range(400)
    ]
    parts = vars(divide(pairs, seed=0)).values()
    sets = [{text.lower() for pair in part for text in (pair.text_a, pair.text_b)} for part in parts]
    assert min(map(len, parts)) > 20
    assert all(a.isdisjoint(b) for a, b in combinations(sets, 2))


def test_the_threshold_is_the_lowest_with_the_wanted_precision():
    probabilities = np.repeat([0.2, 0.6, 0.9], 10)
    truth = np.array([False] * 10 + [True, False] * 5 + [True] * 10)
    assert cut_for_precision(0.7, truth, probabilities) == (0.21, 20, 75, 100)
    assert cut_for_precision(0.9, truth, probabilities).threshold == 0.61


def test_a_worse_result_is_called_worse():
    changes = {
        "balanced accuracy, each at its own threshold": Change(80, 80, -1, 1),
        "AUC": Change(90, 85, -7, -3),
    }
    assert "WORSE" in Comparison("hybrid", (0.5, 0.5), changes, Change(90, 90, 0, 0)).verdict()


def test_an_adapted_bundle_serves_the_fields_meaning(train, detector, tmp_path):
    status, report, _ = train("adapt", FIELD, "--output", "mine")
    assert status == 0
    assert "hybrid is better than before" in report
    assert "% precision" in report
    unseen = [row[:2] for row in field_rows(SUBJECTS[9], OBJECTS[9])]
    assert [verdict.is_paraphrase for verdict in detector.compare_many(unseen)] != [True, False]
    with Detector(models=tmp_path / "mine") as adapted:
        assert [verdict.is_paraphrase for verdict in adapted.compare_many(unseen)] == [True, False]
    manifest = (tmp_path / "mine/manifest.json").read_text()
    assert json.loads(manifest)["adaptations"][0]["from_bundle"] == Bundle().fingerprint()
    assert "wants" not in manifest


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (FIELD[::2], "row 2 to row 65: one class only"),
        (FIELD[:10], "row 2 to row 11: too few rows"),
        ([*FIELD[:3], ["One.", "Two.", "maybe"]], "row 5: unknown label 'maybe'"),
    ],
)
def test_a_table_that_cannot_teach_is_refused(train, tmp_path, rows, words):
    status, _, error = train("adapt", rows, "--output", "mine")
    assert status == 2
    assert words in error
    assert not (tmp_path / "mine").exists()


def test_evaluate_prints_figures_and_writes_a_report(train, tmp_path):
    same = [[text, text, "yes"] for text in ("It rains.", "It snows.", "It hails.")]
    apart = [["The train is late.", "Cats like warm milk.", "no"]]
    mislabelled = [["<script>alert(1)</script> now", "<script>alert(1)</script> now", "no"]]
    status, printed, _ = train("evaluate", same + apart + mislabelled, "--report", "report.html")
    rows = {row[1].strip(): row[2:-1] for line in printed.splitlines() if len(row := line.split("|")) > 2}
    assert status == 0
    assert [float(rows[name][0]) for name in ("accuracy", "micro F1", "macro F1", "AUC")] == [
        80,
        80,
        76.2,
        75,
    ]
    assert [int(cell) for cell in rows["labelled no"]] == [1, 1]
    assert "row 6: labelled no, probability 1.000" in printed
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in report and "<script" not in report
    assert report.count("<svg") + report.count("<img") == 2
