"""Stopping work that nobody waits for any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_is_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("is_cancelled", default=None)


class _Cancelled(BaseException):
    """Not an Exception, so that no handler of faults stops it."""


@contextmanager
def until(is_cancelled: Callable[[], bool] | None) -> Iterator[None]:
    """Leave the block quietly at the first `check()` after `is_cancelled` has become true."""
    token = _is_cancelled.set(is_cancelled)
    try:
        with suppress(_Cancelled):
            yield
    finally:
        _is_cancelled.reset(token)


def check() -> None:
    """Long work calls this between its parts."""
    if (is_cancelled := _is_cancelled.get()) and is_cancelled():
        raise _Cancelled
