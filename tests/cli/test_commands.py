import io
import json
import subprocess
import sys
from contextlib import nullcontext
from importlib.metadata import version

import pytest

from paraphrase.cli.flags import OPTIONS
from paraphrase.options import Options

A, B = "The company bought the startup last year.", "Last year the firm did not buy the startup."
ARTICLE = "В Москве открыли новую станцию метро.\nЕё строили пять лет и потратили много денег.\n"


@pytest.fixture
def run(paraphrase, detector, monkeypatch):
    """On the detector that is already loaded."""
    monkeypatch.setattr("paraphrase.detector.Detector", lambda: nullcontext(detector))
    return paraphrase


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "paraphrase", "compare", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(f"--{option.replace('_', '-')}" in run.stdout for option in Options.model_fields)
    assert set(OPTIONS) == set(Options.model_fields)
    assert not any(library in run.stderr for library in ("pydantic", "numpy", "fastapi"))


def test_version(run):
    assert run("--version") == (0, f"paraphrase {version('paraphrase')}\n", "")


def test_json_is_the_verdict_under_the_flags(run, detector):
    flags = [
        "--model",
        "wurae",
        "--min-grade",
        "precise",
        "--threshold",
        "0",
        "--language",
        "en",
        "--explain",
    ]
    status, out, _ = run("compare", A, B, "--json", *flags)
    expected = detector.compare(
        A, B, model="wurae", min_grade="precise", threshold=0.0, language="en", explain=True
    )
    assert (status, json.loads(out)) == (0, expected.model_dump(mode="json"))


def test_a_person_gets_the_answer_first_and_then_the_evidence(run):
    assert run("compare", A, A)[1].startswith("Paraphrase: probability ")
    assert "negation: (nothing) / " in run("compare", A, B, "--explain")[1]


def test_articles_come_from_files_or_standard_input(run, tmp_path, monkeypatch):
    (tmp_path / "old.txt").write_bytes(ARTICLE.replace("\n", "\r\n").encode("cp1251"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ARTICLE.encode("utf-16"))))
    status, out, _ = run("compare", "--article", tmp_path / "old.txt", "-")
    assert status == 0 and out.startswith("Paraphrase")
    assert any(line.count("В Москве") == 2 for line in out.splitlines())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["compare", A], "TEXT_B"),
        (["compare", A, " "], "text_b"),
        (["compare", A, "many words " * 400], "--article"),
        (["compare", A, B, "--threshold", "80"], "from 0 to 1"),
        (["compare", A, B, "--encoding", "base64"], "not a known encoding"),
        (["compare", "--article", "absent\x1b.txt", "b.txt"], "Cannot read absent\ufffd.txt"),
        (["compare", "--article", "empty.txt", "empty.txt"], "empty.txt "),
        (["compare", "--article", "-", "-"], "standard input"),
        (["serve", "--port", "70000"], "not a port"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    status, out, error = run(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
