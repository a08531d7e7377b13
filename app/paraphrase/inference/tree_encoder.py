"""WURAE's encoder: a vector for every phrase of a tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.inference.batching import by_token_budget
from paraphrase.inference.runtime import Graph, Runtime
from paraphrase.syntax.tree import Tree


@dataclass(frozen=True)
class Forest:
    """Trees laid out so that each level is one matrix product.

    Nodes are all the trees' words, then all their phrases from the lowest level up.
    """

    children: np.ndarray  # [phrases, 2] nodes
    level_ends: np.ndarray  # [levels]: the rows of `children` up to the end of each level
    rows: np.ndarray  # [phrases]: the row of each phrase, tree after tree in the order of `merges`

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> "Forest":
        n_words = sum(tree.n_words for tree in trees)
        heights = [0] * n_words
        children: list[int] = []
        first_word = 0
        for tree in trees:
            nodes = list(range(first_word, first_word + tree.n_words))
            first_word += tree.n_words
            for left, right in tree.merges:
                first, second = nodes[left], nodes[right]
                children += first, second
                nodes.append(len(heights))
                heights.append(1 + max(heights[first], heights[second]))
        levels = np.array(heights)
        order = levels.argsort(kind="stable")
        position = order.argsort()
        by_level = np.array(children, np.int64).reshape(-1, 2).take(order[n_words:] - n_words, 0)
        return cls(position.take(by_level), np.bincount(levels)[1:].cumsum(), position[n_words:] - n_words)


def encode_trees(
    graph: Graph, runtime: Runtime, trees: Sequence[Tree], words: Sequence[np.ndarray]
) -> list[np.ndarray]:
    """[n_words - 1, width] for each tree, in the order of its `merges`."""
    phrases = [vectors[:0] for vectors in words]
    wanted = [index for index, tree in enumerate(trees) if tree.merges]
    budget = 4096 if runtime.batched else 0
    for batch in by_token_budget([trees[index].n_words for index in wanted], budget):
        indexes = [wanted[position] for position in batch]
        forest = Forest.of([trees[index] for index in indexes])
        leaves = np.concatenate([words[index] for index in indexes])
        (encoded,) = graph.run(
            {"words": leaves, "children": forest.children, "level_ends": forest.level_ends}
        )
        first = 0
        for index in indexes:
            last = first + len(trees[index].merges)
            phrases[index], first = encoded[forest.rows[first:last]], last
    return phrases
