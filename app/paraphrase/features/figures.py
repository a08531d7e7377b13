"""How the numbers of two texts relate."""

import math
from collections.abc import Collection, Iterable

_ROUNDING_TOLERANCE = 0.12


def number_flags(a: Collection[float], b: Collection[float]) -> list[bool]:
    """Socher's three: the same numbers or none; one shared; one side's a strict subset of the other's."""
    left, right = set(a), set(b)
    return [left == right, bool(left & right), left < right or right < left]


def is_rounding(a: float, b: float) -> bool:
    """Whether one figure could be the other, told with fewer digits."""
    if a == b or not math.isclose(a, b, rel_tol=_ROUNDING_TOLERANCE):
        return False
    rough, exact = sorted((a, b), key=_significant_digits)
    digits = _significant_digits(rough)
    last_place = 10.0 ** (math.floor(math.log10(abs(rough))) - digits + 1)
    return digits < _significant_digits(exact) and abs(rough - exact) < last_place


def have_conflict(a: Iterable[float], b: Iterable[float]) -> bool:
    """Whether each side has a figure that the other lacks."""
    left, right = set(a), set(b)
    return bool(left - right and right - left)


def _significant_digits(value: float) -> int:
    return len(f"{abs(value):.11e}".partition("e")[0].replace(".", "").rstrip("0"))
