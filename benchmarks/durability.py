"""Kills a replica again and again under four writers, and counts the acknowledged writes that are lost."""

import argparse
import random
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count, cycle, islice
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

    def write_until(self, stop: threading.Event, url: str) -> None:
        """Or until the replica dies. A refusal raises."""
        client = httpx.Client(base_url=url, timeout=120, trust_env=False)
        with client, suppress(httpx.TransportError):
            while not stop.is_set():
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


def write_and_kill(writers: list[Writer], replicas: list[Service], victim: Service, writes: int) -> None:
    goal, stop = sum(writer.acknowledged for writer in writers) + writes, threading.Event()
    with ThreadPoolExecutor(len(writers)) as threads:
        writing = [
            threads.submit(writer.write_until, stop, replica.url)
            for writer, replica in zip(writers, cycle(replicas))
        ]
        try:
            wait_until(lambda: sum(writer.acknowledged for writer in writers) >= goal, "the writes")
            for process in (psutil.Process(victim.process.pid), *victim.children()):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            victim.process.wait()
        finally:
            stop.set()
    for each in writing:
        each.result()


def kill_under_writers(store: str, kills: int, writes_between: int, **settings: Any) -> Outcome:
    """Two replicas share the store, and are killed in turn, each with its worker."""
    writers = [Writer(number) for number in range(WRITERS)]
    with ExitStack() as stack:
        replicas = [stack.enter_context(Service(store=store, workers=1, **settings)) for _ in range(2)]
        httpx.put(replicas[0].url + PATH, timeout=120, trust_env=False).raise_for_status()
        for victim in islice(cycle(replicas), kills):
            for replica in replicas:
                if replica.process.poll() is not None:
                    replica.start()
                    replica.wait_ready()
            write_and_kill(writers, replicas, victim, writes_between)

    lost = 0
    with Detector(store=store, **settings) as detector:
        collection = detector.collection("drill", create=False)
        for id_, text in (item for writer in writers for item in writer.promised.items()):
            found = collection.search(text or "gone", scope=id_, model="wurae")
            lost += [hit.text for hit in found] != ([text] if text else [])
    return Outcome(sum(writer.acknowledged for writer in writers), lost)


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
