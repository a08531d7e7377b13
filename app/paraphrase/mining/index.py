"""Stored vectors in memory, taken and dropped one by one, and searched by a scan."""

import threading
from collections.abc import Hashable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from paraphrase.mining.neighbours import nearest_of
from paraphrase.mining.vectors import ACROSS_LANGUAGES, IN_ONE_LANGUAGE, Vectors

Id = TypeVar("Id", bound=Hashable)

# Signs estimate a cosine from an eighth of the bytes. The nearest so many by them are scored in full.
SHORTLIST = 1500
_GROWTH = 1.3


class _Stored(NamedTuple):
    vector: bytes
    scope: str | None
    rows: list[int]


class Index(Generic[Id]):
    """About a kilobyte a row. It needs no building, so a write is seen at once. Threads may share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._texts: dict[Id, _Stored] = {}
        # All of these are by row. A text of several sentences has several.
        self._ids: list[Id] = []
        self._scope_hashes = np.empty(0, np.int64)
        self._languages = np.empty(0, np.uint16)
        self._is_part = np.empty(0, bool)
        self._signs = np.empty((0, 0), np.uint64)  # [words of 64 signs, rows]

    def __len__(self) -> int:
        return len(self._texts)

    def add(self, ids: Sequence[Id], vectors: Sequence[bytes], scopes: Sequence[str | None]) -> None:
        """An id that is there already is replaced."""
        fresh = {
            id_: _Stored(bytes(each), scope, [])
            for id_, each, scope in zip(ids, vectors, scopes, strict=True)
        }
        if not fresh:
            return
        unpacked, order = Vectors.unpack([each.vector for each in fresh.values()]), list(fresh)
        owners = [order[owner] for owner in unpacked.owners.tolist()]
        signs = np.vstack(_signs(unpacked))
        with self._lock:
            self._drop(order)
            rows = slice(len(self._ids), len(self._ids) + len(owners))
            self._make_room(rows.stop, len(signs))
            for row, id_ in enumerate(owners, rows.start):
                fresh[id_].rows.append(row)
            self._texts |= fresh
            self._ids += owners
            self._scope_hashes[rows] = [hash(fresh[id_].scope) for id_ in owners]
            self._languages[rows], self._is_part[rows] = unpacked.languages, unpacked.is_part
            self._signs[:, rows] = signs

    def drop(self, ids: Sequence[Id]) -> None:
        """An id that is not there is passed over."""
        with self._lock:
            self._drop(ids)

    def nearest(self, vector: bytes, scope: str | None, count: int) -> list[tuple[Id, float]]:
        """Ids of that scope with their nearness, nearest first."""
        query = Vectors.unpack([vector])
        with self._lock:
            rows = np.flatnonzero(self._scope_hashes[: len(self._ids)] == hash(scope))
            if len(rows) > (most := max(SHORTLIST, 8 * count)):
                rows = np.sort(rows[np.argpartition(-self._estimate(query)[rows], most)[:most]])
            # Two scopes may have one hash.
            listed = dict.fromkeys(self._ids[row] for row in rows.tolist())
            ids = [id_ for id_ in listed if self._texts[id_].scope == scope]
            vectors = [self._texts[id_].vector for id_ in ids]
        if not ids:
            return []
        stored = Vectors.unpack(vectors)
        found = nearest_of(stored.owners, query.nearness(stored).max(axis=0), count)
        return [(ids[place], nearness) for place, nearness in found]

    def _estimate(self, query: Vectors) -> np.ndarray:
        size = len(self._ids)
        is_one_language = self._languages[:size] == query.languages[0]
        scores, first = np.zeros((len(query), size), np.float32), 0
        for words, *shares in zip(_signs(query), IN_ONE_LANGUAGE, ACROSS_LANGUAGES, strict=True):
            differing = np.zeros((len(query), size), np.uint16)
            for own, stored in zip(words, self._signs[first:], strict=False):
                differing += np.bitwise_count(stored[:size] ^ own[:, None])
            cosines = np.cos(differing * np.float32(np.pi / (64 * len(words))))
            scores += cosines * np.where(is_one_language, *np.array(shares, np.float32))
            first += len(words)
        # The first row is the whole, and parts do not meet parts.
        scores[1:] *= ~self._is_part[:size]
        return scores.max(axis=0)

    def _make_room(self, rows: int, words: int) -> None:
        if rows > (room := len(self._languages)):
            more = (0, int(rows * _GROWTH) - room)
            self._scope_hashes = np.pad(self._scope_hashes, more)
            self._languages = np.pad(self._languages, more)
            self._is_part = np.pad(self._is_part, more)
            self._signs = np.pad(self._signs.reshape(words, room), ((0, 0), more))

    def _drop(self, ids: Sequence[Id]) -> None:
        for id_ in ids:
            if stored := self._texts.pop(id_, None):
                for row in sorted(stored.rows, reverse=True):
                    self._fill_with_last(row)

    def _fill_with_last(self, row: int) -> None:
        id_, last = self._ids.pop(), len(self._ids)
        if row != last:
            for array in (self._scope_hashes, self._languages, self._is_part, self._signs):
                array[..., row] = array[..., last]
            self._ids[row] = id_
            rows = self._texts[id_].rows
            rows[rows.index(last)] = row


def _signs(vectors: Vectors) -> list[np.ndarray]:
    """[words, texts] for the sketches, and for the meanings."""
    sides = (part @ _planes(part.shape[1]) > 0 for part in vectors.halves())
    return [np.packbits(side, axis=1).view(np.uint64).T for side in sides]


@cache
def _planes(width: int) -> np.ndarray:
    """Two vectors lie on different sides of a random plane as often as their angle is wide."""
    square = np.random.default_rng(0).standard_normal((-(-width // 64) * 64,) * 2)
    return np.linalg.qr(square)[0][:width].astype(np.float32)
