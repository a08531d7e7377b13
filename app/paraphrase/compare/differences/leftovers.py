"""Names and other words that the other text has nothing for."""

from collections.abc import Iterable
from itertools import product

from paraphrase.compare.differences import vocabulary
from paraphrase.compare.differences.sides import ALIKE, RELATED, Finding, Pairing, Side, covering

_MAX_FILLING = 2  # small words that may lie inside one run
_COMMON = 0.3  # below this rarity, one word more is no news
_SURPLUS = 2  # times the other text's content words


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
    """Let "UN" stand for "United Nations"."""
    other = pairing.other(side)
    initials = "".join(other.key(index)[0] for index in other.content)
    for index in side.content:
        letters = side.form(index).replace(".", "")
        if len(letters) > 1 and letters.isupper() and (at := initials.find(letters.lower())) >= 0:
            side.settled.add(index)
            other.settled.update(other.content[at : at + len(letters)])


def find_names(pairing: Pairing) -> list[Finding]:
    """A name where the other text has another."""
    a, b = pairing.a, pairing.b
    _settle_acronyms(pairing, a)
    _settle_acronyms(pairing, b)
    runs = [
        _runs(
            pairing, side, [i for i in _unmatched(pairing, side, ALIKE) if i in side.names or i in rivals], 0
        )
        for side, rivals in ((a, {i for i, _ in pairing.rivals}), (b, {j for _, j in pairing.rivals}))
    ]
    is_only_pair = len(runs[0]) == len(runs[1]) == 1
    findings = []
    for own, other in sorted(product(*runs), key=lambda pair: -pairing.shared_edges(*pair)):
        is_free = own.start not in a.settled and other.start not in b.settled
        is_placed = pairing.shared_edges(own, other) or (is_only_pair and own.start and other.start)
        if is_free and is_placed and not pairing.rivals.isdisjoint(product(own, other)):
            findings.append(pairing.finding("name", a, own, other))
    return findings


def _replaced_words(pairing: Pairing) -> list[Finding]:
    """Related words between the same neighbours, such as "nurse" for "doctor", are still a change."""
    a, b = pairing.a, pairing.b
    findings = []
    for i, j in product(_unmatched(pairing, a, ALIKE), _unmatched(pairing, b, ALIKE)):
        own, other = covering([i]), covering([j])
        if i not in a.settled and j not in b.settled and pairing.shared_edges(own, other) == 2:
            findings.append(pairing.finding("extra", a, own, other))
    return findings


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


def _unexplained(pairing: Pairing, side: Side) -> list[int]:
    """Across languages, vectors miss many true counterparts, so there only a clear surplus counts."""
    own = _unmatched(pairing, side, RELATED)
    if not pairing.is_translation:
        return own if len(own) > 1 else [index for index in own if side.phrases.weights[index] >= _COMMON]
    other = pairing.other(side)
    is_longer = len(side.content) >= _SURPLUS * len(other.content) + 1
    return [index for index in own if is_longer or side.words[index].kind == "symbol"]


def find_extras(pairing: Pairing) -> list[Finding]:
    """Words with no counterpart. Two runs in the same place make one finding."""
    findings = _replaced_small_words(pairing) + ([] if pairing.is_translation else _replaced_words(pairing))
    ours, theirs = (
        _runs(pairing, side, _unexplained(pairing, side), _MAX_FILLING) for side in (pairing.a, pairing.b)
    )
    for own in list(ours):
        if other := next((other for other in theirs if pairing.shared_edges(own, other)), None):
            ours.remove(own)
            theirs.remove(other)
            findings.append(pairing.finding("extra", pairing.a, own, other))
    findings += [pairing.finding("extra", pairing.a, own) for own in ours]
    return findings + [pairing.finding("extra", pairing.b, other) for other in theirs]
