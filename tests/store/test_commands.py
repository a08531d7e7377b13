import io
import json
from pathlib import Path

import pytest

from support.stores import BOAT, BOAT_AGAIN, LAMP, LAMP_AGAIN, TENT, TINY_BUNDLE
from support.tables import cells, save_csv


@pytest.fixture
def collection(paraphrase, tmp_path, monkeypatch):
    """Runs a step, and returns its output; or its errors, if it should fail."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARAPHRASE_STORE", "sqlite:///store")
    monkeypatch.setenv("PARAPHRASE_MODELS", str(TINY_BUNDLE))
    monkeypatch.setenv("PARAPHRASE_DEVICE", "cpu")

    def run(*arguments, status=0):
        found, output, errors = paraphrase("collection", *arguments)
        assert found == status, errors
        return errors if status else output

    return run


def test_a_table_is_stored_searched_and_deleted(collection):
    rows = [
        ["Ticket ID", "text", "status"],
        [7, LAMP, "open"],
        [8, BOAT, ""],
        [9, "word " * 3000, ""],
        ["", TENT, ""],
    ]
    summary = collection("add", "tickets", save_csv(Path("old.csv"), rows))
    assert "Stored 2 texts" in summary and "row 5: Ticket ID is empty" in summary
    assert "row 4: text" in summary and "unit is article" in summary
    first, second = collection("search", "tickets", LAMP_AGAIN).splitlines()
    assert first.endswith(f"7  {LAMP}") and second.split()[:3] == ["0.00", "no", "8"]
    (hit,) = json.loads(collection("search", "tickets", LAMP_AGAIN, "--top-k", 1, "--json"))["results"]
    assert (hit["id"], hit["data"]) == ("7", {"status": "open"})
    assert "nothing was deleted" in collection("delete", "tickets", "--id", 7, "--id", 70, status=2)
    assert collection("delete", "tickets", "--id", 7) == "Deleted 1 text.\n"
    assert collection("list") == "tickets: 1 sentence\n"
    collection("delete", "tickets")
    assert "no collection named 'tickets'" in collection("search", "tickets", LAMP, status=2)


def test_files_without_ids_neither_collide_nor_repeat(collection):
    for text in (LAMP, BOAT, BOAT):
        Path("today.txt").write_text(text)
        summary = collection("add", "c", "today.txt")
    assert summary == "Stored 1 text, 1 of them in place of one with the same id. c has 2.\n"


def test_an_id_given_twice_stores_nothing(collection):
    table = save_csv(Path("a.csv"), [["id", "text"], [1, LAMP], [2, BOAT], [1, TENT]])
    assert "row 4: row 2 has the id '1' too" in collection("add", "c", table, status=2)
    assert not Path("store").exists()


def test_groups_stay_within_a_scope_and_name_the_text_to_keep(collection):
    rows = [[1, LAMP, "a"], [2, LAMP_AGAIN, "a"], [3, TENT, "a"], [4, BOAT, "a"], [5, BOAT_AGAIN, "b"]]
    collection(
        "add", "c", save_csv(Path("a.csv"), [["id", "text", "customer"], *rows]), "--scope-column", "customer"
    )
    group = json.loads(collection("groups", "c", "--json", "--output", "groups.csv"))
    assert ([each["id"] for each in group["texts"]], group["scope"]) == (["1", "2"], "a")
    assert [row["id"] for row in cells(Path("groups.csv")) if row["keep"] == "true"] == [group["keep"]]


def test_export_and_import_lose_nothing(collection, monkeypatch):
    Path("essays").mkdir()
    Path("essays/anna.txt").write_text(f"Essay 2\n\n{LAMP} {BOAT}")
    Path("header.txt").write_text("Essay 2")
    collection("add", "a", "essays", "--ignore", "header.txt", "--expires-in", 1000)
    odd = {"id": " 007 ", "text": f" {TENT}\r\n\t\u2028 ", "scope": "", "data": {"b": [1.5, None], "a": "票"}}
    Path("odd.jsonl").write_text(collection("export", "a") + json.dumps(odd))
    collection("add", "a", "odd.jsonl")
    exported = collection("export", "a")
    mark, first, second = map(json.loads, exported.splitlines())
    assert mark == {"paraphrase_collection": {"unit": "article", "ignore": ["Essay 2"]}}
    assert (first, second["id"], second["expires_at"] > 1000) == (
        odd | {"expires_at": None},
        "essays/anna.txt",
        True,
    )

    collection("export", "a", "--output", "backup.jsonl")
    collection("add", "b", "backup.jsonl")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(exported.encode())))
    collection("add", "c", "-")
    assert collection("export", "b") == collection("export", "c") == exported
    assert "essays/anna.txt" in collection("search", "c", "--file", "essays/anna.txt")

    Path("cut.jsonl").write_text(exported[:-20])
    assert "line 3: the export is damaged" in collection("add", "d", "cut.jsonl", status=2)


def test_an_export_of_version_1_is_still_read(collection):
    export = TINY_BUNDLE.with_name("store") / "tickets.jsonl"
    collection("add", "c", export)
    lines = export.read_text(encoding="utf-8").splitlines()
    assert list(map(json.loads, collection("export", "c").splitlines())) == list(map(json.loads, lines))
