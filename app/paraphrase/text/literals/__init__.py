"""Exact things are computed: which figures, dates, versions and pieces of code two sentences share.

The models, the caps and the evidence all read the one result of `compare_literals`.
"""

from dataclasses import dataclass
from functools import lru_cache

import regex

from paraphrase.text.literals.literal import VERBATIM_KINDS, Literal
from paraphrase.text.literals.reading import read_literals
from paraphrase.text.literals.relating import Bond, bond_of, is_rounding
from paraphrase.text.sentence import Sentence

__all__ = [
    "VERBATIM_KINDS",
    "Bond",
    "Comparison",
    "Literal",
    "compare_literals",
    "is_rounding",
    "read_literals",
]

Pairs = tuple[tuple[Literal, Literal], ...]

# "Fell 3%" is "was -3%".
_SAYS_MINUS = regex.compile(
    r"(?i)\b(?:fell|fall|drop|down|declin|decreas|shr[aiu]nk|contract|los[ste]|below|deficit|owe|overdrawn"
    r"|упа[лд]|пад|сни[зж]|сократ|уменьш|убыт|мороз|ниже)|[跌降减亏]"
)
_NOT_SPELLING = regex.compile(r"[\W_]+")


@dataclass(frozen=True)
class Comparison:
    """Each pair has a literal of the first sentence, then one of the second."""

    equal: Pairs
    agreeing: Pairs  # as "8 March" and "March", or 5 miles and 8 km
    rounded: Pairs
    conflicts: Pairs
    only_a: tuple[Literal, ...]
    only_b: tuple[Literal, ...]


@lru_cache(maxsize=128)
def compare_literals(a: Sentence, b: Sentence) -> Comparison:
    ours, theirs = read_literals(a), read_literals(b)
    bonds = sorted(
        (bond, own.unit != other.unit, abs(own.start / len(a.text) - other.start / len(b.text)), i, j)
        for i, own in enumerate(ours)
        for j, other in enumerate(theirs)
        if (bond := _bond(own, other, a, b)) != Bond.UNRELATED
    )
    # What is said twice on one side needs only one partner.
    settled_a = {i for bond, *_, i, _ in bonds if bond <= Bond.AGREES} | _spelled_in(ours, b)
    settled_b = {j for bond, *_, j in bonds if bond <= Bond.AGREES} | _spelled_in(theirs, a)
    found: dict[Bond, list[tuple[Literal, Literal]]] = {bond: [] for bond in Bond}
    taken_a, taken_b = set(), set()
    for bond, *_, i, j in bonds:
        is_settled = bond > Bond.AGREES and (i in settled_a or j in settled_b)
        if not is_settled and i not in taken_a and j not in taken_b:
            found[bond].append((ours[i], theirs[j]))
            taken_a.add(i)
            taken_b.add(j)
    return Comparison(
        equal=tuple(found[Bond.EQUAL]),
        agreeing=tuple(found[Bond.AGREES]),
        rounded=tuple(found[Bond.ROUNDED]),
        conflicts=tuple(found[Bond.CONFLICT]),
        only_a=tuple(each for i, each in enumerate(ours) if i not in taken_a and i not in settled_a),
        only_b=tuple(each for j, each in enumerate(theirs) if j not in taken_b and j not in settled_b),
    )


def _bond(own: Literal, other: Literal, a: Sentence, b: Sentence) -> Bond:
    if own.kind == other.kind == "amount" and own.value * other.value < 0:
        unsigned = bond_of(own._replace(value=abs(own.value)), other._replace(value=abs(other.value)))
        if unsigned <= Bond.AGREES and _SAYS_MINUS.search((a if own.value > 0 else b).text):
            return Bond.AGREES
    if own.kind == "quoted" and a.language != b.language:
        return Bond.UNRELATED  # quoted words get translated
    return bond_of(own, other)


def _spelled_in(literals: tuple[Literal, ...], other: Sentence) -> set[int]:
    """Names that the other text has as plain words: "covid 19" for COVID-19, "user id" for user_id."""
    wanted = [index for index, each in enumerate(literals) if each.kind in ("code", "quoted")]
    if not wanted:
        return set()
    spelled = [each for each in read_literals(other) if each.kind == "code"]
    words = [
        _NOT_SPELLING.sub("", word.key)
        for word in other.words
        if not any(each.overlaps(word.start, word.end) for each in spelled)
    ]
    runs = {"".join(words[start : start + size]) for size in range(1, 6) for start in range(len(words))} - {
        ""
    }
    return {index for index in wanted if _NOT_SPELLING.sub("", literals[index].value.lower()) in runs}
