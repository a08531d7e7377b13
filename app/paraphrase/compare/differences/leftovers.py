"""Names and other words that the other text has nothing for."""

from collections.abc import Iterable

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import ALIKE, RELATED, Finding, Pairing, Side, covering

_MAX_FILLING = 2  # small words that may lie inside one run


def _runs(pairing: Pairing, side: Side, indexes: Iterable[int], max_filling: int) -> list[range]:
    runs: list[range] = []
    for index in indexes:
        gap = range(runs[-1].stop, index) if runs else range(0)
        is_joined = (
            runs
            and len(gap) <= max_filling
            and side.clauses[runs[-1].start] == side.clauses[index]
            and not any(
                at in side.settled or (at in side.content and pairing.row(side, at).max() == 1) for at in gap
            )
        )
        if is_joined:
            runs[-1] = range(runs[-1].start, index + 1)
        else:
            runs.append(covering([index]))
    return runs


def _unmatched(pairing: Pairing, side: Side, least: float) -> list[int]:
    other = pairing.other(side)
    meaningful = [index for index, word in enumerate(other.words) if word.kind != "punctuation"]
    return [
        index
        for index in side.content
        if index not in side.settled and pairing.row(side, index)[meaningful].max(initial=0) < least
    ]


def _settle_acronyms(pairing: Pairing, side: Side) -> None:
    """ "UN" stands for "United Nations"."""
    other = pairing.other(side)
    initials = "".join(other.key(index)[0] for index in other.content)
    for index in side.content:
        letters = side.form(index).replace(".", "")
        if len(letters) > 1 and letters.isupper() and (at := initials.find(letters.lower())) >= 0:
            side.settled.add(index)
            other.settled.update(other.content[at : at + len(letters)])


def find_names(pairing: Pairing) -> list[Finding]:
    """A name where the other text has another."""
    runs = []
    for side in (pairing.a, pairing.b):
        _settle_acronyms(pairing, side)
    for side in (pairing.a, pairing.b):
        least = RELATED if pairing.is_translation else ALIKE
        runs.append(_runs(pairing, side, [i for i in _unmatched(pairing, side, least) if i in side.names], 0))
    return pairing.pair_up("name", *runs)


def _replaced_small_words(pairing: Pairing) -> list[Finding]:
    """Another person or another question, among the same neighbours: "why" for "when"."""
    findings = []
    for classes in (vocabulary.PERSONS, vocabulary.QUESTIONS):
        ours, theirs = (
            {
                classes[word.key]: covering([index])
                for index, word in enumerate(side.words)
                if word.key in classes
            }
            for side in (pairing.a, pairing.b)
        )
        for own in (words for name, words in ours.items() if name not in theirs):
            for other in (words for name, words in theirs.items() if name not in ours):
                if pairing.shared_edges(own, other) == 2:
                    findings.append(pairing.finding("extra", pairing.a, own, other))
    return findings


def find_extras(pairing: Pairing) -> list[Finding]:
    """Words with no counterpart. Two runs in the same place make one finding."""
    ours, theirs = (
        _runs(pairing, side, _unmatched(pairing, side, RELATED), _MAX_FILLING)
        for side in (pairing.a, pairing.b)
    )
    findings = _replaced_small_words(pairing)
    for own in list(ours):
        if other := next((other for other in theirs if pairing.shared_edges(own, other)), None):
            ours.remove(own)
            theirs.remove(other)
            findings.append(pairing.finding("extra", pairing.a, own, other))
    findings += [pairing.finding("extra", pairing.a, own) for own in ours]
    return findings + [pairing.finding("extra", pairing.b, other) for other in theirs]
