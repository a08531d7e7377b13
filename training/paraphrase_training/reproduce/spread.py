"""A figure over several seeds."""

import statistics
from collections.abc import Sequence


def mean_and_spread(figures: Sequence[float]) -> str:
    """The spread is the sample standard deviation."""
    mean = f"{statistics.fmean(figures):.1f}"
    return f"{mean} ± {statistics.stdev(figures):.1f}" if len(figures) > 1 else mean


def seeds_note(n_seeds: int) -> str:
    return "one seed" if n_seeds == 1 else f"mean ± standard deviation of {n_seeds} seeds"
