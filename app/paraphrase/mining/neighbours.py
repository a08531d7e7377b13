"""For each text, the nearest others."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from paraphrase import cancelling
from paraphrase.mining.vectors import ACROSS_LANGUAGES, IN_ONE_LANGUAGE, Vectors
from paraphrase.timing import stage

# Texts with their nearness, nearest first.
Neighbours = list[tuple[int, float]]

# Rows. Up to here an exact search takes no longer than building a graph and searching that.
MAX_EXACT = 30_000
_GRAPH_LINKS = 16
_GRAPH_BUILD_BREADTH = 64
_GRAPH_SEARCH_BREADTH = 64
# Native code hears neither Ctrl-C nor a client leaving, so it gets a little at a time.
_ROWS_AT_ONCE = 256
_TARGETS_AT_ONCE = 8192


def find_neighbours(own: Vectors, other: Vectors, count: int) -> Iterator[tuple[int, Neighbours]]:
    """Each text of `own`, with up to `count` of `other`. Two texts are as near as their nearest rows."""
    shelves = []
    for language, is_part in sorted({*zip(other.languages.tolist(), other.is_part.tolist(), strict=True)}):
        rows = other.take(np.flatnonzero((other.languages == language) & (other.is_part == is_part)))
        shelves.append((_Scan if min(len(rows), len(own)) <= MAX_EXACT else _Graph)(rows))
    cuts = np.unique(np.searchsorted(own.owners, own.owners[::_ROWS_AT_ONCE])).tolist()
    for start, end in pairwise([*cuts, len(own)]):
        block = own.take(slice(start, end))
        cancelling.check()
        with stage("neighbours"):
            found = [shelf.search(block, count + 1) for shelf in shelves]
        scores, texts = (np.hstack(each) for each in zip(*found, strict=True))
        if own is other:
            scores[texts == block.owners[:, None]] = -np.inf
        for owner in np.unique(block.owners).tolist():
            is_own = block.owners == owner
            yield owner, nearest_of(texts[is_own].ravel(), scores[is_own].ravel(), count)


def nearest_of(texts: np.ndarray, scores: np.ndarray, count: int) -> Neighbours:
    """A text may have several scores. Minus infinity is none."""
    order = np.lexsort((texts, -scores))[: np.isfinite(scores).sum()]
    order = order[np.sort(np.unique(texts[order], return_index=True)[1])[:count]]
    return list(zip(texts[order].tolist(), scores[order].tolist(), strict=True))


class _Scan:
    """Rows of one language, all wholes or all parts."""

    def __init__(self, rows: Vectors) -> None:
        self._owners, self._language, self._is_part = rows.owners, rows.languages[0], rows.is_part[0]
        self._keep(rows)

    def search(self, queries: Vectors, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Scores and texts, each [queries, at most count]."""
        is_one_language = queries.languages[:, None] == self._language
        weighted = np.where(is_one_language, *map(queries.weighted, (IN_ONE_LANGUAGE, ACROSS_LANGUAGES)))
        scores, places = self._search(weighted, count)
        scores[(places < 0) | (queries.is_part[:, None] & self._is_part)] = -np.inf
        return scores, self._owners[places]

    def _keep(self, rows: Vectors) -> None:
        starts = range(0, len(rows), _TARGETS_AT_ONCE)
        self._blocks = {at: rows.take(slice(at, at + _TARGETS_AT_ONCE)).weighted().T for at in starts}

    def _search(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        scores, places = np.empty((len(queries), 0), np.float32), np.empty((len(queries), 0), int)
        for start, block in self._blocks.items():
            fresh = queries @ block
            best = _highest(fresh, count)
            scores = np.hstack([scores, np.take_along_axis(fresh, best, 1)])
            places = np.hstack([places, best + start])
        best = _highest(scores, count)
        return np.take_along_axis(scores, best, 1), np.take_along_axis(places, best, 1)


class _Graph(_Scan):
    def _keep(self, rows: Vectors) -> None:
        # Faiss is large, and on macOS it cannot share a process with torch, which Stanza needs.
        import faiss

        half_precision: Any = faiss.ScalarQuantizer.QT_fp16  # Faiss's stubs have the wrong type for it
        width = rows.cells.shape[1]
        self._index = faiss.IndexHNSWSQ(width, half_precision, _GRAPH_LINKS, faiss.METRIC_INNER_PRODUCT)
        self._index.hnsw.efConstruction = _GRAPH_BUILD_BREADTH
        # The graph links rows by their own dot products, so those must be nearness too.
        roots = IN_ONE_LANGUAGE[0] ** 0.5, IN_ONE_LANGUAGE[1] ** 0.5
        self._roots = np.repeat(
            np.array(roots, np.float32), [half.shape[1] for half in rows.take(slice(1)).halves()]
        )
        # A graph built by several threads differs from run to run.
        threads = faiss.omp_get_max_threads()
        faiss.omp_set_num_threads(1)
        try:
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                cancelling.check()
                with stage("neighbours"):
                    self._index.add(rows.take(slice(start, start + _ROWS_AT_ONCE)).weighted(roots))
        finally:
            faiss.omp_set_num_threads(threads)

    def _search(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        self._index.hnsw.efSearch = max(count, _GRAPH_SEARCH_BREADTH)
        return self._index.search(queries / self._roots, count)


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(-scores, min(count, scores.shape[1]) - 1, axis=1)[:, :count]
