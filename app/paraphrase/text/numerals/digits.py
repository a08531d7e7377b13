"""Numbers written in digits."""

import regex

from paraphrase.text.sentence import Number

# Longer runs are serial numbers, which a float cannot tell apart.
MAX_DIGITS = 15

DECIMAL_POINT = regex.compile(r"(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?P<fraction>\d+))?")

_ENDING = regex.compile(r"(?<=\d)-?\p{L}+$")
_CLOCK = regex.compile(r"([01]?\d|2[0-4]):([0-5]\d)")
_RUN = regex.compile(rf"\d{{1,{MAX_DIGITS}}}")


def figure_value(key: str, figure: regex.Pattern) -> float | None:
    """The value of one figure, such as "1,250.5" or "3rd". None for a time, a date or a version."""
    match = figure.fullmatch(key if key[-1].isdecimal() else _ENDING.sub("", key))
    if not match:
        return None
    whole = match["whole"].replace(",", "").replace(".", "")
    return float(f"{whole}.{match['fraction'] or 0}") if len(whole) <= MAX_DIGITS else None


def read_figures(key: str, start: int) -> list[Number]:
    """A time of day in hours, or else each run of digits on its own."""
    if clock := _CLOCK.fullmatch(key):
        return [Number(round(int(clock[1]) + int(clock[2]) / 60, 9), start, start + len(key))]
    return [Number(float(run[0]), start + run.start(), start + run.end()) for run in _RUN.finditer(key)]
