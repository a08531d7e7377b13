"""What `deep` costs beside `hybrid`: the time for one unseen pair, and the memory of one process."""

import argparse
import random
import statistics
import time
from pathlib import Path

import psutil

from paraphrase import Detector
from paraphrase_training.corpora.sentence_pairs import held_out_pairs

CORPORA = "en/mrpc", "zh/lcqmc", "ru/paraphraser"
MODELS = "hybrid", "deep"
# Just under the entailment model's 512 word pieces.
LONGEST = "The river rose above its banks last night. " * 20, "The town was under water by morning. " * 20


def median_times(detector: Detector, pairs: list[tuple[str, str]], model: str) -> tuple[float, float]:
    """In milliseconds: on the clock, and of the processor."""
    clock, processor = [], []
    for pair in pairs:
        started = time.perf_counter(), time.process_time()
        detector.compare(*pair, model=model)
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    return 1000 * statistics.median(clock), 1000 * statistics.median(processor)


def report_memory(moment: str) -> None:
    memory = psutil.Process().memory_info()
    mapped = getattr(memory, "shared", 0)
    print(f"{moment}: {memory.rss / 1e6:.0f} MB, of which {mapped / 1e6:.0f} are files that workers share")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--pairs", type=int, default=100, help="of each corpus")
    arguments = parser.parse_args()
    samples = {}
    for corpus in CORPORA:
        chosen = random.Random(0).sample(held_out_pairs(arguments.data, corpus), arguments.pairs)
        samples[corpus] = [(pair.text_a, pair.text_b) for pair in chosen]
    # With no cache, so that `deep` pays for `hybrid` again.
    with Detector(cache_bytes=0, redis_url=None) as detector:
        detector.warm_up()
        times = {}
        for model in MODELS:
            started = time.process_time()
            detector.compare("It is about to start.", "It starts soon.", model=model)
            print(f"{model}'s first pair: {time.process_time() - started:.2f} s of the processor")
            for corpus, pairs in samples.items():
                times[corpus, model] = median_times(detector, pairs, model)
            clock, processor = median_times(detector, [LONGEST], model)
            print(f"{model}'s longest pair: {clock:.0f} ms on the clock, {processor:.0f} of the processor")
            report_memory(f"after {model}")
    print("\n| corpus | median ms | hybrid | deep | times |\n|---|---|--:|--:|--:|")
    for corpus in CORPORA:
        both = (times[corpus, model] for model in MODELS)
        for kind, quick, slow in zip(("clock", "processor"), *both, strict=True):
            print(f"| {corpus} | {kind} | {quick:.1f} | {slow:.1f} | {slow / quick:.1f} |")


if __name__ == "__main__":
    main()
