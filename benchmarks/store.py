"""Measures a standing collection: adding beside the bare encoder, and search, memory and start-up by size.

Encoding is slow, so with --real only so many texts are encoded. The others are stored with the vector of a
real one, a share of whose signs is flipped. They cost the scan, the memory and the loading what real ones
would, but are never near a query, so a crowd of real ones may bring more pairs to judge.
"""

import argparse
import multiprocessing
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.postgresql import PostgreSQL
from paraphrase import Detector
from paraphrase.mining.vectors import HEADER_BYTES
from paraphrase.store.collection import Collection
from paraphrase.store.results import TEXTS_A_WRITE
from paraphrase.text.reading import read_sentence
from paraphrase_training.corpora.files import read_rows

NAME = "archive"
FLIPPED_SHARE = 0.4
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}

Clock = Callable[[], float]


def read_texts(data: Path, corpus: str) -> list[str]:
    if corpus == "banking77":
        texts = [row["text"] for row in read_rows(data / "en/banking77/train.jsonl.gz")]
    else:
        articles = (row["text"] for row in read_rows(data / "en/allsides-news/all.jsonl.gz"))
        parts = (part for text in articles for part in re.split(r"\n|(?<=[a-z]{3}[.?!])\s+(?=[A-Z])", text))
        texts = [part for part in parts if 30 <= len(part) <= 300]
    texts = list(dict.fromkeys(texts))
    random.Random(0).shuffle(texts)
    return texts


def timed(clock: Clock, work: Callable[[], object]) -> float:
    started = clock()
    work()
    return clock() - started


def open_detector(store: str) -> Detector:
    detector = Detector(store=store, threads=1, redis_url=None)
    detector.warm_up()
    return detector


def add(detector: Detector, texts: list[str], clock: Clock, sample: int) -> tuple[float, float]:
    """Texts a second, of `add` and of the encoder alone on texts that are read already. They take turns."""
    collection, encoder = detector.collection(NAME), detector._models.context_encoder
    entries = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    collection.add(entries[sample:])
    adding = encoding = 0.0
    for start in range(0, sample, TEXTS_A_WRITE):
        batch = entries[:sample][start : start + TEXTS_A_WRITE]
        adding += timed(clock, partial(collection.add, batch))
        sentences = [read_sentence(entry["text"]).sentence for entry in batch]
        encoding += timed(clock, partial(encoder.encode, sentences))
    return sample / adding, sample / encoding


def fill(collection: Collection, real: int, size: int) -> None:
    records, head, rng = collection._records, collection._head(), np.random.default_rng(size)
    originals = records.with_texts(head, range(1, min(real, 10_000) + 1))
    for start in range(head.size, size, 2000):
        rows = {}
        for number in range(start, min(start + 2000, size)):
            row = originals[number % len(originals)]
            cells = np.frombuffer(row.vector, np.int8, offset=HEADER_BYTES)
            flipped = np.where(rng.random(len(cells)) < FLIPPED_SHARE, -cells, cells)
            derived = {"vector": row.vector[:HEADER_BYTES] + flipped.tobytes(), "stamp": row.stamp}
            rows[f"filler-{number}"] = derived | {"text": row.text, "scope_hash": "", "data": "null"}
        records.put(head, rows, size)


def search(store: str, unseen: list[str], clock: Clock) -> list[float]:
    """In a new process, as a worker starts. The cache is emptied each time, which is the worst case."""
    with open_detector(store) as detector:
        collection, process = partial(detector.collection, NAME, create=False), psutil.Process()
        before = process.memory_info().rss
        first = timed(clock, lambda: collection().search(unseen[0]))
        megabytes = (process.memory_info().rss - before) / 1e6
        pairs, searches = [], []
        for query, a, b in zip(unseen[1::3], unseen[2::3], unseen[3::3], strict=False):
            detector._cache.clear()
            pairs.append(1000 * timed(clock, partial(detector.compare, a, b)))
            searches.append(1000 * timed(clock, lambda query=query: collection().search(query)))
    averages = (
        average(times) for average in (statistics.median, statistics.mean) for times in (pairs, searches)
    )
    return [*averages, megabytes, first]


def measure(store: str, arguments: argparse.Namespace) -> None:
    texts, clock = read_texts(arguments.data, arguments.corpus), CLOCKS[arguments.clock]
    unseen, stored = texts[: 1 + 3 * arguments.queries], texts[1 + 3 * arguments.queries :][: arguments.real]
    with open_detector(store) as detector:
        adding, encoding = add(detector, stored, clock, sample=min(len(stored), 4 * TEXTS_A_WRITE))
        print(
            f"Adding {adding:.0f} texts a second: {adding / encoding:.0%} of the encoder's {encoding:.0f}.\n"
        )
        names = "texts | real | pair, median ms | search, median ms | pair, mean | search, mean | MB more"
        print(f"| {names} | first search, s |\n|{'--:|' * 8}", flush=True)
        for size in sorted(arguments.sizes):
            fill(detector.collection(NAME), len(stored), size)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
                figures = worker.submit(search, store, unseen, clock).result()
            row = " | ".join(f"{figure:.1f}" for figure in figures)
            print(f"| {max(size, len(stored)):,} | {len(stored):,} | {row} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--corpus", choices=("news", "banking77"), default="news")
    parser.add_argument("--sizes", nargs="+", type=int, default=[10_000, 100_000])
    parser.add_argument("--real", type=int, default=2000, help="how many texts are encoded")
    parser.add_argument("--queries", type=int, default=100)
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu, on a machine that is busy")
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    arguments = parser.parse_args()
    if arguments.postgresql:
        with PostgreSQL() as server:
            measure(server.new_store(), arguments)
    else:
        with tempfile.TemporaryDirectory() as folder:
            measure(f"sqlite:///{folder}/store", arguments)


if __name__ == "__main__":
    main()
