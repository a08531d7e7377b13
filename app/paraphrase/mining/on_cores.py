"""Mining on every core, where the collection is large enough to gain by it."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from tqdm import tqdm

from paraphrase import parallel
from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.examiner import Description, Examiner, ModelExaminer, Texts, parts
from paraphrase.mining.results import Findings, Unit
from paraphrase.mining.search import listed, mine
from paraphrase.options import Options
from paraphrase.resources import available_memory
from paraphrase.results import Verdict
from paraphrase.settings import MEGABYTE

# Less than this is mined before workers would have started.
POOLED_CHARS = 200_000
MAX_CACHE_BYTES = 1024 * MEGABYTE

# Loads the models anew with these settings. Workers call it, so it is a module's function.
OpenComparer = Callable[[dict[str, Any]], Comparer]


def mine_on_cores(
    local: ModelExaminer,
    open_comparer: OpenComparer,
    texts: Iterable[str],
    against: Iterable[str] | None,
    progress: bool = False,
) -> Findings:
    texts, against = listed(texts, "texts"), None if against is None else listed(against, "against")
    chars = sum(len(text) for text in chain(texts, against or ()) if isinstance(text, str))
    is_large = chars >= POOLED_CHARS and not parallel.is_worker()
    with _spread(local, open_comparer) if is_large else contextlib.nullcontext(local) as examiner:
        return mine(_WithBars(examiner) if progress else examiner, texts, against)


@contextlib.contextmanager
def _spread(local: ModelExaminer, open_comparer: OpenComparer) -> Iterator[Examiner]:
    settings = local.comparer.settings
    workers = parallel.count_workers(settings, local.comparer.models.runtime.device)
    reopen = partial(_open_examiner, open_comparer, local.unit, local.options)
    if local.embed:
        # The encoder is most of the work. Threads can share its results, and processes cannot.
        roomy = min(MAX_CACHE_BYTES, (available_memory() or 4 * MAX_CACHE_BYTES) // 4)
        wide = reopen({"threads": workers, "cache_bytes": roomy} | settings.model_dump(exclude_unset=True))
        with contextlib.closing(wide.comparer.models), contextlib.closing(wide.comparer.cache):
            yield wide
    elif workers > 1:
        pool = parallel.Pool(workers, partial(reopen, settings.model_dump() | {"threads": 1}))
        with contextlib.closing(pool):
            yield _Pooled(local, pool)
    else:
        yield local


def _open_examiner(
    open_comparer: OpenComparer, unit: Unit, options: Options, settings: dict[str, Any]
) -> ModelExaminer:
    return ModelExaminer(open_comparer(settings), unit, options)


@dataclass(frozen=True)
class _Pooled:
    """Answers as `local` does, which keeps the jobs that are too small to share."""

    local: Examiner
    pool: parallel.Pool

    def describe(self, texts: Sequence[str]) -> Iterator[Description | InputError]:
        return self._share("describe", texts)

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Verdict | None]:
        return self._share("judge", pairs)

    def _share(self, method: str, items: Sequence[Any]) -> Iterator[Any]:
        if len(runs := list(parts(items))) > 1:
            return chain.from_iterable(self.pool.map(method, runs))
        return getattr(self.local, method)(items)


@dataclass(frozen=True)
class _WithBars:
    examiner: Examiner

    def describe(self, texts: Sequence[str]) -> Iterator[Description | InputError]:
        return _bar(self.examiner.describe(texts), len(texts), "Reading", " texts")

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Verdict | None]:
        return _bar(self.examiner.judge(pairs), len(pairs), "Checking", " pairs")


def _bar(items: Iterator[Any], total: int, title: str, unit: str) -> Iterator[Any]:
    # Groups are checked a few pairs at a time, thousands of times over.
    if total < 100:
        return items
    return iter(tqdm(items, title, total, unit=unit, leave=False, delay=1, disable=None))
