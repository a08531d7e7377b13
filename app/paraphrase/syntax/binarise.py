"""Dependency and constituency trees as binary trees."""

from collections.abc import Sequence
from typing import TypeAlias

from paraphrase.syntax.tree import Tree

# A word's index, or a phrase's children from left to right.
Nested: TypeAlias = "int | Sequence[Nested]"


def from_constituents(root: Nested) -> Tree:
    """Collapse unary chains and fold wide phrases from the left: ((a b) c) d."""
    splits: dict[tuple[int, int], int] = {}

    def fold(node: Nested) -> tuple[int, int]:
        if isinstance(node, int):
            return node, node + 1
        start, end = fold(node[0])
        for child in node[1:]:
            middle, end = fold(child)
            splits[start, end] = middle
        return start, end

    return Tree.from_splits(fold(root)[1], lambda start, end: splits[start, end])


def from_dependencies(heads: Sequence[int]) -> Tree:
    """Join each head with its dependents outward, right side first. `heads` counts from 0; a root has -1.

    Each gap between words is ranked by the lowest head above both neighbours, which also copes with
    crossing arcs.
    """
    depths = [_depth(heads, word) for word in range(len(heads))]
    ranks = [(0, 0, 0)] * len(heads)
    for gap in range(1, len(heads)):
        left, right = gap - 1, gap
        while left != right and min(left, right) >= 0:
            if depths[left] >= depths[right]:
                left = heads[left]
            else:
                right = heads[right]
        if left == right:
            is_left_of_head = gap <= left
            ranks[gap] = (depths[left] + 1, 0 if is_left_of_head else 1, gap if is_left_of_head else -gap)
    return Tree.from_splits(len(heads), lambda start, end: min(range(start + 1, end), key=ranks.__getitem__))


def _depth(heads: Sequence[int], word: int) -> int:
    depth = 0
    while heads[word] >= 0:
        word, depth = heads[word], depth + 1
    return depth
