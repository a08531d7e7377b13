"""Sends distinct pairs, documents and stored texts. Fails if memory still grows over the second half."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

from benchmarks.errands import Errand, errands
from benchmarks.load import BATCH, SENTENCE, Client, Pair, batch_body, invented_pairs, pair_body, post_all
from benchmarks.processes import Service

STEPS = 10
CLIENTS = 4
BATCH_PAIRS = 128
# The first half fills the caches, which are bounded.
ALLOWED_GROWTH = 0.03
PAIRS_AN_ERRAND = 25


def run_errands(port: int, tasks: list[tuple[Errand, Pair]]) -> None:
    def run(errand: Errand, pair: Pair) -> None:
        with closing(Client(port)) as client:
            errand(client, pair)

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(run, *zip(*tasks, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100_000, help="half are sent alone and half in batches")
    parser.add_argument("--model", choices=["wurae", "hybrid"], default="wurae")
    arguments = parser.parse_args()
    pairs = invented_pairs(seed=0)
    share = max(1, arguments.pairs // STEPS // 2)
    megabytes = []
    with Service() as service:
        kinds = errands(service.port, arguments.model)
        print(f"| pairs | resident MB |\n| --- | --- |\n| 0 | {service.resident_megabytes():.0f} |")
        for step in range(1, STEPS + 1):
            singles = [pair_body(pair, model=arguments.model) for pair in islice(pairs, share)]
            post_all(service.port, SENTENCE, singles, CLIENTS)
            batched = list(islice(pairs, share))
            batches = [
                batch_body(batched[start : start + BATCH_PAIRS], model=arguments.model)
                for start in range(0, share, BATCH_PAIRS)
            ]
            post_all(service.port, BATCH, batches, CLIENTS)
            count = max(2 * share // PAIRS_AN_ERRAND, 6)
            run_errands(service.port, list(zip(islice(kinds, count), pairs, strict=False)))
            megabytes.append(service.resident_megabytes())
            print(f"| {2 * share * step:,} | {megabytes[-1]:.0f} |", flush=True)
        if service.metric("paraphrase_worker_restarts_total"):
            raise SystemExit("A worker died, so these figures say nothing about growth.")
    growth = megabytes[-1] / megabytes[STEPS // 2 - 1] - 1
    print(f"\nGrowth over the second half: {growth:.1%}")
    raise SystemExit(growth > ALLOWED_GROWTH)


if __name__ == "__main__":
    main()
