"""A test that takes `url` runs on both databases."""

import json
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sql
from benchmarks.durability import WRITES_BETWEEN_KILLS, kill_under_writers

from paraphrase import InputError, SetupError
from paraphrase.mining.finder import Finder
from paraphrase.store import mirror, records, schema
from paraphrase.store.address import store_address
from paraphrase.store.database import Database
from paraphrase.store.results import StoreError
from paraphrase.store.store import Store
from support.stores import BOAT, BOAT_AGAIN, LAMP, LAMP_AGAIN, TENT, TINY_BUNDLE, ids, needs_postgresql

THREE = [{"id": "lamp", "text": LAMP}, {"id": "boat", "text": BOAT}, {"id": "tent", "text": TENT}]
RELEASED = Path(__file__).parents[1] / "released/store"


def run_sql(url, statement):
    database = Database(store_address(url))
    with database.writing() as connection:
        connection.execute(sql.text(statement))
    database.close()


def later(monkeypatch, seconds):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)


def test_a_search_gives_the_pairs_own_verdicts_likeliest_first(replica, url):
    detector = replica(url)
    tickets = detector.collection("tickets")
    assert tickets.search(LAMP) == []
    assert dict(tickets.add(THREE)) == {"stored": 3, "replaced": 0, "skipped": []}
    first, *others = tickets.search(LAMP_AGAIN, explain=True)
    assert (first.id, first.text, first.is_paraphrase) == ("lamp", LAMP, True)
    assert [hit.is_paraphrase for hit in others] == [False, False]
    alone = detector.compare(LAMP_AGAIN, LAMP, explain=True)
    assert first.probability == pytest.approx(alone.probability, abs=1e-4)
    assert first.evidence.differences == alone.evidence.differences
    assert ids(tickets.search(BOAT_AGAIN, top_k=1)) == ["boat"]


def test_another_replica_sees_each_write_at_its_next_search(replica, url):
    writer, reader = replica(url).collection("c"), replica(url).collection("c")
    writer.add(THREE[:2])
    assert ids(reader.search(LAMP_AGAIN)) == ["lamp", "boat"]
    assert writer.add({"id": "lamp", "text": TENT, "data": 2}).replaced == 1
    assert [(hit.id, hit.data) for hit in reader.search(TENT, top_k=1)] == [("lamp", 2)]
    assert (writer.delete(["lamp", "absent"]), reader.info().size) == (1, 1)
    assert ids(reader.search(TENT)) == ["boat"]
    writer.drop()
    with pytest.raises(InputError, match="no collection named 'c'"):
        reader.search(BOAT)
    replica(url).collection("c").add([{"id": str(number), "text": TENT} for number in range(2)])
    assert ids(reader.search(BOAT)) in (["0", "1"], ["1", "0"])


@pytest.mark.parametrize("leaving", ["deleted", "expired", "expired and erased", "deleted long ago"])
def test_a_crowd_of_texts_that_are_gone_hides_nothing(replica, url, monkeypatch, leaving):
    detector = replica(url)
    writer, reader = detector.collection("c"), replica(url).collection("c")
    crowd = [{"id": str(number), "text": LAMP, "expires_in": 1000} for number in range(300)]
    writer.add([*crowd, {"id": "kept", "text": LAMP_AGAIN}])
    assert len(reader.search(LAMP)) == 5
    for module in (records, mirror) if leaving == "deleted long ago" else ():
        monkeypatch.setattr(module, "REMEMBERED_CHANGES", 1)
    if leaving.startswith("deleted"):
        assert writer.delete(each["id"] for each in crowd) == 300
    else:
        later(monkeypatch, 1001)
    for _ in range(3 * (leaving != "expired")):
        writer.delete("absent")
    assert ids(reader.search(LAMP)) == ids(reader.texts()) == ["kept"]
    assert (reader.info().size, reader.get("7")) == (1, None)
    head = reader._head()
    assert len(reader._mirrors.of(head).catch_up(head)) == 1


def test_a_text_stored_again_outlives_its_first_expiry(replica, url, monkeypatch):
    cache = replica(url).collection("c")
    cache.add({"id": "a", "text": LAMP, "expires_in": 1000})
    assert ids(cache.search(LAMP)) == ["a"]
    later(monkeypatch, 1001)
    assert cache.add({"id": "a", "text": LAMP}).replaced == 0
    assert ids(cache.search(LAMP)) == ["a"]
    cache.add({"id": "a", "text": LAMP, "expires_at": 1})
    assert cache.search(LAMP) == []


def test_a_search_sees_only_its_own_scope_and_collection(replica, url):
    detector = replica(url)
    scopes = {"none": None, "empty": "", "acme": "acme", "Acme": "Acme", "prompt": "Be brief.\0\n" * 5000}
    tickets = detector.collection("tickets")
    tickets.add({"id": name, "text": LAMP, "scope": scope} for name, scope in scopes.items())
    detector.collection("Tickets").add({"id": "acme", "text": TENT, "scope": "acme"})
    for name, scope in scopes.items():
        assert [(hit.id, hit.text) for hit in tickets.search(LAMP, scope=scope)] == [(name, LAMP)]
    tickets.add({"id": "acme", "text": LAMP, "scope": "moved"})
    assert (tickets.search(LAMP, scope="acme"), ids(tickets.search(LAMP, scope="moved"))) == ([], ["acme"])


def test_names_ids_texts_and_data_come_back_as_they_were(replica, url):
    detector = replica(url)
    name = "'; DROP TABLE paraphrase_texts; -- 票 %_"
    odd_ids = ["a/b", "A", "a", " a", "%", "\xe9", "e\u0301", "🙂", "Я", "../x", "x" * 256]
    data = {"z": [1, 2.5, 10**30, None, True], "a": "\0\u2028🙂", "": {}}
    text = f"\ufeff {LAMP}\r\n\0"
    stored = detector.collection(name)
    assert stored.add({"id": id_, "text": text, "data": data} for id_ in odd_ids).skipped == []
    first = stored.page(limit=4)
    assert ids(first.texts + stored.page(first.next).texts) == sorted(odd_ids)
    assert {(each.text, json.dumps(each.data)) for each in stored.texts()} == {(text, json.dumps(data))}
    assert [(each.name, each.size) for each in detector.collections()] == [(name, len(odd_ids))]


def test_pages_of_long_texts_are_short_and_miss_none(replica, url, monkeypatch):
    monkeypatch.setattr(records, "PAGE_BYTES", 1000)
    stored = replica(url).collection("c")
    stored.add({"id": str(number), "text": LAMP, "data": "x" * 600} for number in range(5))
    assert (ids(stored.page().texts), ids(stored.texts())) == (["0", "1"], list("01234"))


def test_a_full_collection_takes_replacements_and_nothing_more(replica, url):
    stored = replica(url, max_collection_texts=2).collection("c")
    stored.add(THREE[:2])
    with pytest.raises(InputError, match="limit of 2") as refusal:
        stored.add([{"id": "lamp", "text": TENT}, THREE[2]])
    assert (refusal.value.code, stored.get("lamp").text) == ("collection_full", LAMP)
    assert stored.add({"id": "lamp", "text": TENT}).replaced == 1


def test_writers_that_start_together_lose_nothing(replica, url):
    detectors = [replica(url) for _ in range(4)]

    def write(number):
        stored = detectors[number].collection("c")
        for step in range(5):
            own = f"{number}-{step}"
            stored.add([{"id": own, "text": LAMP, "scope": own}, {"id": "shared", "text": BOAT}])
            assert ids(stored.search(LAMP, scope=own)) == [own]

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(write, range(4)))
    stored = detectors[0].collection("c")
    assert stored.info().size == len(list(stored.texts())) == 21
    assert all(stored.search(LAMP, scope=f"{number}-{step}") for number in range(4) for step in range(5))


def test_another_bundle_rebuilds_the_vectors_once_and_both_go_on(replica, url, detector, monkeypatch):
    old = replica(url).collection("c")
    old.add(THREE)
    assert ids(old.search(LAMP_AGAIN, top_k=1)) == ["lamp"]
    new = released_on(detector, url).collection("c")
    assert ids(new.search("A poet sold that lamp in Lima.", top_k=1)) == ["lamp"]
    with monkeypatch.context() as patch:
        patch.setattr(Finder, "describe", lambda *_: pytest.fail("The vectors were not kept."))
        released_on(detector, url).collection("c").rebuild()
    new.add({"id": "boat", "text": "The miner lost the clock in Quito."})
    assert ids(old.search("In Quito the miner lost the clock.", top_k=1)) == ["boat"]


def released_on(detector, url):
    """A store for the shipped bundle, which is loaded already."""
    comparer = copy(detector._comparer)
    comparer.settings = detector.settings.model_copy(update={"store": url})
    return Store(comparer, detector.mine)


def test_a_long_rebuild_tells_its_progress_and_takes_writes_meanwhile(replica, url, monkeypatch):
    writer = replica(url).collection("c")
    writer.add(THREE)
    run_sql(url, "UPDATE paraphrase_texts SET stamp = 'old' WHERE id != 'tent'")
    reader, has_begun, may_go_on = replica(url).collection("c"), threading.Event(), threading.Event()
    describe = Finder.describe

    def held(finder, texts):
        if threading.current_thread() is not threading.main_thread():
            has_begun.set()
            may_go_on.wait(60)
        return describe(finder, texts)

    monkeypatch.setattr(Finder, "describe", held)
    with pytest.raises(StoreError, match="1 of 3 are ready") as refusal:
        reader.search(LAMP, wait=0)
    assert refusal.value.code == "rebuilding" and has_begun.wait(60)
    writer.add({"id": "lamp", "text": LAMP, "scope": "moved"})
    with pytest.raises(StoreError, match="2 of 3 are ready"):
        reader.search(LAMP, wait=0)
    may_go_on.set()
    assert ids(reader.search(LAMP, scope="moved", wait=60)) == ["lamp"]
    assert ids(reader.search(BOAT)) == ["boat", "tent"]


def test_a_migration_runs_whole_or_not_at_all_and_older_code_then_refuses(replica, url, monkeypatch):
    running = replica(url).collection("c")
    running.add(THREE)
    steps = ["ALTER TABLE paraphrase_texts ADD COLUMN note TEXT", "SELECT absent FROM paraphrase_texts"]
    migrations = [lambda connection, step=step: connection.execute(sql.text(step)) for step in steps]
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *migrations])
        with pytest.raises(StoreError, match="absent"):
            replica(url).collections()
        schema.MIGRATIONS.pop()
        assert replica(url).collections()[0].size == 3
    for use in (replica(url).collections, lambda: running.search(LAMP), lambda: running.delete("lamp")):
        with pytest.raises(StoreError, match="newer than this release reads"):
            use()


def test_a_store_of_version_1_still_opens(replica, url):
    if isinstance(file := store_address(url), Path):
        file.parent.mkdir()
        shutil.copy(RELEASED / "version-1.sqlite", file)
    else:
        with psycopg.connect(url) as connection:
            connection.execute((RELEASED / "version-1.sql").read_text(encoding="utf-8"))
    detector = replica(url)
    assert [tuple(dict(each).values()) for each in detector.collections()] == [
        ("essays", "article", ["Essay 2"], 1),
        ("tickets", "sentence", [], 2),
    ]
    tickets = detector.collection("tickets")
    _, *exported = map(json.loads, (RELEASED / "tickets.jsonl").read_text(encoding="utf-8").splitlines())
    assert list(map(dict, tickets.texts())) == exported
    assert [(hit.id, hit.data) for hit in tickets.search(BOAT_AGAIN, scope="acme")] == [
        ("лодка", {"open": True})
    ]
    tickets.add({"id": "new", "text": TENT})
    assert ids(tickets.search(LAMP_AGAIN)) == ["lamp", "new"]


def test_no_acknowledged_write_is_lost_to_sigkill(url):
    outcome = kill_under_writers("replicas", kills=1, store=url, models=TINY_BUNDLE)
    assert outcome.acknowledged >= WRITES_BETWEEN_KILLS and outcome.lost == 0


@needs_postgresql
def test_a_database_that_is_down_is_named_and_used_again_when_it_is_back(replica, postgresql):
    detector = replica(postgresql.new_store())
    stored = detector.collection("c")
    stored.add(THREE)
    postgresql.crash()
    try:
        with pytest.raises(StoreError, match=r"PostgreSQL cannot be used.*refused") as refusal:
            stored.delete("lamp")
        assert postgresql.password not in str(refusal.value)
        assert detector.compare(LAMP, LAMP_AGAIN).is_paraphrase
    finally:
        postgresql.start()
    assert ids(stored.search(LAMP_AGAIN, top_k=1)) == ["lamp"]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "readonly")]
)
def test_a_file_that_cannot_be_written_loses_nothing(replica, tmp_path, monkeypatch, pragma, cause):
    stored = replica(f"sqlite:///{tmp_path}/store").collection("c")
    stored.add(THREE)
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        with pytest.raises(StoreError, match=cause):
            stored.add({"id": "lamp", "text": TENT, "data": "x" * 100_000})
        assert stored.search(LAMP_AGAIN)[0].text == LAMP
    assert stored.add({"id": "lamp", "text": TENT, "data": "x" * 100_000}).stored == 1


def test_the_file_is_made_on_first_use_is_private_and_forgets_what_is_deleted(replica, tmp_path):
    detector = replica(f"sqlite:///{tmp_path}/data/store")
    assert detector.collections() == []
    with pytest.raises(InputError, match="no collection"):
        detector.collection("c", create=False).search(LAMP)
    assert list(tmp_path.iterdir()) == []
    stored = detector.collection("c")
    stored.add(THREE)
    stored.delete("lamp")
    (file,) = (tmp_path / "data").iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert BOAT.encode() in file.read_bytes() and b"lamp" not in file.read_bytes()


def test_a_restored_backup_is_searched_as_it_is(replica, tmp_path):
    stored = replica(f"sqlite:///{tmp_path}/store").collection("c")
    stored.add(THREE[0])
    backup = (tmp_path / "store").read_bytes()
    stored.add(THREE[1:])
    stored.delete("lamp")
    assert ids(stored.search(BOAT)) == ["boat", "tent"]
    (tmp_path / "store").write_bytes(backup)
    stored.add({"id": "new", "text": TENT})
    assert ids(stored.search(LAMP_AGAIN)) == ["lamp", "new"]


def test_another_kind_of_file_is_left_as_it_is(replica, tmp_path):
    (thesis := tmp_path / "thesis.txt").write_text("precious " * 100)
    for file, cause in ((thesis, "not a database"), (thesis / "store", "thesis.txt/store cannot be used")):
        with pytest.raises(StoreError, match=cause):
            replica(f"sqlite:///{file}").collection("c")
    assert thesis.read_text() == "precious " * 100


@pytest.mark.parametrize(
    "url",
    [
        "hunter2.db",
        "sqlite:///:memory:",
        "mysql://me:hunter2@127.0.0.1/x",
        "postgresql://me:a@hunter2@127.0.0.1/x",
    ],
)
def test_a_bad_address_is_refused_without_being_shown(replica, url):
    with pytest.raises(SetupError, match="PARAPHRASE_STORE should look like") as refusal:
        replica(url).collections()
    assert "hunter2" not in str(refusal.value)


def test_a_text_that_cannot_be_stored_is_skipped_and_the_older_one_stays(replica, tmp_path):
    stored = replica(f"sqlite:///{tmp_path}/store").collection("c")
    stored.add({"id": "a", "text": LAMP})
    faults = {
        "nothing to read": {"text": " "},
        "whose unit is article": {"text": "so many words " * 400},
        "surrogate": {"text": "half \ud83d"},
        "id should be": {"id": "a\nb"},
        "not . or ..": {"id": ".."},
        "1 to 256": {"id": "\ud83d"},
        "scope has 100,001": {"scope": "x" * 100_001},
        "finite numbers": {"data": [float("inf")]},
        "data has": {"data": "x" * 300_000},
        "nested deeper": {"data": json.loads('[{"a":' * 40 + "1" + "}]" * 40)},
    }
    added = stored.add([*({"id": "a", "text": TENT} | fault for fault in faults.values()), THREE[1]])
    assert (added.stored, stored.get("a").text) == (1, LAMP)
    for cause, skipped in zip(faults, json.loads(added.model_dump_json())["skipped"], strict=True):
        assert cause in skipped["detail"]
    with pytest.raises(InputError, match=r"texts\[0\].id is not valid"):
        stored.add([{"id": 7, "text": LAMP}])
    with pytest.raises(InputError, match=r"texts\[0\] should look like"):
        stored.add([LAMP])


def test_a_collection_keeps_its_unit(replica, tmp_path):
    detector = replica(f"sqlite:///{tmp_path}/store")
    detector.collection("essays", unit="article").add({"id": "a", "text": f"{LAMP} {BOAT}"})
    (hit,) = detector.collection("essays").search(f"{LAMP_AGAIN} {BOAT_AGAIN}")
    assert hit.alignments[0].b.text.startswith("The poet")
    for shape in ({"unit": "sentence"}, {"ignore": ["Essay 2"]}):
        with pytest.raises(InputError, match="exists, with"):
            detector.collection("essays", **shape)
