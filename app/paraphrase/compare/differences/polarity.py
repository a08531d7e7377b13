"""Negations and antonyms, which cancel each other: "not open" is "closed"."""

from typing import NamedTuple

import regex

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import ALIKE, Finding, Pairing, Side, covering
from paraphrase.text.words import is_function_word

_REACH = 3  # content words after a negation that it may be denying

# Matches at a negation that denies nothing.
_IDLE = regex.compile(
    r"""(?ix)
    (?:not|n't)[ ](?:only|just)\b | no[ ](?:matter|doubt|wonder|(?:fewer|less)[ ]than)\b | no\.?[ ]?\d | no,
    | (?<=\bor[ ])not\b(?![ ]\w{4}) | (?<=,[ ]\w+)n't[ ]\w+\?
    | не[ ](?:только|так[ ]ли)\b
    | нет, | (?<=\bили[ ])нет\b | не[ ]\w+[ ]ли\b
    | (?<=(\p{Han}{1,2}))[不没]\1 | (?:没有|没|不)\??$(?<=\?|[了过].*) | 不[仅但只光]
    """
)
_HAN_NEGATOR = regex.compile("没有|[不没未无]")


class Negation(NamedTuple):
    index: int
    scope: list[int]


def _negations(side: Side) -> list[Negation]:
    found = [
        index
        for index, word in enumerate(side.words)
        if word.kind == "negation" and not _IDLE.match(side.sentence.text, word.start)
    ]
    negations = []
    for index in found:
        mates = [other for other in found if side.clauses[other] == side.clauses[index] and other != index]
        if side.key(index) in vocabulary.CONCORD and any(
            other < index or side.key(other) not in vocabulary.CONCORD for other in mates
        ):
            continue
        scope = [
            other for other in side.content if other > index and side.clauses[other] == side.clauses[index]
        ]
        negations.append(Negation(index, scope[:_REACH]))
    return negations


def _written(side: Side, negation: Negation) -> range:
    """With the verb that a clitic leans on: "didn't", not "n't"."""
    return range(max(0, negation.index - (side.key(negation.index) == "n't")), negation.index + 1)


def _deny_the_same(pairing: Pairing, ours: Negation, theirs: Negation) -> bool:
    return any(pairing.similarity[i, j] >= ALIKE for i in ours.scope for j in theirs.scope)


def _deny_different_clauses(pairing: Pairing, ours: Negation, theirs: Negation) -> bool:
    """Whether what each denies is asserted in another clause of the other text."""
    for side, own, other in ((pairing.a, ours, theirs), (pairing.b, theirs, ours)):
        at = pairing.counterpart(side, own.scope[0]) if own.scope else None
        clauses = pairing.other(side).clauses
        if at is None or clauses[at] == clauses[other.index]:
            return False
    return True


def _unmatched_negations(pairing: Pairing) -> list[tuple[Side, Negation]]:
    ours, theirs = _negations(pairing.a), _negations(pairing.b)
    for is_sure in (True, False):
        for own, other in [(own, other) for own in ours for other in theirs]:
            if own not in ours or other not in theirs:
                continue
            if (
                _deny_the_same(pairing, own, other)
                if is_sure
                else not _deny_different_clauses(pairing, own, other)
            ):
                ours.remove(own)
                theirs.remove(other)
    return [(pairing.a, own) for own in ours] + [(pairing.b, other) for other in theirs]


def find_opposites(pairing: Pairing) -> list[tuple[int, int]]:
    """Pairs of antonyms of which neither is also in the other text."""
    a, b = pairing.a, pairing.b
    pairs: list[tuple[int, int]] = []
    for i, j in sorted(pairing.opposites, key=lambda at: pairing.distance(*at)):
        is_taken = i in a.settled or j in b.settled or any(i == own or j == other for own, other in pairs)
        if is_taken or "negation" in (a.words[i].kind, b.words[j].kind):
            continue
        if is_function_word(a.words[i]) or is_function_word(b.words[j]) or len(a.key(i)) == 1:
            is_opposed = pairing.shared_edges(range(i, i + 1), range(j, j + 1)) == 2
        else:
            is_opposed = all(
                at is None or pairing.row(side, index)[at] < 1
                for side, index, at in ((a, i, pairing.links.get(i)), (b, j, pairing.back.get(j)))
            )
        if is_opposed:
            pairs.append((i, j))
    return pairs


def _said_otherwise(pairing: Pairing, side: Side, negation: Negation) -> bool:
    """Whether the other text denies the same by a word such as "failed" or "unsafe"."""
    other = pairing.other(side)
    core = _HAN_NEGATOR.sub("", side.key(negation.index))
    antonyms = pairing.lexicon.antonyms(core) if core != side.key(negation.index) else ()
    lost = [index for index in negation.scope if pairing.row(side, index).max() < 1]
    for index, word in enumerate(other.words):
        if index in other.settled or pairing.row(other, index).max() == 1:
            continue
        is_negative = word.stem in vocabulary.DENIALS or word.stem in antonyms
        if is_negative or (lost and vocabulary.has_negative_affix(word) and index not in other.names):
            other.settled.add(index)
            side.settled.update(lost[:1])
            return True
    return False


def _settle_assertion(pairing: Pairing, side: Side, negation: Negation) -> None:
    """Settle the 好 of the other text that this one's 不好 denies."""
    other, core = pairing.other(side), _HAN_NEGATOR.sub("", side.key(negation.index))
    other.settled.update(index for index, word in enumerate(other.words) if word.key == core)


def find_polarity(pairing: Pairing, opposites: list[tuple[int, int]]) -> list[Finding]:
    findings = []
    opposites = list(opposites)
    for i, j in opposites:
        pairing.a.settled.add(i)
        pairing.b.settled.add(j)
    for side, negation in _unmatched_negations(pairing):
        at = 0 if side is pairing.a else 1
        if denied := [pair for pair in opposites if pair[at] in negation.scope]:
            opposites.remove(denied[0])
        elif not _said_otherwise(pairing, side, negation):
            _settle_assertion(pairing, side, negation)
            findings.append(pairing.finding("negation", side, _written(side, negation)))
    return findings + [Finding("antonym", covering([i]), covering([j])) for i, j in opposites]
