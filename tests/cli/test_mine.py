import pytest

from paraphrase.mining import on_cores
from support.collections import ARTICLES, HEADLINES, PARAPHRASES
from support.tables import cells, save_csv


@pytest.fixture
def mine(paraphrase, tmp_path):
    def mine(*arguments):
        output = tmp_path / "out.jsonl"
        status, summary, error = paraphrase("mine", *arguments, "--output", output, "--model", "wurae")
        assert status == 0, error
        return cells(output), summary

    return mine


def places(rows):
    return {(row["place_a"], row["place_b"]) for row in rows}


def test_lines_are_named_by_number(mine, tmp_path):
    lines = tmp_path / "lines.txt"
    lines.write_bytes("\r\n".join(["", *HEADLINES, "..."]).encode("utf-16"))
    rows, summary = mine(lines, "--groups", tmp_path / "groups.csv")
    assert places(rows) == {(a + 2, b + 2) for a, b in PARAPHRASES}
    assert all(row["text_a"] == HEADLINES[row["place_a"] - 2] and row["is_paraphrase"] for row in rows)
    assert "Skipped" in summary and "line 11" in summary
    assert [row["group"] for row in cells(tmp_path / "groups.csv")] == list("112233")


def test_a_column_against_an_archive(mine, tmp_path):
    new = save_csv(tmp_path / "new.csv", [["id", "headline"], [7, "Cats purr."], [8, HEADLINES[6]]])
    archive = tmp_path / "archive.txt"
    archive.write_text("\n".join(HEADLINES[:4]), encoding="utf-8")
    assert places(mine(new, "--against", archive)[0]) == {(3, 2)}


def test_a_folder_of_articles(mine, tmp_path):
    folder = tmp_path / "essays"
    (folder / "late").mkdir(parents=True)
    for name, text in zip(("a.txt", "b.txt", "late/c.md"), ARTICLES, strict=True):
        (folder / name).write_text(text)
    (folder / "photo.png").write_bytes(b"\x89PNG")
    rows, summary = mine(folder)
    assert places(rows) == {("a.txt", "late/c.md")}
    assert rows[0]["coverage"]["a"] > 0.8
    assert "photo.png" in summary


def test_worker_processes_find_what_one_process_does(mine, tmp_path, monkeypatch):
    lines = tmp_path / "lines.txt"
    others = (f"Order {number * 37} holds {number} boxes." for number in range(130))
    lines.write_text("\n".join([*HEADLINES, *others]), encoding="utf-8")
    alone = mine(lines)
    monkeypatch.setattr(on_cores, "POOLED_CHARS", 0)
    monkeypatch.setenv("PARAPHRASE_WORKERS", "2")
    assert mine(lines) == alone
