"""The in-process cache."""

import threading
from collections.abc import Mapping, Sequence

from cachetools import LRUCache

# What Python spends on an entry beside its value's bytes: a hashed key, and slots in three dictionaries.
ENTRY_OVERHEAD = 300


class MemoryCache:
    """Holds at most `max_bytes`, and drops the least recently used entries first."""

    name = "memory"

    def __init__(self, max_bytes: int) -> None:
        self._entries: LRUCache[bytes, bytes] = LRUCache(max_bytes, lambda value: len(value) + ENTRY_OVERHEAD)
        self._lock = threading.Lock()

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        with self._lock:
            return [self._entries.get(key) for key in keys]

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        with self._lock:
            for key, value in entries.items():
                if len(value) + ENTRY_OVERHEAD <= self._entries.maxsize:
                    self._entries[key] = value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def close(self) -> None:
        self.clear()
