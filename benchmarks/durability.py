"""Sends SIGKILL again and again under four writers, and counts the acknowledged writes that are lost."""

import argparse
import multiprocessing
import random
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count, cycle, islice
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.load import invented_pairs
from benchmarks.postgresql import PostgreSQL
from benchmarks.processes import Service, wait_until
from paraphrase import Detector

WRITERS = 4
TEXTS_A_WRITE = 3
WRITES_BETWEEN_KILLS = 12
NAME = "drill"

# An id to delete, or texts to store.
Write = str | list[dict[str, str]]
# Returns, with the ids that were skipped, once the write is acknowledged.
Send = Callable[[Write], list[str]]


class Outcome(NamedTuple):
    acknowledged: int
    lost: int


class Writer:
    """Adds, replaces and deletes texts of its own, each in a scope of its own."""

    def __init__(self, number: int) -> None:
        self._ids = (f"{number}-{serial}" for serial in count())
        self._texts = (text for text, _ in islice(invented_pairs(number), 0, None, 3))
        self._random = random.Random(number)
        # By id: the text, or None once deleted. An id whose write got no answer is left out.
        self.promised: dict[str, str | None] = {}
        self.acknowledged = 0

    def write_until(self, stop: threading.Event, send: Send) -> None:
        """Or until the other side dies. A refusal raises."""
        with suppress(httpx.TransportError, EOFError, ConnectionError):
            while not stop.is_set():
                self._write(send)
                self.acknowledged += 1

    def _write(self, send: Send) -> None:
        ids = [next(self._ids) for _ in range(TEXTS_A_WRITE)]
        if stored := [id_ for id_, text in self.promised.items() if text]:
            ids[0] = self._random.choice(stored)
            del self.promised[ids[0]]
            if self._random.random() < 0.3:
                send(ids[0])
                self.promised[ids[0]] = None
                return
        texts = {id_: next(self._texts) for id_ in ids}
        skipped = send([{"id": id_, "text": text, "scope": id_} for id_, text in texts.items()])
        self.promised |= {id_: text for id_, text in texts.items() if id_ not in skipped}


def write_and_kill(writers: list[Writer], sends: Sequence[Send], pids: Sequence[int]) -> None:
    goal, stop = sum(each.acknowledged for each in writers) + WRITES_BETWEEN_KILLS, threading.Event()
    with ThreadPoolExecutor(len(writers)) as threads:
        writing = [threads.submit(each.write_until, stop, send) for each, send in zip(writers, cycle(sends))]
        try:
            wait_until(lambda: sum(each.acknowledged for each in writers) >= goal, "the writes")
        finally:
            for pid in pids:
                psutil.Process(pid).kill()
            stop.set()
    for each in writing:
        each.result()


def kill_replicas(writers: list[Writer], kills: int, settings: dict[str, Any]) -> None:
    """Two share the store, and are killed in turn, each with its worker."""

    def send(replica: Service, write: Write) -> list[str]:
        texts = f"{replica.url}/collections/{NAME}/texts"
        if isinstance(write, str):
            client.delete(f"{texts}/{write}").raise_for_status()
            return []
        added = client.post(texts, json={"texts": write}).raise_for_status().json()
        return [each["id"] for each in added["skipped"]]

    with ExitStack() as stack:
        client = stack.enter_context(httpx.Client(timeout=120, trust_env=False))
        replicas = [stack.enter_context(Service(workers=1, **settings)) for _ in range(2)]
        client.put(f"{replicas[0].url}/collections/{NAME}").raise_for_status()
        for victim in islice(cycle(replicas), kills):
            for replica in replicas:
                if replica.process.poll() is not None:
                    replica.start()
                    replica.wait_ready()
            pids = [victim.process.pid, *(worker.pid for worker in victim.children())]
            write_and_kill(writers, [partial(send, replica) for replica in replicas], pids)
            victim.process.wait()


def kill_programs(writers: list[Writer], kills: int, settings: dict[str, Any]) -> None:
    """Each writer is a Python program, and all die at once. They are forked warm, so this is far quicker."""

    def serve(pipe: Connection) -> None:
        collection = detector.collection(NAME)
        while True:
            if isinstance(write := pipe.recv(), str):
                collection.delete(write)
                pipe.send([])
            else:
                pipe.send([each.id for each in collection.add(write).skipped])

    def send(pipe: Connection, write: Write) -> list[str]:
        pipe.send(write)
        return pipe.recv()

    with Detector(**settings, threads=1, device="cpu") as detector:
        detector.compare(*next(invented_pairs(seed=-1)))
        detector.collection(NAME)
        # No connection may cross a fork.
        detector._store.close()
        for _ in range(kills):
            programs, sends = [], []
            for _ in writers:
                ours, theirs = multiprocessing.Pipe()
                programs.append(multiprocessing.get_context("fork").Process(target=serve, args=(theirs,)))
                programs[-1].start()
                theirs.close()
                sends.append(partial(send, ours))
            write_and_kill(writers, sends, [program.pid for program in programs])
            for program in programs:
                program.join()
                if program.exitcode >= 0:
                    raise RuntimeError("A writer failed before it was killed.")


VICTIMS = {"replicas": kill_replicas, "programs": kill_programs}


def kill_under_writers(victims: str, kills: int, **settings: Any) -> Outcome:
    writers = [Writer(number) for number in range(WRITERS)]
    VICTIMS[victims](writers, kills, settings)
    lost = 0
    with Detector(**settings) as detector:
        collection = detector.collection(NAME, create=False)
        for id_, text in (item for writer in writers for item in writer.promised.items()):
            found = collection.search(text or "gone", scope=id_, model="wurae")
            lost += [hit.text for hit in found] != ([text] if text else [])
    return Outcome(sum(writer.acknowledged for writer in writers), lost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--victims", choices=VICTIMS, default="replicas")
    parser.add_argument("--models", help="a bundle; a small one leaves more of the time to the database")
    arguments = parser.parse_args()
    settings = {"models": arguments.models} if arguments.models else {}
    print("| database | kills | acknowledged writes | lost |\n|---|--:|--:|--:|", flush=True)
    lost = 0
    with tempfile.TemporaryDirectory() as folder, PostgreSQL() as server:
        for name, store in (("SQLite", f"sqlite:///{folder}/store"), ("PostgreSQL", server.new_store())):
            outcome = kill_under_writers(arguments.victims, arguments.kills, store=store, **settings)
            print(f"| {name} | {arguments.kills} | {outcome.acknowledged:,} | {outcome.lost} |", flush=True)
            lost += outcome.lost
    raise SystemExit(lost > 0)


if __name__ == "__main__":
    main()
