"""Scores on this machine, with a process for each core."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any

from paraphrase.errors import SetupError
from paraphrase.resources import available_cpus, available_memory
from paraphrase.scoring.job import Job, Pair, Scored
from paraphrase.settings import Settings
from paraphrase.workers.child import ENVIRONMENT
from paraphrase.workers.sizing import FRONT_BYTES, WORKER_BYTES, likely_device

if TYPE_CHECKING:
    from paraphrase.scoring.scorer import Scorer

# One chunk in hand and one waiting.
CHUNKS_A_WORKER = 2
MAX_FAILURES_IN_A_ROW = 3

_scorer: "Scorer | None" = None


def count_workers(settings: Settings) -> int:
    """Unlike the service, which one front process limits, this takes every core that the memory allows."""
    if settings.workers:
        return settings.workers
    if likely_device(settings) == "cuda" and _has_cuda(settings):
        return 1
    memory = available_memory()
    fitting = available_cpus() if memory is None else (memory - FRONT_BYTES) // WORKER_BYTES[settings.parser]
    return max(1, min(available_cpus(), fitting))


def score_on_cores(
    job: Job, workers: int, chunks: Iterator[list[Pair]]
) -> Generator[list[Scored], None, None]:
    # A worker takes longer to start than a few chunks take to score.
    first = list(islice(chunks, CHUNKS_A_WORKER * workers))
    workers = min(workers, len(first) // CHUNKS_A_WORKER)
    if workers > 1:
        yield from _score_in_workers(job, workers, chain(first, chunks))
    elif first:
        from paraphrase.scoring.scorer import Scorer

        with contextlib.closing(Scorer(job)) as scorer:
            yield from map(scorer.score, chain(first, chunks))


def score_in_worker(job: Job, chunk: list[Pair], **settings: Any) -> list[Scored]:
    """Loads the models at the first call in a process, and keeps them."""
    global _scorer
    if _scorer is None or _scorer.job != job:
        os.environ.update({**ENVIRONMENT, **os.environ})
        from paraphrase.scoring.scorer import Scorer

        _scorer = Scorer(job, threads=1, **settings)
    return _scorer.score(chunk)


def _has_cuda(settings: Settings) -> bool:
    """A GPU without NVIDIA's libraries must not leave the work to one core."""
    from paraphrase.detector import Detector

    with Detector(models=settings.models, device=settings.device, parser=settings.parser) as detector:
        return bool(detector.info()["device"] == "cuda")


def _score_in_workers(
    job: Job, workers: int, chunks: Iterator[list[Pair]]
) -> Generator[list[Scored], None, None]:
    """When a worker is killed, a new pool takes up the chunks that were unfinished."""
    unfinished: dict[int, list[Pair]] = {}
    failures = 0
    while failures < MAX_FAILURES_IN_A_ROW:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_worker)
        try:
            running = {pool.submit(score_in_worker, job, chunk) for chunk in unfinished.values()}
            while True:
                for chunk in islice(chunks, CHUNKS_A_WORKER * workers - len(running)):
                    unfinished[chunk[0].position] = chunk
                    running.add(pool.submit(score_in_worker, job, chunk))
                if not running:
                    return
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    results = future.result()
                    del unfinished[results[0].position]
                    failures = 0
                    yield results
        except BrokenProcessPool:
            failures += 1
        finally:
            pool.shutdown(cancel_futures=True)
    raise SetupError(
        f"Workers were killed {failures} times in a row. If memory is short, lower PARAPHRASE_WORKERS. "
        "The same command goes on from here."
    )


def start_worker() -> None:
    # Ctrl-C signals the whole group, and only the command acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(multiprocessing.parent_process(),), daemon=True).start()


def _exit_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(0)
