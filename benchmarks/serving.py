"""Measures our models and the peers over HTTP on loopback, one system at a time."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import peer
from benchmarks.load import BATCH, SENTENCE, Pair, batch_body, pair_body, post_all
from benchmarks.machine import describe_machine
from benchmarks.processes import ROOT, RedisServer, Service, WebServer, free_port
from benchmarks.tables import as_markdown
from paraphrase_training.corpora.files import CorpusError, read_rows

CORPORA = {"MSRPC": "en/mrpc", "LCQMC": "zh/lcqmc", "ParaPhraser": "ru/paraphraser"}
OURS = ("wurae", "hybrid")
PEERS = {"peer-torch": "torch", "peer-int8": "int8"}
CLIENTS = 4
BATCH_PAIRS = 128
WARM_UP_PAIRS = 16


class Size(NamedTuple):
    """Pairs a corpus for one client, for four clients and in batches; and the starts of each system."""

    lone: int
    concurrent: int
    batched: int
    rounds: int


# ParaPhraser has only 1,172 test pairs that share no sentence.
FULL = Size(300, 340, CLIENTS * BATCH_PAIRS, rounds=3)
QUICK = Size(120, 200, CLIENTS * BATCH_PAIRS, rounds=1)


def unseen_pairs(data: Path, corpus: str, count: int) -> list[Pair]:
    """Test pairs in which no sentence comes twice, so that a cold figure owes nothing to a cache."""
    rows = read_rows(data / CORPORA[corpus] / "test.jsonl.gz")
    random.Random(0).shuffle(rows)
    seen: set[str] = set()
    pairs = []
    for row in rows:
        pair = row["text_a"], row["text_b"]
        if seen.isdisjoint(pair) and pair[0] != pair[1]:
            seen.update(pair)
            pairs.append(pair)
    if len(pairs) < count:
        raise CorpusError(f"{corpus} has {len(pairs)} distinct test pairs, and {count} are needed.")
    return pairs[:count]


def measure_system(
    system: str, corpora: dict[str, list[Pair]], size: Size, with_redis: bool
) -> dict[str, Any]:
    with ExitStack() as stack:
        if system in PEERS:
            port = free_port()
            server = WebServer(
                [sys.executable, "-m", "benchmarks.peer", PEERS[system], "--port", str(port)], port
            )
        else:
            server = Service(redis_url=stack.enter_context(RedisServer()).url if with_redis else "")
        stack.enter_context(server)
        start_seconds = time.perf_counter() - server.started_at
        if system in OURS and system not in json.loads(server.get("/info")[1])["models"]:
            raise SystemExit(f"The bundle has no {system} model. Leave it out with --systems.")
        ready_megabytes = server.resident_megabytes()
        options = {} if system in PEERS else {"model": system}
        return {
            "start_seconds": start_seconds,
            "ready_megabytes": ready_megabytes,
            "corpora": {
                name: measure_corpus(server, pairs, size, options) for name, pairs in corpora.items()
            },
            "used_megabytes": server.resident_megabytes(),
        }


def measure_corpus(
    server: WebServer, pairs: list[Pair], size: Size, options: dict[str, str]
) -> dict[str, Any]:
    unused = iter(pairs)
    warm_up, lone, concurrent = (
        [pair_body(next(unused), **options) for _ in range(count)]
        for count in (WARM_UP_PAIRS, size.lone, size.concurrent)
    )
    batches = [
        batch_body([next(unused) for _ in range(BATCH_PAIRS)], **options)
        for _ in range(size.batched // BATCH_PAIRS)
    ]

    def latency() -> dict[str, float]:
        median, p99 = 1000 * np.percentile(post_all(server.port, SENTENCE, lone, 1).latencies, [50, 99])
        return {"median_ms": median, "p99_ms": p99}

    def single_rate() -> dict[str, float]:
        return {
            "single_pairs_per_second": size.concurrent
            / post_all(server.port, SENTENCE, concurrent, CLIENTS).seconds
        }

    def batch_rate() -> dict[str, float]:
        return {
            "batch_pairs_per_second": size.batched / post_all(server.port, BATCH, batches, CLIENTS).seconds
        }

    post_all(server.port, SENTENCE, warm_up, CLIENTS)
    if not isinstance(server, Service):
        return {"cold": latency() | single_rate() | batch_rate()}
    before = stage_seconds(server)
    cold = latency()
    stages = {
        name: 1000 * (total - before.get(name, 0)) / size.lone
        for name, total in stage_seconds(server).items()
    }
    cached = latency()
    for rate in (single_rate, batch_rate):
        cold |= rate()
        cached |= rate()
    return {"cold": cold, "cached": cached, "stage_ms": stages}


def stage_seconds(service: Service) -> dict[str, float]:
    return {labels["stage"]: seconds for labels, seconds in service.samples("paraphrase_stage_seconds_total")}


def median_of(rounds: list[Any]) -> Any:
    """The median of each figure in results of one shape."""
    if isinstance(rounds[0], dict):
        return {name: median_of([one[name] for one in rounds if name in one]) for name in rounds[0]}
    return round(float(statistics.median(rounds)), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--systems", nargs="+", choices=[*OURS, *PEERS], default=[*OURS, *PEERS])
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--quick", action="store_true", help="one round with fewer pairs")
    parser.add_argument("--redis", action="store_true", help="give our service a Redis")
    parser.add_argument(
        "--output", type=Path, default=ROOT / "runs/benchmarks/serving", help="gets .json and .md"
    )
    arguments = parser.parse_args()
    size = QUICK if arguments.quick else FULL
    count = WARM_UP_PAIRS + size.lone + size.concurrent + size.batched
    try:
        corpora = {name: unseen_pairs(arguments.data, name, count) for name in arguments.corpora}
    except CorpusError as error:
        raise SystemExit(str(error)) from None
    if PEERS.keys() & arguments.systems and not peer.INT8_GRAPH.exists():
        subprocess.run([sys.executable, "-m", "benchmarks.peer_export"], cwd=ROOT, check=True)

    results = {"machine": describe_machine(), "size": size._asdict(), "redis": arguments.redis}
    rounds: dict[str, list[dict[str, Any]]] = {}
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    # Systems take turns, so that a slow spell of the machine falls on all of them.
    for number in range(1, size.rounds + 1):
        for system in arguments.systems:
            print(f"Round {number} of {size.rounds}: {system}", file=sys.stderr)
            rounds.setdefault(system, []).append(measure_system(system, corpora, size, arguments.redis))
            results["systems"] = {name: median_of(measured) for name, measured in rounds.items()}
            arguments.output.with_suffix(".json").write_text(
                json.dumps(results, indent=2) + "\n", encoding="utf-8"
            )
            arguments.output.with_suffix(".md").write_text(as_markdown(results), encoding="utf-8")
    print(as_markdown(results))


if __name__ == "__main__":
    main()
