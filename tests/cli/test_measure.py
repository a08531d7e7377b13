import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support.collections import ARTICLES, HEADLINES
from support.tables import save_csv

HEADER = ["text_a", "text_b", "label"]
SAME = [[f"Gate {number} is shut.", f"Gate {number} is shut.", "yes"] for number in range(30)]
APART = [[HEADLINES[0], HEADLINES[2], "no"], [HEADLINES[1], HEADLINES[5], "no"]]


@pytest.fixture
def measure(paraphrase, tmp_path):
    return lambda rows, *flags: paraphrase("measure", save_csv(tmp_path / "l.csv", [HEADER, *rows]), *flags)


def test_each_model_gets_a_threshold_and_a_curve(measure, tmp_path):
    rows = [*SAME, *APART, [HEADLINES[3], HEADLINES[7], "yes"], ["", "Blank.", "no"]]
    status, printed, _ = measure(rows, "--precision", "90%", "--json", "--curve", tmp_path / "curve.svg")
    figures = json.loads(printed)
    assert (status, figures["pairs"], figures["paraphrases"]) == (0, 33, 31)
    assert "row 35: the first text" in figures["notes"][1]
    assert [each["model"] for each in figures["models"]][:2] == ["hybrid", "wurae"]
    for each in figures["models"]:
        assert (each["accuracy"], each["precision"], each["recall"]) == (0.9697, 1, 0.9677)
    picture = ElementTree.parse(tmp_path / "curve.svg")
    assert len(picture.findall("{*}polyline")) == len(picture.findall("{*}circle")) == len(figures["models"])


def test_repeated_rows_are_no_evidence(measure):
    _, printed, _ = measure([*SAME[:10], *APART] * 5, "--precision", "0.9", "--model", "wurae")
    assert "48 repeats" in printed and "Label about 23 more pairs" in printed


def test_articles(measure):
    rows = [[ARTICLES[0], ARTICLES[2], 1], [ARTICLES[0], ARTICLES[1], 0]]
    assert "accuracy 100.0%" in measure(rows, "--article", "--model", "hybrid")[1]


@pytest.mark.parametrize(
    ("rows", "flags", "words"),
    [
        (SAME, [], "only paraphrases"),
        ([["One.", "Two.", "maybe"]], [], "row 2: unknown label"),
        (SAME + APART, ["--curve", "curve.png"], "must end in .svg"),
        (SAME + APART, ["--model", "best", "--article"], "paraphrase: Option model"),
    ],
)
def test_refusals(measure, rows, flags, words):
    status, _, error = measure(rows, *flags)
    assert status == 2 and words in error


def test_it_needs_no_training_library(tmp_path):
    labels = save_csv(tmp_path / "l.csv", [HEADER, SAME[0], *APART])
    script = (
        "import sys; from paraphrase.cli.main import main\n"
        "absent = 'torch', 'scipy', 'sklearn', 'matplotlib', 'paraphrase_training'\n"
        "sys.modules.update(dict.fromkeys(absent))\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    flags = ["measure", labels, "--model", "wurae", "--curve", tmp_path / "curve.svg"]
    assert subprocess.run([sys.executable, "-c", script, *flags], check=False).returncode == 0
