"""Stored vectors in memory, taken and dropped one by one, and searched by a scan."""

import threading
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Generic, TypeVar

import numpy as np

from paraphrase.mining.vectors import Vectors, nearness

Id = TypeVar("Id", bound=Hashable)

# Signs estimate a cosine from an eighth of the bytes. The nearest so many by them are scored in full.
SHORTLIST = 2000
_GROWTH = 1.3


class Index(Generic[Id]):
    """About a kilobyte a text. It needs no building, so a write is seen at once. Threads may share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rows: dict[Id, int] = {}
        # All of these are by row.
        self._ids: list[Id] = []
        self._scopes: list[str | None] = []
        self._vectors: list[bytes] = []
        self._scope_hashes = np.empty(0, np.int64)
        self._languages = np.empty(0, np.uint16)
        self._signs = np.empty((0, 0), np.uint64)  # [words of 64 signs, rows]

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, ids: Sequence[Id], vectors: Sequence[bytes], scopes: Sequence[str | None]) -> None:
        """An id that is there already is replaced."""
        if not ids:
            return
        unpacked = Vectors.unpack(vectors)
        signs = np.vstack(_signs(unpacked))
        with self._lock:
            self._make_room(len(self._ids) + len(ids), len(signs))
            rows = []
            for id_, vector, scope in zip(ids, vectors, scopes, strict=True):
                row = self._rows.setdefault(id_, len(self._ids))
                place = slice(row, row + 1)
                self._ids[place], self._vectors[place], self._scopes[place] = [id_], [bytes(vector)], [scope]
                rows.append(row)
            self._scope_hashes[rows] = [hash(scope) for scope in scopes]
            self._languages[rows] = unpacked.languages
            self._signs[:, rows] = signs

    def drop(self, ids: Sequence[Id]) -> None:
        """An id that is not there is passed over."""
        with self._lock:
            for id_ in ids:
                if (row := self._rows.pop(id_, None)) is not None:
                    self._fill_with_last(row)

    def nearest(self, vector: bytes, scope: str | None, count: int) -> list[tuple[Id, float]]:
        """Ids of that scope with their nearness, nearest first."""
        query = Vectors.unpack([vector])
        with self._lock:
            rows = np.flatnonzero(self._scope_hashes[: len(self._ids)] == hash(scope))
            if len(rows) > (most := max(SHORTLIST, 2 * count)):
                rows = rows[np.argpartition(-self._estimate(query)[rows], most)[:most]]
            # Two scopes may have one hash.
            kept = [row for row in rows.tolist() if self._scopes[row] == scope]
            ids, vectors = [self._ids[row] for row in kept], [self._vectors[row] for row in kept]
        if not ids:
            return []
        scores = query.nearness(Vectors.unpack(vectors))[0]
        return [(ids[place], float(scores[place])) for place in np.argsort(-scores, kind="stable")[:count]]

    def _estimate(self, query: Vectors) -> np.ndarray:
        size, first, cosines = len(self._ids), 0, []
        for words in _signs(query):
            differing = np.zeros(size, np.uint16)
            for own, stored in zip(words, self._signs[first:], strict=False):
                differing += np.bitwise_count(stored[:size] ^ own)
            cosines.append(np.cos(differing * np.float32(np.pi / (64 * len(words)))))
            first += len(words)
        return nearness(cosines[0], cosines[1], self._languages[:size] == query.languages[0])

    def _make_room(self, rows: int, words: int) -> None:
        if rows > (room := len(self._languages)):
            more = (0, int(rows * _GROWTH) - room)
            self._scope_hashes = np.pad(self._scope_hashes, more)
            self._languages = np.pad(self._languages, more)
            self._signs = np.pad(self._signs.reshape(words, room), ((0, 0), more))

    def _fill_with_last(self, row: int) -> None:
        last = len(self._ids) - 1
        for array in (self._scope_hashes, self._languages, self._signs):
            array[..., row] = array[..., last]
        if row != last:
            self._rows[self._ids[last]] = row
        for items in (self._ids, self._scopes, self._vectors):
            items[row] = items[last]  # type: ignore[assignment]
            items.pop()


def _signs(vectors: Vectors) -> list[np.ndarray]:
    """[words, texts] for the sketches, and for the meanings."""
    sides = (part @ _planes(part.shape[1]) > 0 for part in (vectors.sketches, vectors.meanings))
    return [np.packbits(side, axis=1).view(np.uint64).T for side in sides]


@cache
def _planes(width: int) -> np.ndarray:
    """Two vectors lie on different sides of a random plane as often as their angle is wide."""
    square = np.random.default_rng(0).standard_normal((-(-width // 64) * 64,) * 2)
    return np.linalg.qr(square)[0][:width].astype(np.float32)
