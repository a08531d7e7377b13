"""Kills the service again and again under four writers, and counts the acknowledged writes that are lost."""

import argparse
import random
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.load import Pair, invented_pairs
from benchmarks.postgresql import PostgreSQL
from benchmarks.processes import Service, wait_until
from paraphrase import Detector

WRITERS = 4
TEXTS_A_WRITE = 3
PATH = "/collections/drill"


class Outcome(NamedTuple):
    acknowledged: int
    lost: int


class Writer:
    """Adds, replaces and deletes texts of its own, each in a scope of its own."""

    def __init__(self, number: int) -> None:
        self._ids = (f"{number}-{serial}" for serial in count())
        self._pairs: Iterator[Pair] = invented_pairs(number)
        self._random = random.Random(number)
        # By id: the text, or None once deleted. An id whose write got no answer is left out.
        self.promised: dict[str, str | None] = {}
        self.acknowledged = 0

    def write_until_refused(self, url: str) -> None:
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as client, suppress(httpx.HTTPError):
            while True:
                self._write(client)
                self.acknowledged += 1

    def _write(self, client: httpx.Client) -> None:
        ids = [next(self._ids) for _ in range(TEXTS_A_WRITE)]
        if stored := [id_ for id_, text in self.promised.items() if text]:
            ids[0] = self._random.choice(stored)
            del self.promised[ids[0]]
            if self._random.random() < 0.3:
                client.delete(f"{PATH}/texts/{ids[0]}").raise_for_status()
                self.promised[ids[0]] = None
                return
        texts = {id_: next(self._pairs)[0] for id_ in ids}
        body = {"texts": [{"id": id_, "text": text, "scope": id_} for id_, text in texts.items()]}
        skipped = client.post(f"{PATH}/texts", json=body).raise_for_status().json()["skipped"]
        self.promised |= {id_: texts[id_] for id_ in texts.keys() - {each["id"] for each in skipped}}


def kill_under_writers(store: str, kills: int, writes_between: int, **settings: Any) -> Outcome:
    writers = [Writer(number) for number in range(WRITERS)]

    def acknowledged() -> int:
        return sum(writer.acknowledged for writer in writers)

    for _ in range(kills):
        with closing(Service(store=store, workers=2, **settings)) as service:
            service.wait_ready()
            httpx.put(service.url + PATH, timeout=120, trust_env=False).raise_for_status()
            goal = acknowledged() + writes_between
            threads = [
                threading.Thread(target=each.write_until_refused, args=(service.url,)) for each in writers
            ]
            for thread in threads:
                thread.start()
            wait_until(lambda goal=goal: acknowledged() >= goal, "the writes")
            for process in (psutil.Process(service.process.pid), *service.children()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            for thread in threads:
                thread.join()

    lost = 0
    with Detector(store=store, **settings) as detector:
        collection = detector.collection("drill", create=False)
        for id_, text in (item for writer in writers for item in writer.promised.items()):
            found = collection.search(text or "gone", scope=id_, model="wurae")
            lost += [hit.text for hit in found] != ([text] if text else [])
    return Outcome(acknowledged(), lost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--models", help="a bundle; a small one leaves more of the time to the database")
    arguments = parser.parse_args()
    settings = {"models": arguments.models} if arguments.models else {}
    print("| database | kills | acknowledged writes | lost |\n|---|--:|--:|--:|")
    lost = 0
    with tempfile.TemporaryDirectory() as folder, PostgreSQL() as server:
        for name, store in (("SQLite", f"sqlite:///{folder}/store"), ("PostgreSQL", server.new_store())):
            outcome = kill_under_writers(store, arguments.kills, writes_between=20, **settings)
            print(f"| {name} | {arguments.kills} | {outcome.acknowledged:,} | {outcome.lost} |", flush=True)
            lost += outcome.lost
    raise SystemExit(lost > 0)


if __name__ == "__main__":
    main()
