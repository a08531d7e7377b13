"""Whether other work has the other cores. Then work that is spread over threads only takes more in all."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_crowded = ContextVar("is_crowded", default=False)

is_crowded = _is_crowded.get


@contextmanager
def crowded(value: bool) -> Iterator[None]:
    token = _is_crowded.set(value)
    try:
        yield
    finally:
        _is_crowded.reset(token)
