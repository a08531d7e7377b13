"""For each text, the few others that are worth the model's time."""

from collections.abc import Iterator
from typing import Any

import faiss
import numpy as np

from paraphrase import cancelling
from paraphrase.mining.collection import Collection
from paraphrase.mining.vectors import for_another_language
from paraphrase.timing import stage

MAX_CANDIDATES = 10
# The neighbour of this rank shows how alike a text and its mere topic are. That level rises with the size
# of the collection, so a margin over it keeps the work for each text the same, where a fixed bar would not.
BACKGROUND_RANK = 32
MARGIN = 0.2
# In a crowd of paraphrases none stands out.
ALWAYS_TRIED = 0.65

# Up to here an exact search takes no longer than building a graph.
MAX_EXACT = 10_000
_GRAPH_LINKS = 16
_GRAPH_BUILD_BREADTH = 64
_GRAPH_SEARCH_BREADTH = 48
_ROWS_AT_ONCE = 2048


def find_candidates(own: Collection, other: Collection) -> Iterator[tuple[int, list[int]]]:
    """An entry of `own` with entries of `other` in one language, nearest first.

    Languages are searched apart, since a translation is further off than any text on the same topic.
    """
    for language in np.unique(other.languages):
        targets = np.flatnonzero(other.languages == language)
        index = _build_index(other.vectors, targets, n_queries=len(own.copies))
        for own_language in np.unique(own.languages):
            for rows in _blocks(np.flatnonzero(own.languages == own_language)):
                queries = own.vectors[rows]
                cancelling.check()
                with stage("neighbours"):
                    scores, places = index.search(
                        queries if own_language == language else for_another_language(queries),
                        BACKGROUND_RANK,
                    )
                # A missing neighbour has the place -1.
                background = np.where(places[:, -1:] < 0, 0, scores[:, -1:])
                is_worthy = (places >= 0) & (scores >= np.minimum(background + MARGIN, ALWAYS_TRIED))
                neighbours = targets[places]
                if own is other:
                    is_worthy &= neighbours != rows[:, None]
                for row in np.flatnonzero(is_worthy.any(axis=1)):
                    yield int(rows[row]), neighbours[row, is_worthy[row]][:MAX_CANDIDATES].tolist()


def _build_index(vectors: np.ndarray, rows: np.ndarray, n_queries: int) -> faiss.Index:
    width = vectors.shape[1]
    index: faiss.Index
    if min(len(rows), n_queries) <= MAX_EXACT:
        index = faiss.IndexFlatIP(width)
    else:
        half_precision: Any = faiss.ScalarQuantizer.QT_fp16  # Faiss's stubs have the wrong type for it
        index = faiss.IndexHNSWSQ(width, half_precision, _GRAPH_LINKS, faiss.METRIC_INNER_PRODUCT)
        index.hnsw.efConstruction, index.hnsw.efSearch = _GRAPH_BUILD_BREADTH, _GRAPH_SEARCH_BREADTH
    # A graph built by several threads differs from run to run.
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        for block in _blocks(rows):
            cancelling.check()
            with stage("neighbours"):
                index.add(vectors[block])
    finally:
        faiss.omp_set_num_threads(threads)
    return index


def _blocks(rows: np.ndarray) -> Iterator[np.ndarray]:
    """Native code hears neither Ctrl-C nor a client leaving, so it gets a little at a time."""
    return (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
