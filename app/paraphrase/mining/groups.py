"""From pairs to groups, without the chains that lead from one meaning to another by small steps."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from paraphrase.mining.judging import Inquiry, Judge, Pair

# Two groups join only if this many of their least alike pairs are paraphrases too.
CHECKS = 4
# Of a larger group, this many members are searched for those pairs.
_SAMPLE = 256


class Partition:
    """Disjoint groups of entries. An entry that has joined none stands alone."""

    def __init__(self) -> None:
        self._groups: dict[int, list[int]] = {}

    def group_of(self, entry: int) -> list[int]:
        return self._groups.setdefault(entry, [entry])

    def join(self, a: int, b: int) -> None:
        smaller, larger = sorted((self.group_of(a), self.group_of(b)), key=len)
        if smaller is not larger:
            larger += smaller
            self._groups.update(dict.fromkeys(smaller, larger))

    def groups(self, entries: Iterable[int]) -> list[list[int]]:
        return [group for entry in entries if (group := self.group_of(entry))[0] == entry]


def form_groups(judge: Judge, vectors: np.ndarray) -> list[list[int]]:
    """Every entry is in exactly one group."""
    pairs = sorted(judge.accepted, key=lambda pair: (-judge.accepted[pair].probability, pair))
    linked = Partition()
    for pair in pairs:
        linked.join(*pair)
    # Parts with no pair between them cannot affect one another, so their checks share batches.
    parts: dict[int, list[Pair]] = defaultdict(list)
    for pair in pairs:
        parts[linked.group_of(pair[0])[0]].append(pair)
    partition = Partition()
    judge.settle(_grow(partition, part, vectors) for part in parts.values())
    return partition.groups(range(len(vectors)))


def _grow(partition: Partition, pairs: list[Pair], vectors: np.ndarray) -> Inquiry:
    kept_apart: set[frozenset[int]] = set()
    for a, b in pairs:
        left, right = partition.group_of(a), partition.group_of(b)
        founders = frozenset((left[0], right[0]))
        if left is right or founders in kept_apart:
            continue
        for check in _least_alike(left, right, vectors):
            if not (yield check):
                kept_apart.add(founders)
                break
        else:
            partition.join(a, b)


def _least_alike(left: list[int], right: list[int], vectors: np.ndarray) -> list[Pair]:
    left, right = (group[:: 1 + len(group) // _SAMPLE] for group in (left, right))
    order = np.argsort(vectors[left] @ vectors[right].T, axis=None, kind="stable")[:CHECKS].tolist()
    return [(left[cell // len(right)], right[cell % len(right)]) for cell in order]
