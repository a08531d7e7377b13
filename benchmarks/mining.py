"""Measures mining: its accuracy beside sentence-transformers', and its time and memory by size."""

import argparse
import contextlib
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.peer import MODEL
from paraphrase import Detector
from paraphrase.mining.groups import Partition
from paraphrase_training.corpora.files import read_rows

PEER = "sentence-transformers"
# As many as the test split has, since a threshold depends on the collection's size.
MSRPC_PAIRS = 1147
NEWS = ("en/allsides-news", "en/bbc-news")
PLANTED = "en/qqp/train-extra-positives.jsonl.gz"
PLANTED_SHARE = 0.1
SENTENCE_END = re.compile(r"\n|(?<=[a-z]{3}[.?!])\s+(?=[A-Z])")

Pair = tuple[int, int]


class Heap(NamedTuple):
    texts: list[str]
    gold: set[Pair]


def shuffled(pairs: list[tuple[str, str]], others: Iterable[str] = ()) -> Heap:
    texts = sorted({*(text for pair in pairs for text in pair), *others})
    random.Random(0).shuffle(texts)
    places = {text: place for place, text in enumerate(texts)}
    return Heap(texts, {(min(places[a], places[b]), max(places[a], places[b])) for a, b in pairs if a != b})


def positives(path: Path, count: int) -> list[tuple[str, str]]:
    pairs = [(row["text_a"], row["text_b"]) for row in read_rows(path) if row["label"] == 1]
    return random.Random(0).sample(pairs, min(count, len(pairs)))


def precision_and_recall(found: Collection[Pair], gold: set[Pair]) -> tuple[float, float]:
    right = len(gold.intersection(found))
    return right / max(1, len(found)), right / len(gold)


def peer_pairs(texts: list[str]) -> list[tuple[float, Pair]]:
    from sentence_transformers import SentenceTransformer, util

    mined = util.paraphrase_mining(SentenceTransformer(MODEL, device="cpu"), texts, top_k=10)
    return [(score, (min(a, b), max(a, b))) for score, a, b in mined]


def best_threshold(scored: list[tuple[float, Pair]], gold: set[Pair]) -> float:
    def f1(threshold: float) -> float:
        found = [pair for score, pair in scored if score >= threshold]
        return 2 * len(gold.intersection(found)) / (len(found) + len(gold))

    return max((step / 100 for step in range(50, 100)), key=f1)


def accuracy(arguments: argparse.Namespace) -> None:
    heaps = {
        split: shuffled(positives(arguments.data / f"en/mrpc/{split}.jsonl.gz", MSRPC_PAIRS))
        for split in ("train", "test")
    }
    texts, gold = heaps[arguments.split]
    linked = Partition()
    for pair in gold:
        linked.join(*pair)
    print(f"{len(texts):,} sentences, {len(gold):,} labelled pairs\n")
    print("| system | pairs | precision | recall | precision with implied pairs |\n|---|--:|--:|--:|--:|")
    for system in arguments.systems:
        if system == PEER:
            threshold = best_threshold(peer_pairs(heaps["train"].texts), heaps["train"].gold)
            found = [pair for score, pair in peer_pairs(texts) if score >= threshold]
            system = f"{PEER}, cosine of {threshold} or more"
        else:
            with Detector(redis_url=None, cache_bytes=2**28) as detector:
                found = [(pair.index_a, pair.index_b) for pair in detector.mine(texts, model=system).pairs]
        precision, recall = precision_and_recall(found, gold)
        implied = sum(linked.group_of(a) is linked.group_of(b) for a, b in found) / max(1, len(found))
        print(f"| {system} | {len(found):,} | {precision:.1%} | {recall:.1%} | {implied:.1%} |", flush=True)


def news_heap(data: Path, size: int) -> Heap:
    """Distinct sentences of whole articles, so that many share a topic, with known pairs among them."""
    pairs = positives(data / PLANTED, int(size * PLANTED_SHARE / 2))
    texts = dict.fromkeys(text for pair in pairs for text in pair)
    articles = [row["text"] for source in NEWS for row in read_rows(data / source / "all.jsonl.gz")]
    random.Random(0).shuffle(articles)
    for article in articles:
        for sentence in SENTENCE_END.split(article):
            if 30 <= len(sentence) <= 400 and len(texts) < size:
                texts[" ".join(sentence.split())] = None
    return shuffled(pairs, texts)


def run_and_watch(command: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the most megabytes that the command and its workers held together."""
    started, before, peak = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"{command} failed.")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.perf_counter() - started, cpu, peak / 1e6


def scale(arguments: argparse.Namespace) -> None:
    print(
        "| sentences | system | s | CPU s | peak MB | pairs | planted pairs found |\n|--:|---|" + "--:|" * 5
    )
    with tempfile.TemporaryDirectory() as folder:
        lines, output = Path(folder, "lines.txt"), Path(folder, "pairs.jsonl")
        for size in arguments.sizes:
            texts, gold = news_heap(arguments.data, size)
            lines.write_text("\n".join(texts), encoding="utf-8")
            for system in arguments.systems:
                command = ["paraphrase", "mine", str(lines), "--output", str(output), "--model", system]
                if system == PEER:
                    command = ["benchmarks.mining", "peer", str(lines), str(output)]
                wall, cpu, megabytes = run_and_watch([sys.executable, "-m", *command])
                found = [(row["place_a"] - 1, row["place_b"] - 1) for row in read_rows(output)]
                recall = precision_and_recall(found, gold)[1]
                figures = f"{wall:.0f} | {cpu:.0f} | {megabytes:,.0f} | {len(found):,} | {recall:.1%}"
                print(f"| {len(texts):,} | {system} | {figures} |", flush=True)


def peer(arguments: argparse.Namespace) -> None:
    scored = peer_pairs(arguments.lines.read_text(encoding="utf-8").split("\n"))
    rows = ({"place_a": a + 1, "place_b": b + 1} for score, (a, b) in scored if score >= arguments.threshold)
    arguments.output.write_text("".join(json.dumps(row) + "\n" for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    systems: dict[str, Any] = {"nargs": "+", "choices": ("wurae", "hybrid", PEER)}

    command = commands.add_parser("accuracy", help="on the shuffled sentences of MSRPC's positive pairs")
    command.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    command.add_argument("--split", choices=("train", "test"), default="test")
    command.add_argument("--systems", default=systems["choices"], **systems)
    command.set_defaults(run=accuracy)

    command = commands.add_parser("scale", help="of `paraphrase mine` on English news")
    command.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    command.add_argument("--sizes", nargs="+", type=int, default=[10_000, 100_000])
    command.add_argument("--systems", default=["wurae"], **systems)
    command.set_defaults(run=scale)

    command = commands.add_parser("peer", help=f"mine a file's lines with {PEER}, as `scale` does")
    command.add_argument("lines", type=Path)
    command.add_argument("output", type=Path)
    command.add_argument("--threshold", type=float, default=0.75)
    command.set_defaults(run=peer)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
