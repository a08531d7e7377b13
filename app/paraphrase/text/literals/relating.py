"""How two literals stand to each other."""

import math
from enum import IntEnum

from paraphrase.text.literals.literal import Literal
from paraphrase.text.measures import Measure

_ROUNDING_TOLERANCE = 0.12
# 5 miles is 8 km, though no conversion gives just that.
_CONVERSION_TOLERANCE = 0.025
_CONVERSIONS = {("months", "seconds"): 2_629_800, ("pounds", "grams"): 453.59237}
_COUNTED = frozenset({"amount", "time", "date", "version"})


class Bond(IntEnum):
    """From the closest."""

    EQUAL = 0
    AGREES = 1  # nothing conflicts, but one says more, as "8 March" does than "March"
    ROUNDED = 2
    CONFLICT = 3
    UNRELATED = 4


def is_rounding(a: float, b: float) -> bool:
    """Whether one figure could be the other, told with fewer digits."""
    if a == b or not math.isclose(a, b, rel_tol=_ROUNDING_TOLERANCE):
        return False
    rough, exact = sorted((a, b), key=_significant_digits)
    digits = _significant_digits(rough)
    last_place = 10.0 ** (math.floor(math.log10(abs(rough))) - digits + 1)
    return digits < _significant_digits(exact) and abs(rough - exact) < last_place


def bond_of(a: Literal, b: Literal) -> Bond:
    if a.kind != b.kind:
        return _across_kinds(*sorted((a, b), key=lambda each: (each.kind != "amount", each.kind)))
    match a.kind:
        case "amount" | "rate":
            return _of_amounts(a, b)
        case "date":
            return _of_dates(a.value, b.value)
        case "time":
            return Bond.EQUAL if a.value == b.value else Bond.AGREES if a.value & b.value else Bond.CONFLICT
        case "expression" if a.value != b.value:
            return Bond.CONFLICT if set(a.value[::2]) == set(b.value[::2]) else Bond.UNRELATED
    return Bond.EQUAL if a.value == b.value else Bond.CONFLICT


def _across_kinds(a: Literal, b: Literal) -> Bond:
    if a.kind == "amount" and (a.value in b.figures or (a.figures and a.figures <= b.figures)):
        return (
            Bond.AGREES
            if a.unit is None or b.kind == "version" or a.unit.is_time or a.figures
            else Bond.UNRELATED
        )
    if (a.kind, b.kind) == ("amount", "rate") and a.unit and _of_amounts(a, b) == Bond.EQUAL:
        return Bond.AGREES
    is_bare = a.kind == "amount" and a.unit is None and b.kind in _COUNTED and not b.is_weak
    return Bond.CONFLICT if is_bare else Bond.UNRELATED


def _of_amounts(a: Literal, b: Literal) -> Bond:
    if a.unit is None or b.unit is None:
        if a.value == b.value or a.value in b.figures or b.value in a.figures:
            return Bond.EQUAL if a.unit == b.unit else Bond.AGREES
        if a.is_weak or b.is_weak:
            return Bond.UNRELATED
        return Bond.ROUNDED if is_rounding(a.value, b.value) else Bond.CONFLICT
    converted = _convert(b.value, b.unit, a.unit)
    if converted is None:
        converted = _convert(a.value, a.unit, b.unit)
        a, b = b, a
    if converted is None:
        return Bond.UNRELATED if a.is_weak or b.is_weak else Bond.CONFLICT
    if math.isclose(a.value, converted, rel_tol=1e-9, abs_tol=1e-12):
        return Bond.EQUAL
    if a.unit == b.unit:
        return Bond.ROUNDED if is_rounding(a.value, b.value) else Bond.CONFLICT
    if math.isclose(a.value, converted, rel_tol=_CONVERSION_TOLERANCE):
        return Bond.AGREES
    return (
        Bond.ROUNDED
        if math.isclose(a.value, converted, rel_tol=0.09) and a.value != b.value
        else Bond.CONFLICT
    )


def _convert(value: float, unit: Measure, into: Measure) -> float | None:
    if (unit.dimension, into.dimension) == ("celsius", "fahrenheit"):
        return value * 1.8 + 32
    factor = 1 if unit.dimension == into.dimension else _CONVERSIONS.get((unit.dimension, into.dimension))
    return factor and value * unit.size * factor / into.size


def _of_dates(ours: tuple, theirs: tuple) -> Bond:
    if ours == theirs:
        return Bond.EQUAL
    # One writer keeps to one order, so two dates that could each be read both ways are read the same way.
    readings = (
        zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ((a, b) for a in ours for b in theirs)
    )
    agree = any(
        all(None in parts or parts[0] == parts[1] for parts in zip(a, b, strict=True)) for a, b in readings
    )
    return Bond.AGREES if agree else Bond.CONFLICT


def _significant_digits(value: float) -> int:
    return len(f"{abs(value):.11e}".partition("e")[0].replace(".", "").rstrip("0"))
