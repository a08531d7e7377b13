"""Words for a threshold that is chosen on tuning pairs, and then tried on held-out ones."""

from paraphrase.measuring.cuts import FEWEST_ACCEPTED, Cut, cut_at, cut_for_precision

__all__ = ["cut_at", "cut_for_precision", "precision_advice"]


def precision_advice(wanted: float, cut: Cut | None) -> str:
    goal = f"{100 * wanted:g}% precision"
    if cut is None:
        return f"No threshold is suggested for {goal}: none accepts {FEWEST_ACCEPTED} pairs."
    if round(cut.precision - 100 * wanted, 6) < 0:
        return f"No threshold gives {goal}. The nearest is {cut}."
    return f"For {goal}, use {cut}."
