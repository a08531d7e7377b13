import pytest

from paraphrase.mining import on_cores
from support.collections import ARTICLES, HEADLINES, PARAPHRASES
from support.essays import ESSAYS, HEADER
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
    assert [row["keep"].lower() for row in cells(tmp_path / "groups.csv")] == ["true", "false"] * 3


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
    lines.write_text("\n".join([*ARTICLES, "..."]), encoding="utf-8")
    alone = mine(lines, "--passages")
    assert places(alone[0]) == {(1, 3)}
    monkeypatch.setattr(on_cores, "POOLED_CHARS", 0)
    monkeypatch.setenv("PARAPHRASE_WORKERS", "2")
    pooled = mine(lines, "--passages")
    assert (places(pooled[0]), pooled[1]) == (places(alone[0]), alone[1])
    assert [row["probability"] for row in pooled[0]] == pytest.approx(
        [row["probability"] for row in alone[0]], abs=1e-4
    )


def test_a_table_without_its_duplicates_keeps_its_other_columns_and_its_unread_rows(mine, tmp_path):
    rows = [[f"00{place}", text] for place, text in enumerate([*HEADLINES, "...", ""])]
    table = save_csv(tmp_path / "news.csv", [["id", "headline"], *rows])
    _, summary = mine(table, "--column", "headline", "--unique", tmp_path / "unique.csv")
    later = {b for _, b in PARAPHRASES}
    kept = [row for place, row in enumerate(rows) if place not in later]
    assert [list(row.values()) for row in cells(tmp_path / "unique.csv")] == kept
    assert "without 3 duplicates" in summary


def test_lines_without_those_that_an_archive_has(paraphrase, tmp_path):
    new, archive, unique = (tmp_path / f"{name}.txt" for name in ("new", "archive", "unique"))
    new.write_text("\n".join(HEADLINES[4:6]), encoding="utf-8")
    archive.write_text("\n".join(HEADLINES[:4]), encoding="utf-8")
    assert paraphrase("mine", new, "--against", archive, "--unique", unique, "--model", "wurae")[0] == 0
    assert unique.read_text(encoding="utf-8") == HEADLINES[5] + "\n"
    for flags in (("--unique", new), ("--unique", archive), ()):
        status, _, error = paraphrase("mine", new, "--against", archive, *flags)
        assert status and "--unique" in error


def test_a_class_with_its_header_and_a_lifted_paragraph(mine, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    essays = {name: ESSAYS[name] for name in ("anna", "ben", "dara", "kit", "farah")} | {"zed": ESSAYS["ben"]}
    for name, essay in essays.items():
        (folder / f"{name}.txt").write_text(HEADER + essay, encoding="utf-8")
    rows, summary = mine(folder, "--passages", "--min-grade", "precise", "--unique", tmp_path / "unique")
    assert places(rows) == {("ben.txt", "zed.txt"), ("dara.txt", "kit.txt")}
    assert all(row["shares_passage"] for row in rows)
    assert 'Left out a template that 5 texts have: "Geography 10B' in summary
    assert (
        {"anna", "ben", "farah"}
        <= {path.stem for path in (tmp_path / "unique").iterdir()}
        <= {*essays} - {"zed"}
    )
