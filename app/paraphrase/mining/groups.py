"""From pairs to groups, without the chains that lead from one meaning to another by small steps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from paraphrase.mining.judging import Inquiry, Judge, Pair
from paraphrase.mining.vectors import Vectors

# Before two groups join, so many of their least alike pairs are judged too.
CHECKS = 4
# Of the judged pairs between them, this share may fail. The model errs now and then.
_TOLERATED = 0.1
# Of a larger group, this many members are searched for those pairs.
_SAMPLE = 256

# For each entry, the likelihood of each that it was judged with.
Tried = dict[int, dict[int, float]]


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


def form_groups(judge: Judge, vectors: Vectors, copies: Sequence[int]) -> list[list[int]]:
    """Every entry is in one group. Its first entry is the one to keep, and was matched with each other."""
    wholes = vectors.take(~vectors.is_part)
    likelihoods = _likelihoods(judge)
    pairs = sorted((pair for pair in likelihoods if likelihoods[pair]), key=lambda x: (-likelihoods[x], x))
    linked = Partition()
    for pair in pairs:
        linked.join(*pair)
    # Parts with no pair between them cannot affect one another, so their checks share batches.
    parts: dict[int, list[Pair]] = defaultdict(list)
    for pair in pairs:
        parts[linked.group_of(pair[0])[0]].append(pair)
    partition, tried = Partition(), _by_entry(likelihoods)
    judge.settle(_grow(partition, part, wholes, tried) for part in parts.values())

    groups = [_most_typical_first(group, tried, copies) for group in partition.groups(range(len(wholes)))]
    strays: list[list[int]] = []
    judge.settle(_confirm(group, member, strays) for group in groups for member in group[1:])
    return groups + strays


def _likelihoods(judge: Judge) -> dict[Pair, float]:
    """Nought for a pair that is not one matter."""
    return {
        pair: max(each.verdict.probability, 1e-9) if each.verdict and each.is_one_matter else 0.0
        for pair, each in judge.known.items()
    }


def _by_entry(likelihoods: dict[Pair, float]) -> Tried:
    tried: Tried = defaultdict(dict)
    for (a, b), likelihood in likelihoods.items():
        tried[a][b] = tried[b][a] = likelihood
    return tried


def _grow(partition: Partition, pairs: list[Pair], wholes: Vectors, tried: Tried) -> Inquiry:
    kept_apart: set[frozenset[int]] = set()
    for a, b in pairs:
        left, right = sorted((partition.group_of(a), partition.group_of(b)), key=len)
        founders = frozenset((left[0], right[0]))
        if left is right or founders in kept_apart:
            continue
        between = {
            (own, other): likelihood > 0
            for own in left
            for other, likelihood in tried[own].items()
            if partition.group_of(other) is right
        }
        for check in _least_alike(left, right, wholes) if _agree(between) else ():
            between[check] = (yield check).is_one_matter
            if not _agree(between):
                break
        if _agree(between):
            partition.join(a, b)
        else:
            kept_apart.add(founders)


def _agree(between: dict[Pair, bool]) -> bool:
    return len(between) - sum(between.values()) <= _TOLERATED * len(between)


def _least_alike(left: list[int], right: list[int], wholes: Vectors) -> list[Pair]:
    left, right = (group[:: 1 + len(group) // _SAMPLE] for group in (left, right))
    nearness = wholes.take(np.array(left)).nearness(wholes.take(np.array(right)))
    order = np.argsort(nearness, axis=None, kind="stable")[:CHECKS].tolist()
    return [(left[cell // len(right)], right[cell % len(right)]) for cell in order]


def _most_typical_first(group: list[int], tried: Tried, copies: Sequence[int]) -> list[int]:
    """That is the likeliest paraphrase of all the rest, copies counted. Of two as good, the earlier."""
    members = set(group)

    def support(entry: int) -> float:
        others = (copies[other] * each for other, each in tried[entry].items() if other in members)
        return round(copies[entry] + sum(others), 1)

    return sorted(group, key=lambda entry: (-support(entry), entry))


def _confirm(group: list[int], member: int, strays: list[list[int]]) -> Inquiry:
    if not (yield (group[0], member)).is_one_matter:
        group.remove(member)
        strays.append([member])
