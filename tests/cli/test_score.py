import json

import pytest

from paraphrase.tables.writing import FORMATS
from support.scoring import many_pairs, scoring, wait_for_verdicts
from support.tables import cells, save_csv

PAIRS = [
    ("The firm was sold last year.", "Last year the firm was sold."),
    ("Поезд отходит в семь.", "Кошка спит на диване."),
    ("=This has no partner.", " "),
    ("今天下雨了。", "今天下雨了。"),
]


@pytest.fixture
def source(tmp_path):
    rows = ([f"00{number}", *pair, "mine"] for number, pair in enumerate(PAIRS))
    return save_csv(tmp_path / "pairs.csv", [["id", "Question 1", "Question 2", "grade"], *rows])


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    """A table, and what one process makes of it undisturbed."""
    folder = tmp_path_factory.mktemp("long")
    source = many_pairs(folder / "pairs.csv", 1000)
    with scoring(source, folder / "out.csv", PARAPHRASE_WORKERS="1") as process:
        assert process.wait() == 0
    return source, (folder / "out.csv").read_bytes()


@pytest.mark.parametrize("suffix", FORMATS)
def test_rows_keep_their_cells_and_gain_the_verdict(paraphrase, detector, source, suffix):
    output = source.with_name(f"out{suffix}")
    status, summary, _ = paraphrase("score", source, "--output", output, "--model", "wurae")
    assert status == 0
    assert "2 paraphrases, 1 not, 1 error" in summary
    rows = cells(output)
    assert [dict(list(row.items())[:4]) for row in rows] == cells(source)
    assert rows[2]["error"].startswith("blank_text")
    for row, pair in zip(rows[:2], PAIRS, strict=False):
        verdict = detector.compare(*pair, model="wurae")
        assert float(row["probability"]) == pytest.approx(verdict.probability)
        assert row["paraphrase_grade"] == verdict.grade
    assert sorted(path.name for path in source.parent.iterdir()) == [output.name, source.name]


def test_articles_and_options(paraphrase, source):
    output = source.with_name("out.jsonl")
    flags = "--unit", "article", "--min-grade", "precise", "--text-a", "3", "--text-b", "question1"
    assert paraphrase("score", source, "--output", output, *flags)[0] == 0
    first = json.loads(output.read_text().splitlines()[0])
    assert first["probability"] == first["grades"]["precise"]
    assert first["alignments"][0]["a"]["text"] == PAIRS[0][1]


@pytest.mark.parametrize(
    ("output", "flags", "words"),
    [
        ("pairs.csv", [], "never overwritten"),
        ("out.txt", [], "must end in"),
        ("absent/out.csv", [], "no folder"),
        ("out.csv", ["--text-a", "left"], "no column 'left'"),
        ("out.csv", ["--ray", "local"], "HOST:PORT"),
    ],
)
def test_a_refusal_touches_nothing(paraphrase, source, output, flags, words):
    before = source.read_bytes()
    status, _, error = paraphrase("score", source, "--output", source.parent / output, *flags)
    assert (status, error.count("\n")) == (2, 1)
    assert words in error
    assert [path.read_bytes() for path in source.parent.iterdir()] == [before]


def test_a_killed_run_goes_on(paraphrase, long_run, tmp_path, monkeypatch):
    source, expected = long_run
    output = tmp_path / "out.csv"
    with scoring(source, output, PARAPHRASE_WORKERS="1") as process:
        wait_for_verdicts(process, output)
    assert not output.exists()
    monkeypatch.setenv("PARAPHRASE_WORKERS", "1")
    assert "Resumed" in paraphrase("score", source, "--output", output, "--model", "wurae")[1]
    assert output.read_bytes() == expected


def test_a_killed_worker_changes_no_row(long_run, tmp_path):
    source, expected = long_run
    with scoring(source, tmp_path / "out.csv", PARAPHRASE_WORKERS="2") as process:
        wait_for_verdicts(process, tmp_path / "out.csv")
        next(child for child in process.children() if "LokyProcess" in str(child.cmdline())).kill()
        assert process.wait() == 0
    assert (tmp_path / "out.csv").read_bytes() == expected


def test_a_mac_roman_table_asks_for_its_encoding(paraphrase, tmp_path):
    source, output = tmp_path / "mac.csv", tmp_path / "out.csv"
    source.write_bytes("text_a,text_b\rThe café isn’t open.,It is closed.\r".encode("mac-roman"))
    status, _, error = paraphrase("score", source, "--output", output)
    assert status == 2 and "mac-roman" in error and "--encoding" in error
    assert (
        paraphrase("score", source, "--output", output, "--encoding", "mac-roman", "--model", "wurae")[0] == 0
    )
    assert cells(output)[0]["text_a"] == "The café isn’t open."


def test_an_earlier_output_is_kept_when_no_row_can_be_scored(paraphrase, tmp_path):
    source = save_csv(tmp_path / "pairs.csv", [["text_a", "text_b"], ["word " * 400, "One."], ["Two.", " "]])
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    status, _, error = paraphrase("score", source, "--output", output, "--model", "wurae")
    assert status == 2 and "row 2: text_too_long" in error and "--unit article" in error
    assert output.read_text() == "earlier"
    assert sorted(tmp_path.iterdir()) == [output, source]
