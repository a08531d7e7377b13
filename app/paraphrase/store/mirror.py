"""One process's index of one collection, kept up with the database."""

import logging
import random
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.finder import Finder
from paraphrase.mining.index import Index
from paraphrase.store.records import REMEMBERED_CHANGES, Head, Records
from paraphrase.store.results import StoreError

# About a second of work, which closing waits for.
_REBUILT_AT_ONCE = {"sentence": 128, "article": 8}
_SECONDS_BETWEEN_LOG_LINES = 10

log = logging.getLogger(__name__)


class Mirror:
    """Each vector has its own stamp, so replicas with two bundles can share a store during an upgrade."""

    _change: int
    _time: float

    def __init__(self, records: Records, head: Head, finder: Finder) -> None:
        self._records, self._head, self.finder = records, head, finder
        self._lock = threading.Lock()
        self._rebuilder: threading.Thread | None = None
        self._is_closed = False
        self._start_anew()

    def catch_up(self, head: Head) -> Index[int]:
        """Afterwards each text of `head` is in the index, or among the stale ones."""
        with self._lock:
            if head.change - self._change > REMEMBERED_CHANGES or self._was_rolled_back(head):
                self._start_anew()
            now = time.time()
            # Before the changes: a text that expired may have been stored again since.
            if self._change:
                self._index.drop(self._records.gone_since(head, self._change, self._time, now))
            for rows in self._records.changed_since(head, self._change):
                self._take([(row, row.vector) for row in rows if row.stamp == self.finder.stamp])
                self.stale |= {row.key: row.change for row in rows if row.stamp != self.finder.stamp}
            self._change, self._time = max(self._change, head.change), now
            return self._index

    def rebuild(self, advance: Callable[[int], object]) -> None:
        """Make the stale vectors anew from their texts."""
        count = _REBUILT_AT_ONCE[self._head.unit]
        while waiting := list(self.stale.copy().items()):
            # In orders of their own, processes share a rebuild and do not repeat it.
            random.Random().shuffle(waiting)
            for start in range(0, len(waiting), count):
                if self._is_closed:
                    return
                self._rebuild(batch := dict(waiting[start : start + count]))
                advance(len(batch))

    def rebuild_behind(self, seconds: float) -> None:
        """Wait no longer than this. The work goes on, and the error says how far it is."""
        with self._lock:
            if not (self._rebuilder and self._rebuilder.is_alive()):
                self._rebuilder = threading.Thread(target=self._rebuild_aloud, daemon=True)
                self._rebuilder.start()
        self._rebuilder.join(seconds)
        if self.stale:
            raise StoreError(
                f"The collection's vectors are being rebuilt for this bundle: {len(self._index):,} of "
                f"{len(self._index) + len(self.stale):,} are ready. Try again soon.",
                "rebuilding",
            )

    def close(self) -> None:
        self._is_closed = True
        if self._rebuilder:
            self._rebuilder.join()

    def _was_rolled_back(self, head: Head) -> bool:
        """To a backup. `head` alone may just be older than another thread's."""
        is_behind = head.change < self._change
        return is_behind and any(now.change < self._change for now in self._records.heads(head.name))

    def _start_anew(self) -> None:
        self._index: Index[int] = Index()
        # By key, the change at which a text was seen with another stamp.
        self.stale: dict[int, int] = {}
        self._change, self._time = 0, 0.0

    def _take(self, entries: list[tuple[Any, bytes]]) -> None:
        keys = [row.key for row, _ in entries]
        scopes = [sys.intern(row.scope_hash) for row, _ in entries]
        self._index.add(keys, [vector for _, vector in entries], scopes)
        for key in keys:
            self.stale.pop(key, None)

    def _rebuild(self, batch: dict[int, int]) -> None:
        rows = self._records.with_texts(self._head, list(batch))
        stale = [row for row in rows if row.stamp != self.finder.stamp]
        described = zip(stale, self.finder.describe([row.text for row in stale]), strict=True)
        made = {row.change: vector for row, vector in described if not isinstance(vector, InputError)}
        if unread := len(stale) - len(made):
            log.warning("%d stored texts cannot be read now, and no search finds them.", unread)
        if made:
            # A store that cannot be written can still be searched.
            with suppress(StoreError, InputError):
                self._records.renew_vectors(self._head, self.finder.stamp, made)
        vectors = {row.change: row.vector for row in rows if row.stamp == self.finder.stamp} | made
        with self._lock:
            # A catch-up may have brought a newer text meanwhile.
            keys = {key for key, change in batch.items() if self.stale.get(key) == change}
            self._take(
                [(row, vectors[row.change]) for row in rows if row.key in keys and row.change in vectors]
            )
            self._index.drop([key for key in keys if self.stale.pop(key, None)])

    def _rebuild_aloud(self) -> None:
        logged_at = time.monotonic()

        def advance(_: int) -> None:
            nonlocal logged_at
            if time.monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
                logged_at = time.monotonic()
                log.info("Rebuilding a collection's vectors: %d texts are left.", len(self.stale))

        try:
            self.rebuild(advance)
        except Exception:
            log.exception("Rebuilding stopped. The next search takes it up.")


class Mirrors:
    """Those of all the collections that this process has used."""

    def __init__(self, records: Records, comparer: Comparer) -> None:
        self.records, self._comparer = records, comparer
        self._by_key: dict[int, Mirror] = {}

    def of(self, head: Head) -> Mirror:
        if mirror := self._by_key.get(head.key):
            return mirror
        self.forget_deleted()
        mirror = Mirror(self.records, head, Finder(self._comparer, head.unit, head.ignored))
        return self._by_key.setdefault(head.key, mirror)

    def forget_deleted(self) -> None:
        for key in set(self._by_key) - {head.key for head in self.records.heads()}:
            if mirror := self._by_key.pop(key, None):
                mirror.close()

    def close(self) -> None:
        for mirror in list(self._by_key.values()):
            mirror.close()
        self.records.database.close()
