"""Scores on this machine, with a process for each core."""

import contextlib
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain, islice

from paraphrase import parallel
from paraphrase.detector import Detector
from paraphrase.scoring.job import Job, Pair, Scored
from paraphrase.scoring.scorer import Scorer
from paraphrase.settings import Settings

# A worker takes longer to start than fewer chunks take to score.
LEAST_CHUNKS_A_WORKER = 2


def score_on_cores(
    job: Job, settings: Settings, chunks: Iterator[list[Pair]]
) -> Generator[list[Scored], None, None]:
    workers = parallel.count_workers(settings, _device(settings))
    first = list(islice(chunks, LEAST_CHUNKS_A_WORKER * workers))
    workers = min(workers, len(first) // LEAST_CHUNKS_A_WORKER)
    if workers > 1:
        with contextlib.closing(parallel.Pool(workers, partial(Scorer, job, threads=1))) as pool:
            yield from pool.map("score", chain(first, chunks))
    elif first:
        with contextlib.closing(Scorer(job)) as scorer:
            yield from map(scorer.score, chain(first, chunks))


def _device(settings: Settings) -> str:
    """A GPU without NVIDIA's libraries must not leave the work to one core."""
    if settings.workers or parallel.likely_device(settings) == "cpu":
        return "cpu"
    with Detector() as detector:
        return str(detector.info()["device"])
