"""The in-process cache."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence

# What Python spends on an entry beside its bytes: two object headers and the dictionary's slot and links.
ENTRY_OVERHEAD = 170


class MemoryCache:
    """Holds at most `max_bytes`, and drops the least recently used entries first."""

    name = "memory"

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._used_bytes = 0
        self._entries: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        with self._lock:
            for key in keys:
                if key in self._entries:
                    self._entries.move_to_end(key)
            return [self._entries.get(key) for key in keys]

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        with self._lock:
            for key, value in entries.items():
                if key in self._entries:
                    self._used_bytes -= _size(key, self._entries.pop(key))
                if _size(key, value) <= self._max_bytes:
                    self._entries[key] = value
                    self._used_bytes += _size(key, value)
            while self._used_bytes > self._max_bytes:
                self._used_bytes -= _size(*self._entries.popitem(last=False))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._used_bytes = 0

    def close(self) -> None:
        self.clear()


def _size(key: bytes, value: bytes) -> int:
    return len(key) + len(value) + ENTRY_OVERHEAD
