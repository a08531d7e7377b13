"""Negations and antonyms, which cancel each other: "not open" is "closed"."""

from typing import NamedTuple

import regex

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import ALIKE, Finding, Pairing, Side, covering
from paraphrase.features.opposites import has_negative_affix
from paraphrase.text.words import is_function_word

_REACH = 3  # content words after a negation that it may be denying

# Matches at a negation that denies nothing.
_IDLE = regex.compile(
    r"""(?ix)
    (?:not|n't)[ ](?:only|just)[ ](?=.+?(?:\bbut\b|\balso\b|\btoo\b|[,;]))
    | no[ ](?:matter|doubt|wonder|problem|worries)\b | not?[ ](?:\w+er|more|less)[ ]than\b
    | (?<=\bwhy[ ])not | (?<=\bwhy[ ]do)n't[ ](?:we|you)
    | не[ ](?:позднее|позже|ранее|раньше|более|менее)\b | 不(?:[迟晚少]于|超过)
     | no\.?[ ]?\d | no,
    | (?<=\bor[ ])not\b(?![ ]\w{4}) | (?<=,[ ]\w+)n't[ ]\w+\?
    | не[ ](?:только|так[ ]ли)\b
    | нет, | (?<=\bили[ ])нет\b | не[ ]\w+[ ]ли\b
    | (?<=(\p{Han}))[不没]\1 | (?<=(\p{Han}{2}))[不没]\2
    | (?:没有|没|不)\??$(?<=\?|[了过].*) | 不[仅但只光] | 莫
    """
)


class Negation(NamedTuple):
    at: int
    scope: list[int]


def _is_bare_negation(side: Side, index: int) -> bool:
    return side.words[index].kind == "negation" and side.stems[index] == side.words[index].stem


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
        if not _is_bare_negation(side, index):  # 不难 holds what it denies
            scope.insert(0, index)
        negations.append(Negation(index, scope[:_REACH]))
    return negations


def _written(side: Side, negation: Negation) -> range:
    """With the verb that a clitic leans on: "didn't", not "n't"."""
    return range(max(0, negation.at - (side.key(negation.at) == "n't")), negation.at + 1)


def _deny_the_same(pairing: Pairing, ours: Negation, theirs: Negation) -> bool:
    return any(pairing.similarity[i, j] >= ALIKE for i in ours.scope for j in theirs.scope)


def _reaches_further(pairing: Pairing, side: Side, own: Negation, other: Negation) -> bool:
    """Whether it denies a verb that the other text asserts: "did not ask to go", and "asked not to go"."""
    opposite = pairing.other(side)
    if not side.key(own.at + 1) or side.stems[own.at + 1] in vocabulary.PASS_NEGATION_ON:
        return False
    verb = pairing.counterpart(side, own.at + 1)
    is_before_infinitive = opposite.key(other.at + 1) == "to" or opposite.key(other.at + 1).endswith("ть")
    return verb is not None and verb < other.at and is_before_infinitive


def _deny_different_clauses(pairing: Pairing, ours: Negation, theirs: Negation) -> bool:
    """Whether what each denies is asserted in another clause of the other text."""
    for side, own, other in ((pairing.a, ours, theirs), (pairing.b, theirs, ours)):
        at = pairing.counterpart(side, own.scope[0]) if own.scope else None
        clauses = pairing.other(side).clauses
        if at is None or clauses[at] == clauses[other.at]:
            return False
    return True


def _unmatched_negations(pairing: Pairing) -> list[tuple[Side, Negation]]:
    ours, theirs = _negations(pairing.a), _negations(pairing.b)
    for is_sure in (True, False):
        for own, other in [(own, other) for own in ours for other in theirs]:
            if own not in ours or other not in theirs:
                continue
            if _reaches_further(pairing, pairing.a, own, other) or _reaches_further(
                pairing, pairing.b, other, own
            ):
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
        if is_taken or _is_bare_negation(a, i) or _is_bare_negation(b, j):
            continue
        if is_function_word(a.words[i]) or is_function_word(b.words[j]) or a.key(i) in "上下前后":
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
    lost = [index for index in negation.scope if pairing.row(side, index).max() < 1]
    for index, word in enumerate(other.words):
        if index in other.settled or pairing.row(other, index).max() == 1:
            continue
        is_affixed = has_negative_affix(word.key, word.stem) and index not in other.names
        if word.stem in vocabulary.DENIALS or (lost and is_affixed):
            other.settled.add(index)
            side.settled.update(lost[:1])
            return True
    return False


def find_polarity(pairing: Pairing, opposites: list[tuple[int, int]]) -> list[Finding]:
    findings = []
    opposites = list(opposites)
    pairing.a.settled.update(i for i, _ in opposites)
    pairing.b.settled.update(j for _, j in opposites)
    for side, negation in _unmatched_negations(pairing):
        at = 0 if side is pairing.a else 1
        if denied := [pair for pair in opposites if pair[at] in negation.scope]:
            opposites.remove(denied[0])
        elif not _said_otherwise(pairing, side, negation):
            findings.append(pairing.finding("negation", side, _written(side, negation)))
    return findings + [Finding("antonym", covering([i]), covering([j])) for i, j in opposites]
