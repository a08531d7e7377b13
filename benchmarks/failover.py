"""Two replicas behind nginx share Redis and a store, under a mixed load, while replicas and Redis fail."""

import argparse
import http.client
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.errands import Failed, errands
from benchmarks.load import SENTENCE, Client, invented_pairs
from benchmarks.postgresql import PostgreSQL
from benchmarks.processes import Nginx, RedisServer, Service, wait_until

CLIENTS = 4


class Outcome(NamedTuple):
    is_right: bool
    seconds: float


class Phase(NamedTuple):
    name: str
    requests: int
    lost: int
    slowest_ms: int


@contextmanager
def steady_load(port: int) -> Iterator[list[Outcome]]:
    """Clients that never retry. The list grows while the block runs."""
    outcomes: list[Outcome] = []
    stop, kinds = threading.Event(), errands(port, model="wurae")

    def post(seed: int) -> None:
        pairs = invented_pairs(seed)
        with closing(Client(port)) as client:
            while not stop.wait(0.01):
                started, is_right = time.perf_counter(), True
                try:
                    next(kinds)(client, next(pairs))
                except (Failed, OSError, http.client.HTTPException) as error:
                    print(error, file=sys.stderr)
                    is_right = False
                    client.close()
                outcomes.append(Outcome(is_right, time.perf_counter() - started))

    threads = [threading.Thread(target=post, args=(seed,)) for seed in range(CLIENTS)]
    for thread in threads:
        thread.start()
    try:
        yield outcomes
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def disturb(first: Service, second: Service, redis: RedisServer) -> Iterator[str]:
    """Does the next harm, and names it."""
    yield "all well"
    wait_until(redis.client.dbsize, "entries in Redis")
    redis.freeze()
    yield "Redis frozen"
    if first.stop() != 0:
        raise RuntimeError(f"The replica did not stop cleanly:\n{first.log[-2000:]}")
    yield "one replica stopped"
    redis.kill()
    yield "Redis killed"
    redis.start()
    redis.wait_ready()
    wait_until(redis.client.dbsize, "the service to use Redis again")
    yield "Redis restarted and in use"
    first.start()
    wait_until(lambda: _workers_of(first), "its worker")
    (worker,) = _workers_of(first)
    worker.suspend()
    wait_until(lambda: first.metric("paraphrase_requests_total", route=SENTENCE), "nginx to try the replica")
    yield "the replica still loading"
    worker.resume()
    first.wait_ready()
    wait_until(lambda: first.metric("paraphrase_probability_count"), "the replica to answer")
    yield "the replica restarted"
    second.kill()
    yield "the other replica killed"


def _workers_of(service: Service) -> list[psutil.Process]:
    """Other children come and go while it starts."""
    workers = []
    for child in service.children():
        with suppress(psutil.NoSuchProcess):
            workers += [child] if "paraphrase.workers" in child.cmdline() else []
    return workers


def drill(requests: int, store: str, **settings: object) -> list[Phase]:
    """Each phase lasts for `requests` requests after its harm is done."""
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer())
        settings |= {"redis_url": redis.url, "store": store, "workers": 1}
        first, second = (stack.enter_context(Service(**settings)) for _ in range(2))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        nginx = stack.enter_context(Nginx(folder, [first, second]))
        starts, names = [0], []
        with steady_load(nginx.port) as outcomes:
            for name in disturb(first, second, redis):
                goal = len(outcomes) + requests
                wait_until(lambda goal=goal: len(outcomes) >= goal, f"requests with {name}", seconds=600)
                names.append(name)
                starts.append(len(outcomes))
    ends = [*starts[1:-1], len(outcomes)]
    return [
        _summarise(name, outcomes[start:end]) for name, start, end in zip(names, starts, ends, strict=False)
    ]


def _summarise(name: str, outcomes: list[Outcome]) -> Phase:
    lost = sum(not outcome.is_right for outcome in outcomes)
    return Phase(name, len(outcomes), lost, round(1000 * max(outcome.seconds for outcome in outcomes)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=500, help="in each phase")
    requests = parser.parse_args().requests
    with PostgreSQL() as server:
        phases = drill(requests, server.new_store())
    print("| phase | requests | lost | slowest, ms |\n| --- | --- | --- | --- |")
    for phase in phases:
        print(f"| {' | '.join(map(str, phase))} |")
    raise SystemExit(any(phase.lost for phase in phases))


if __name__ == "__main__":
    main()
