"""Work on several cores: how many workers fit, what they may use, and the one pool for offline work."""

import logging
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from pathlib import Path
from typing import Any

from paraphrase.errors import SetupError
from paraphrase.resources import available_cpus, available_memory
from paraphrase.settings import MEGABYTE, Settings

FRONT_BYTES = 100 * MEGABYTE
# The models, the caches and room for a pair of the longest articles.
WORKER_BYTES = {"builtin": 500 * MEGABYTE, "stanza": 2500 * MEGABYTE}
# Reading and the small graphs stay on the CPU, so one worker cannot keep a GPU busy. Each has its own
# CUDA context, though, on the card and in the host's memory.
MAX_CUDA_WORKERS = 4
CUDA_BYTES = 1000 * MEGABYTE
# Windows waits on 63 handles at most, and loky keeps three for itself.
MAX_WINDOWS_WORKERS = 60
ITEMS_A_WORKER = 3
MAX_DEATHS_IN_A_ROW = 3

_WORKER_MARK = "_PARAPHRASE_IS_WORKER"
# Workers already fill the cores, and each further malloc arena keeps its own freed memory.
_WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "MALLOC_ARENA_MAX": "2",
    # A user's own `random.py` in the working folder must not shadow the library's.
    "PYTHONSAFEPATH": "1",
    # loky would take a cache that fills for a leak, and replace the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
    _WORKER_MARK: "1",
}

logger = logging.getLogger("paraphrase")
_open_worker: Callable[[], Any]
_worker: Any = None


def worker_environment() -> dict[str, str]:
    """For any process that works beside others. The user's own variables win."""
    return {**_WORKER_ENVIRONMENT, **os.environ}


def is_worker() -> bool:
    """Whether this process is one of several already, ours or a caller's, and so must start no more."""
    return _WORKER_MARK in os.environ or multiprocessing.parent_process() is not None


def count_workers(settings: Settings, device: str, most: int | None = None) -> int:
    """PARAPHRASE_WORKERS, or else a worker for each core that the memory allows, up to `most`."""
    if settings.workers:
        return settings.workers
    cores, memory, each = available_cpus(), available_memory(), WORKER_BYTES[settings.parser]
    if device == "cuda":
        cores, each = min(cores, MAX_CUDA_WORKERS), each + CUDA_BYTES
    fitting = cores if memory is None else (memory - FRONT_BYTES) // each
    return max(1, min(cores, fitting, most or cores))


def likely_device(settings: Settings) -> str:
    """A guess that needs no model code. Loading the models has the last word."""
    if settings.device != "auto":
        return settings.device
    return "cuda" if Path("/dev/nvidiactl").exists() or shutil.which("nvidia-smi") else "cpu"


class Pool:
    """Processes that each call `open_worker()` once and keep what it gives. They start at the first item.

    loky does not run the caller's script again, so that script needs no `__main__` guard.
    """

    def __init__(self, workers: int, open_worker: Callable[[], Any]) -> None:
        self._workers = min(workers, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else workers
        self._open_worker = open_worker
        self._executor: Any = None
        # Only this process holds the sending end, so the pipe closes however it ends.
        self._lifeline = multiprocessing.Pipe(duplex=False)

    def map(self, method: str, items: Iterable[Any]) -> Iterator[Any]:
        """`worker.method(item)` for each item, in order. An iterator comes back as a list.

        Items are taken a few ahead. When a worker dies, new ones take up what was unfinished.
        """
        items, deaths = iter(items), 0
        taken: deque[Any] = deque()
        futures: deque[Future[Any]] = deque()
        try:
            while True:
                taken.extend(islice(items, ITEMS_A_WORKER * self._workers - len(taken)))
                if not taken:
                    return
                try:
                    futures.extend([self._submit(method, item) for item in islice(taken, len(futures), None)])
                    result = futures.popleft().result()
                except BrokenExecutor:
                    deaths += 1
                    futures.clear()
                    self._mourn(deaths)
                else:
                    deaths = 0
                    taken.popleft()
                    yield result
        finally:
            for future in futures:
                future.cancel()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown()
        for end in self._lifeline:
            end.close()

    def _submit(self, method: str, item: Any) -> "Future[Any]":
        from loky import ProcessPoolExecutor

        try:
            self._executor = self._executor or ProcessPoolExecutor(
                self._workers,
                initializer=_start,
                initargs=(self._open_worker, self._lifeline[0]),
                env=worker_environment(),
            )
            return self._executor.submit(_call, method, item)
        except OSError as error:
            raise SetupError(f"Cannot start workers: {error}. PARAPHRASE_WORKERS=1 needs none.") from None

    def _mourn(self, deaths: int) -> None:
        self._executor.shutdown()
        self._executor = None
        advice = "If memory is short, lower PARAPHRASE_WORKERS."
        if deaths == MAX_DEATHS_IN_A_ROW:
            raise SetupError(f"Workers died {deaths} times in a row. {advice}") from None
        logger.warning("A worker died, and its work is being done again. %s", advice)


def _start(open_worker: Callable[[], Any], lifeline: Any) -> None:
    global _open_worker
    # It is called with the first item, so that its error reaches the caller.
    _open_worker = open_worker
    # Ctrl-C signals the whole group, and only the caller acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_caller, args=(lifeline,), daemon=True).start()


def _exit_with_caller(lifeline: Any) -> None:
    try:
        lifeline.recv_bytes()
    finally:
        os._exit(0)


def _call(method: str, item: Any) -> Any:
    global _worker
    if _worker is None:
        _worker = _open_worker()
    result = getattr(_worker, method)(item)
    return list(result) if isinstance(result, Iterator) else result
