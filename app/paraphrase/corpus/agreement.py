"""How far voters agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple


class Agreement(NamedTuple):
    voter_a: str
    voter_b: str
    pairs: int
    kappa: float | None


def agreements(votes: Iterable[Mapping[str, int]]) -> list[Agreement]:
    """For each two voters, over all the pairs that both voted on: dropped ones too."""
    shared = defaultdict(list)
    for by_voter in votes:
        for a, b in combinations(sorted(by_voter), 2):
            shared[a, b].append((by_voter[a], by_voter[b]))
    return [Agreement(a, b, len(both), cohens_kappa(both)) for (a, b), both in sorted(shared.items())]


def cohens_kappa(votes: Sequence[tuple[int, int]]) -> float | None:
    """None where both always gave one and the same vote, so that chance explains everything."""
    first, second = Counter(a for a, _ in votes), Counter(b for _, b in votes)
    observed = sum(a == b for a, b in votes) / len(votes)
    expected = sum(first[vote] * second[vote] for vote in first) / len(votes) ** 2
    return None if expected == 1 else (observed - expected) / (1 - expected)
