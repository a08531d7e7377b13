"""Mining as the commands run it: on every core, with progress bars."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from paraphrase.detector import Detector, examiner_of
from paraphrase.errors import InputError
from paraphrase.mining.examiner import Description, Examiner, Texts
from paraphrase.mining.processes import PooledExaminer
from paraphrase.mining.results import Findings, Unit
from paraphrase.mining.search import mine
from paraphrase.resources import available_memory
from paraphrase.results import Verdict
from paraphrase.scoring.on_cores import count_workers
from paraphrase.settings import MEGABYTE, load_settings

# Less than this is mined before workers would have started.
POOLED_CHARS = 200_000
MAX_CACHE_BYTES = 1024 * MEGABYTE


@dataclass(frozen=True)
class _WithBars:
    examiner: Examiner

    def describe(self, texts: Sequence[str]) -> Iterator[Description | InputError]:
        return _bar(self.examiner.describe(texts), len(texts), "Reading", " texts")

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Verdict | None]:
        return _bar(self.examiner.judge(pairs), len(pairs), "Checking", " pairs")


def mine_on_cores(texts: list[str], against: list[str] | None, unit: Unit, options: Any) -> Findings:
    settings = load_settings()
    with contextlib.ExitStack() as stack:
        detector = stack.enter_context(Detector())
        local = examiner_of(detector, unit, options)
        examiner: Examiner = local
        is_large = sum(map(len, texts)) + sum(map(len, against or ())) >= POOLED_CHARS
        if is_large and local.embed:
            # The encoder is most of the work. Threads can share its results, and processes cannot.
            roomy = min(MAX_CACHE_BYTES, (available_memory() or 4 * MAX_CACHE_BYTES) // 4)
            changes = {"threads": count_workers(settings), "cache_bytes": roomy}
            unset = {name: value for name, value in changes.items() if name not in settings.model_fields_set}
            examiner = examiner_of(stack.enter_context(Detector(**unset)), unit, options)
        elif is_large and (workers := count_workers(settings)) > 1:
            pooled = PooledExaminer(local, workers, settings, unit, options)
            examiner = stack.enter_context(contextlib.closing(pooled))
        return mine(_WithBars(examiner), texts, against)


def _bar(items: Iterator[Any], total: int, title: str, unit: str) -> Iterator[Any]:
    # Groups are checked a few pairs at a time, thousands of times over.
    if total < 100:
        return items
    return iter(tqdm(items, title, total, unit=unit, leave=False, delay=1, disable=None))
