"""Mining on every core, where the collection is large enough to gain by it."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from paraphrase import parallel
from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.examiner import Description, Examiner, Judgement, Text, Texts, parts
from paraphrase.mining.results import Findings
from paraphrase.mining.search import listed, mine
from paraphrase.mining.task import Task
from paraphrase.resources import available_memory
from paraphrase.settings import MEGABYTE

# Less than this is mined before workers would have started.
POOLED_CHARS = 200_000
MAX_CACHE_BYTES = 1024 * MEGABYTE

# Loads the models anew with these settings. Workers call it, so it is a module's function.
OpenComparer = Callable[[dict[str, Any]], Comparer]


def mine_on_cores(
    comparer: Comparer,
    open_comparer: OpenComparer,
    task: Task,
    texts: Iterable[str],
    against: Iterable[str] | None,
    progress: bool = False,
) -> Findings:
    local = task.examiner(comparer)
    texts, against = listed(texts, "texts"), None if against is None else listed(against, "against")
    chars = sum(len(text) for text in chain(texts, against or ()) if isinstance(text, str))
    if chars < POOLED_CHARS or parallel.is_worker():
        return mine(local, texts, against, progress)
    with _spread(comparer, open_comparer, task) as examiner:
        return mine(examiner or local, texts, against, progress)


@contextlib.contextmanager
def _spread(comparer: Comparer, open_comparer: OpenComparer, task: Task) -> Iterator[Examiner | None]:
    settings = comparer.settings
    workers = parallel.count_workers(settings, comparer.models.runtime.device)
    roomy = min(MAX_CACHE_BYTES, (available_memory() or 4 * MAX_CACHE_BYTES) // 4)
    chosen = settings.model_dump(exclude_unset=True)
    if task.unit == "sentence" and comparer.model(task.options).embed:
        # The encoder is much of the work. Threads can share its results, and processes cannot.
        wide = open_comparer({"threads": workers, "cache_bytes": roomy} | chosen)
        with contextlib.closing(wide.models), contextlib.closing(wide.cache):
            yield task.examiner(wide)
    elif workers > 1:
        own = {"cache_bytes": roomy // (2 * workers)} | chosen | {"threads": 1}
        pool = parallel.Pool(
            workers, partial(_open_examiner, open_comparer, task, settings.model_dump() | own)
        )
        with contextlib.closing(pool):
            yield _Pooled(pool)
    else:
        yield None


def _open_examiner(open_comparer: OpenComparer, task: Task, settings: dict[str, Any]) -> Examiner:
    return task.examiner(open_comparer(settings))


@dataclass(frozen=True)
class _Pooled:
    pool: parallel.Pool

    def describe(self, texts: Sequence[Text]) -> Iterator[Description | InputError]:
        return chain.from_iterable(self.pool.map("describe", parts(texts)))

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Judgement]:
        return chain.from_iterable(self.pool.map("judge", parts(pairs)))
