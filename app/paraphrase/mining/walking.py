"""How far down a text's neighbours the model goes. Mining and standing collections share this rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

Id = TypeVar("Id")

MOST_NEIGHBOURS = 128


@dataclass(frozen=True)
class Effort:
    """Each try costs credit, the more the further off it is, and each find earns some.

    So a text with nothing near it costs nothing, and one in a crowd is followed until the finds thin out.
    """

    nearness: tuple[float, ...]
    costs: tuple[float, ...]  # of a try at each nearness
    credit: float
    reward: float
    most_credit: float
    # Whether nearness is measured from the collection's mean, which leaves no background.
    is_centred: bool = False


# Look-alikes are cheap: a template with another name in it is nearer than a true rewording.
SENTENCES = Effort(
    (0.2, 0.3, 0.4, 0.5, 0.6, 0.75), (25, 3.5, 1.5, 0.8, 0.4, 0.15), credit=3, reward=6, most_credit=24
)
ARTICLES = Effort((0.1, 0.25, 0.7), (2, 1, 0.3), credit=3, reward=1.5, most_credit=4, is_centred=True)
PASSAGES = Effort(
    (0.2, 0.3, 0.45, 0.8), (3.5, 1.5, 1, 0.2), credit=3, reward=1.5, most_credit=4, is_centred=True
)
# A standing collection has no mean, and any two articles look near.
STORED_ARTICLES = Effort((0.0,), (1,), credit=2, reward=2, most_credit=4)

# Between these sizes, so much of the nearness of a text's last neighbour comes to count for nothing.
_LARGE_HEAP, _BACKGROUND_SHARE = (2500, 10_000), 0.8


def above_background(neighbours: list[tuple[Id, float]], size: int) -> list[tuple[Id, float]]:
    """Among `size` texts. In a large heap each has strangers that look near, and all would be tried."""
    share = float(np.interp(size, _LARGE_HEAP, (0, _BACKGROUND_SHARE)))
    floor = share * max(neighbours[-1][1], 0) if neighbours else 0
    return [(id_, (nearness - floor) / (1 - floor)) for id_, nearness in neighbours]


class Walk(Generic[Id]):
    """Gives the neighbours to try, nearest first, and `least` of them whatever happens."""

    def __init__(self, neighbours: Iterable[tuple[Id, float]], effort: Effort, least: int = 0) -> None:
        self._neighbours, self._effort, self._least = neighbours, effort, least
        self._credit = effort.credit

    def __iter__(self) -> Iterator[Id]:
        for rank, (neighbour, nearness) in enumerate(self._neighbours):
            cost = float(np.interp(nearness, self._effort.nearness, self._effort.costs))
            if cost > self._credit and rank >= self._least:
                return
            self._credit = max(self._credit - cost, 0)
            yield neighbour

    def reward(self, worth: float) -> None:
        """What the last one was worth as a find, from 0 to 1."""
        self._credit = min(self._credit + worth * self._effort.reward, self._effort.most_credit)
