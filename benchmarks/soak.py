"""Posts distinct pairs and follows the service's memory. Fails if it still grows over the second half."""

import argparse
from itertools import islice

from benchmarks.load import BATCH, SENTENCE, batch_body, invented_pairs, pair_body, post_all
from benchmarks.processes import Service

STEPS = 10
CLIENTS = 4
BATCH_PAIRS = 128
# The first half fills the caches, which are bounded.
ALLOWED_GROWTH = 0.03


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100_000, help="half are sent alone and half in batches")
    parser.add_argument("--model", choices=["wurae", "hybrid"], default="wurae")
    arguments = parser.parse_args()
    pairs = invented_pairs(seed=0)
    share = max(1, arguments.pairs // STEPS // 2)
    megabytes = []
    with Service() as service:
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
            megabytes.append(service.resident_megabytes())
            print(f"| {2 * share * step:,} | {megabytes[-1]:.0f} |", flush=True)
        if service.metric("paraphrase_worker_restarts_total"):
            raise SystemExit("A worker died, so these figures say nothing about growth.")
    growth = megabytes[-1] / megabytes[STEPS // 2 - 1] - 1
    print(f"\nGrowth over the second half: {growth:.1%}")
    raise SystemExit(growth > ALLOWED_GROWTH)


if __name__ == "__main__":
    main()
