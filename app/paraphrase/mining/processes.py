"""Spreads the examining of a large collection over a process for each core."""

import multiprocessing
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TYPE_CHECKING, Any

from paraphrase.scoring.on_cores import start_worker
from paraphrase.workers.child import ENVIRONMENT

# A worker imports this module first, and NumPy must wait until its threads have been limited.
if TYPE_CHECKING:
    from paraphrase.detector import OptionValues
    from paraphrase.errors import InputError
    from paraphrase.mining.examiner import Description, Examiner, Texts
    from paraphrase.mining.results import Unit
    from paraphrase.results import Verdict
    from paraphrase.settings import Settings

_examiner: "Examiner | None" = None


class PooledExaminer:
    """Answers as `local` does, which also takes the small jobs, and all that is left if a worker dies."""

    def __init__(
        self, local: "Examiner", workers: int, settings: "Settings", unit: "Unit", options: "OptionValues"
    ) -> None:
        self._local = local
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(workers, context, _load, (settings, unit, options))

    def describe(self, texts: Sequence[str]) -> "Iterator[Description | InputError]":
        return self._spread("describe", texts)

    def judge(self, pairs: "Sequence[Texts]") -> "Iterator[Verdict | None]":
        return self._spread("judge", pairs)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _spread(self, method: str, items: Sequence[Any]) -> Iterator[Any]:
        from paraphrase.mining.examiner import parts

        done, runs = 0, list(parts(items))
        if len(runs) > 1:
            try:
                for answers in self._pool.map(_examine, [method] * len(runs), runs):
                    done += len(answers)
                    yield from answers
            except BrokenProcessPool:
                pass
        yield from getattr(self._local, method)(list(islice(items, done, None)))


def _load(settings: "Settings", unit: "Unit", options: "OptionValues") -> None:
    global _examiner
    start_worker()
    os.environ.update({**ENVIRONMENT, **os.environ})
    from paraphrase.detector import Detector, examiner_of

    _examiner = examiner_of(Detector(**settings.model_dump() | {"threads": 1}), unit, options)


def _examine(method: str, items: list[Any]) -> list[Any]:
    return list(getattr(_examiner, method)(items))
