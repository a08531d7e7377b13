"""Measures our models and the peers over HTTP on loopback, in short turns."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import peer
from benchmarks.load import BATCH, SENTENCE, Pair, Run, batch_body, pair_body, post_all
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
LONE_TURN = 30
CONCURRENT_TURN = 100
# A peer's threads spin for a while after its last request, which would slow the next system.
SETTLING_SECONDS = 0.1


class Size(NamedTuple):
    """Pairs a corpus for one client, for four clients and in batches; and the starts of each system."""

    lone: int
    concurrent: int
    batched: int
    rounds: int


# ParaPhraser has only 1,172 test pairs that share no sentence.
FULL = Size(300, 300, CLIENTS * BATCH_PAIRS, rounds=3)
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


def measure_round(
    systems: list[str], corpora: dict[str, list[Pair]], size: Size, with_redis: bool
) -> dict[str, dict[str, Any]]:
    """Systems start one by one, and stay up to take turns."""
    servers: dict[str, WebServer] = {}
    results: dict[str, dict[str, Any]] = {}
    with ExitStack() as stack:
        for system in systems:
            server = servers[system] = start(system, with_redis, stack)
            results[system] = {
                "start_seconds": time.perf_counter() - server.started_at,
                "ready_megabytes": server.resident_megabytes(),
                "corpora": {},
            }
            if system in OURS and system not in json.loads(server.get("/info")[1])["models"]:
                raise SystemExit(f"The bundle has no {system} model. Leave it out with --systems.")
        for name, pairs in corpora.items():
            for system, figures in measure_corpus(servers, pairs, size).items():
                results[system]["corpora"][name] = figures
        for system, server in servers.items():
            results[system]["used_megabytes"] = server.resident_megabytes()
    return results


def start(system: str, with_redis: bool, stack: ExitStack) -> WebServer:
    if system in OURS:
        redis_url = stack.enter_context(RedisServer()).url if with_redis else ""
        return stack.enter_context(Service(redis_url=redis_url))
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.peer", PEERS[system], "--port", str(port)]
    return stack.enter_context(WebServer(command, port))


def measure_corpus(servers: dict[str, WebServer], pairs: list[Pair], size: Size) -> dict[str, dict[str, Any]]:
    unused = iter(pairs)
    warm_up, lone, concurrent, batched = (
        list(islice(unused, count)) for count in (WARM_UP_PAIRS, size.lone, size.concurrent, size.batched)
    )
    ours = {system: server for system, server in servers.items() if isinstance(server, Service)}
    results: dict[str, dict[str, Any]] = {system: defaultdict(dict) for system in servers}
    # The peers have no cache, so only ours see the pairs a second time.
    passes: dict[str, Mapping[str, WebServer]] = {"cold": servers, "cached": ours}

    in_turns(servers, warm_up, CLIENTS, WARM_UP_PAIRS)
    before = {system: stage_seconds(service) for system, service in ours.items()}
    for state, asked in passes.items():
        for system, run in in_turns(asked, lone, 1, LONE_TURN).items():
            median, p99 = 1000 * np.percentile(run.latencies, [50, 99])
            results[system][state] |= {"median_ms": median, "p99_ms": p99}
            if state == "cold" and system in ours:
                for name, total in stage_seconds(ours[system]).items():
                    results[system]["stage_ms"][name] = (
                        1000 * (total - before[system].get(name, 0)) / size.lone
                    )
    for state, asked in passes.items():
        for system, run in in_turns(asked, concurrent, CLIENTS, CONCURRENT_TURN).items():
            results[system][state]["single_pairs_per_second"] = size.concurrent / run.seconds
    for state, asked in passes.items():
        for system, run in in_turns(asked, batched, CLIENTS, size.batched, as_batches=True).items():
            results[system][state]["batch_pairs_per_second"] = size.batched / run.seconds
    return results


def in_turns(
    servers: Mapping[str, WebServer], pairs: list[Pair], clients: int, turn: int, *, as_batches: bool = False
) -> dict[str, Run]:
    """Each takes `turn` pairs at a time, so that a slow spell of the machine falls on all of them."""
    runs = {system: Run(0, []) for system in servers}
    for own, (system, server) in product(pieces(pairs, turn), servers.items()):
        options = {"model": system} if system in OURS else {}
        if as_batches:
            path, bodies = BATCH, [batch_body(batch, **options) for batch in pieces(own, BATCH_PAIRS)]
        else:
            path, bodies = SENTENCE, [pair_body(pair, **options) for pair in own]
        time.sleep(SETTLING_SECONDS)
        run = post_all(server.port, path, bodies, clients)
        runs[system] = Run(runs[system].seconds + run.seconds, runs[system].latencies + run.latencies)
    return runs


def pieces(pairs: list[Pair], length: int) -> list[list[Pair]]:
    return [pairs[at : at + length] for at in range(0, len(pairs), length)]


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

    results = {"machine": describe_machine(), "redis": arguments.redis}
    rounds = []
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    for number in range(1, size.rounds + 1):
        print(f"Round {number} of {size.rounds}", file=sys.stderr)
        rounds.append(measure_round(arguments.systems, corpora, size, arguments.redis))
        # A run that is stopped early leaves the rounds that it finished, and says how many.
        results |= {"size": size._replace(rounds=number)._asdict(), "systems": median_of(rounds)}
        arguments.output.with_suffix(".json").write_text(
            json.dumps(results, indent=2) + "\n", encoding="utf-8"
        )
        arguments.output.with_suffix(".md").write_text(as_markdown(results), encoding="utf-8")
    print(as_markdown(results))


if __name__ == "__main__":
    main()
