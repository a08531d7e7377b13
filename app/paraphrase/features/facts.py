"""What is known of a pair and told to the head outright: its literals, opposites and negations."""

import numpy as np

from paraphrase.features.cues import ANTONYMS, SAME_STEM_OR_VALUE
from paraphrase.text.literals import VERBATIM_KINDS, compare_literals
from paraphrase.text.sentence import Sentence

N_FACTS = 12


def pair_facts(a: Sentence, b: Sentence, cells: np.ndarray) -> np.ndarray:
    """[N_FACTS], the same in either order. `cells` are the pair's cell cues."""
    literals = compare_literals(a, b)
    conflicts = [own for pair in literals.conflicts for own in pair]
    alone = [*literals.only_a, *literals.only_b]
    shared = cells[SAME_STEM_OR_VALUE]
    opposed = zip(*cells[ANTONYMS].nonzero(), strict=True)
    is_opposed = any(not (shared[row].any() or shared[:, column].any()) for row, column in opposed)
    is_denied = sum(word.kind == "negation" for word in a.words + b.words) % 2 == 1
    facts = [
        any(each.kind in VERBATIM_KINDS for each in conflicts),
        any(each.kind == "amount" for each in conflicts),
        any(each.kind == "rate" for each in conflicts),
        any(each.kind in ("time", "date", "weekday", "day") for each in conflicts),
        any(x.kind == y.kind == "amount" and abs(x.value) == abs(y.value) for x, y in literals.conflicts),
        bool(literals.rounded),
        bool(literals.equal or literals.agreeing),
        any(each.kind in VERBATIM_KINDS for each in alone),
        any(not each.is_weak and each.kind not in VERBATIM_KINDS for each in alone),
        # An opposite and a negation undo each other.
        is_opposed and not is_denied,
        is_denied and not is_opposed,
        is_opposed and is_denied,
    ]
    return np.array(facts, np.float32)
