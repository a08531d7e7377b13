"""Where the time of a request goes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Timings:
    seconds: dict[str, float] = field(default_factory=dict)
    cache_hits: int = 0
    cache_misses: int = 0


_current: ContextVar[Timings | None] = ContextVar("timings", default=None)


@contextmanager
def collect() -> Iterator[Timings]:
    """Gather this thread's stages and cache look-ups."""
    timings = Timings()
    token = _current.set(timings)
    try:
        yield timings
    finally:
        _current.reset(token)


@contextmanager
def stage(name: str) -> Iterator[None]:
    timings = _current.get()
    started = time.perf_counter()
    try:
        yield
    finally:
        if timings:
            timings.seconds[name] = timings.seconds.get(name, 0.0) + time.perf_counter() - started


def count_lookups(hits: int, misses: int) -> None:
    if timings := _current.get():
        timings.cache_hits += hits
        timings.cache_misses += misses
