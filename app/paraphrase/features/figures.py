"""How the numbers of two texts relate."""

from collections.abc import Collection, Iterable


def number_flags(a: Collection[float], b: Collection[float]) -> list[bool]:
    """Socher's three: the same numbers or none; one shared; one side's a strict subset of the other's."""
    left, right = set(a), set(b)
    return [left == right, bool(left & right), left < right or right < left]


def have_conflict(a: Iterable[float], b: Iterable[float]) -> bool:
    """Whether each side has a figure that the other lacks."""
    left, right = set(a), set(b)
    return bool(left - right and right - left)
