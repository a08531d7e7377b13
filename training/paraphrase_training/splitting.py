"""Dividing pairs so that no sentence and no group lies on both sides."""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from paraphrase_training.corpora.held_out import fold
from paraphrase_training.corpora.pair import Pair

_SMALL_CLUSTER = 50


def split_pairs(pairs: Sequence[Pair], share: float, seed: int) -> tuple[list[Pair], list[Pair]]:
    """The pairs to train on, and about `share` of them held out.

    Pairs that share a sentence or a group form a cluster, and a hash of the cluster decides its side,
    so adding a corpus moves few pairs of the others.
    """
    if not pairs:
        return [], []
    nodes: dict[str, int] = {}
    links = [
        [nodes.setdefault(name, len(nodes)) for name in (fold(pair.text_a), fold(pair.text_b), _group(pair))]
        for pair in pairs
    ]
    first, second, group = np.array(links).T
    edges = np.concatenate([first, first]), np.concatenate([second, group])
    graph = coo_matrix((np.ones(len(edges[0]), bool), edges), shape=(len(nodes), len(nodes)))
    clusters = connected_components(graph, directed=False)[1]
    draws: dict[int, int] = {}
    for name in sorted(nodes):
        draws.setdefault(clusters[nodes[name]], zlib.crc32(name.encode(), seed))
    sizes = Counter(clusters[first].tolist())
    # One huge cluster would swamp the held-out part.
    largest = max(_SMALL_CLUSTER, len(pairs) * share / 50)
    training: list[Pair] = []
    held_out: list[Pair] = []
    for pair, cluster in zip(pairs, clusters[first].tolist(), strict=True):
        is_held_out = draws[cluster] < share * 2**32 and sizes[cluster] <= largest
        (held_out if is_held_out else training).append(pair)
    return training, held_out


def _group(pair: Pair) -> str:
    return f"group {pair.group}" if pair.group else fold(pair.text_a)
