"""Figures, dates and pieces of code that disagree."""

from paraphrase.compare.differences.sides import Finding, Pairing, Side
from paraphrase.results import DifferenceKind
from paraphrase.text.literals import VERBATIM_KINDS, Literal, compare_literals

_CALENDAR = ("date", "weekday", "day")


def words_of(side: Side, literal: Literal) -> range:
    return side.words_in(literal.start, literal.end)


def find_figures(pairing: Pairing) -> list[Finding]:
    a, b = pairing.a, pairing.b
    literals = compare_literals(a.sentence, b.sentence)
    for own, other in literals.equal + literals.agreeing:
        if own.kind not in ("quoted", "expression"):
            a.settled.update(words_of(a, own))
            b.settled.update(words_of(b, other))
    findings = [
        pairing.finding(_kind(own, other), a, words_of(a, own), words_of(b, other))
        for own, other in literals.conflicts + literals.rounded
        # An operator or a quoted name inside a wider conflict is no second one.
        if not any(
            each != own and each.start <= own.start and own.end <= each.end and each.kind != "quoted"
            for each, _ in literals.conflicts
        )
    ]
    for side, alone in ((a, literals.only_a), (b, literals.only_b)):
        for literal in alone:
            words = words_of(side, literal)
            # On its own, "one" is mostly an article.
            is_idle = literal.is_weak or (literal.kind == "amount" and literal.value == 1)
            if literal.kind in _CALENDAR:
                findings.append(pairing.finding("extra", side, words))
            elif not is_idle and side.settled.isdisjoint(words):
                findings.append(pairing.finding(_kind(literal), side, words))
    return findings


def _kind(*literals: Literal) -> DifferenceKind:
    return "literal" if any(each.kind in VERBATIM_KINDS for each in literals) else "number"
