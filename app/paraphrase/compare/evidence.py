"""The phrases of two sentences that say the same thing."""

from typing import NamedTuple

import numpy as np

from paraphrase.compare.differences import is_reversed, run_checks
from paraphrase.compare.differences.sides import ALIKE, Pairing, Side
from paraphrase.inference.encodings import Phrases
from paraphrase.results import Match
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.reading import Passage

_MAX_MATCHES = 8
_MIN_SIMILARITY = 0.6
_MIN_COVERAGE = 0.75  # of a phrase's content words, by words of the other phrase


class _Nodes(NamedTuple):
    """The words and phrases of one tree that may be matched."""

    words: list[range]
    vectors: np.ndarray  # [nodes, width]
    content: np.ndarray  # [nodes, words], 1 at each content word under the node


def _trim(side: Side, start: int, end: int) -> range:
    kept = [index for index in range(start, end) if side.words[index].kind != "punctuation"]
    return range(kept[0], kept[-1] + 1)


def _nodes(side: Side, conflicts: set[int], parted: list[range]) -> _Nodes:
    content = {*side.content, *(index for index, word in enumerate(side.words) if word.kind == "number")}
    spans = side.phrases.tree.spans()
    kept = [
        node
        for node, (start, end) in enumerate(spans)
        if not content.isdisjoint(range(start, end))
        and conflicts.isdisjoint(range(start, end))
        and not any(start <= swap.start < end - 1 and swap.stop <= end for swap in parted)
    ]
    words = [_trim(side, *spans[node]) for node in kept]
    under = np.zeros((len(kept), len(side.words)), np.float32)
    for row, phrase in zip(under, words, strict=True):
        row[list(content.intersection(phrase))] = 1
    return _Nodes(words, np.vstack([side.phrases.words, side.phrases.phrases])[kept], under)


def _coverage(own: _Nodes, other: _Nodes, alike: np.ndarray) -> np.ndarray:
    """[own nodes, other nodes]: the share of one's content words that the other has a word for."""
    return own.content @ (alike @ other.content.T > 0) / own.content.sum(axis=1, keepdims=True)


def _overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


def _choose(pairing: Pairing) -> list[Match]:
    findings = run_checks(pairing)
    ours, theirs = (
        _nodes(
            side,
            {index for kind, words in found if kind != "order" for index in words},
            [words for kind, words in found if kind == "order"],
        )
        for side, found in (
            (pairing.a, [(finding.kind, finding.a) for finding in findings if finding.a]),
            (pairing.b, [(finding.kind, finding.b) for finding in findings if finding.b]),
        )
    )
    alike = (pairing.similarity >= ALIKE).astype(np.float32)
    coverage = np.minimum(_coverage(ours, theirs, alike), _coverage(theirs, ours, alike.T).T)
    similarity = np.minimum(ours.vectors @ theirs.vectors.T, 1)
    sizes = ours.content.sum(axis=1)[:, None] + theirs.content.sum(axis=1)
    scores = sizes * coverage + similarity
    candidates = np.argwhere((coverage >= _MIN_COVERAGE) & (similarity >= _MIN_SIMILARITY))
    chosen: list[tuple[range, range, float]] = []
    for i, j in candidates[np.argsort(-scores[tuple(candidates.T)], kind="stable")]:
        own, other = ours.words[i], theirs.words[j]
        if not any(_overlap(own, taken[0]) or _overlap(other, taken[1]) for taken in chosen):
            chosen.append((own, other, float(similarity[i, j])))
            if len(chosen) == _MAX_MATCHES:
                break
    return [
        Match(a=pairing.a.span(own), b=pairing.b.span(other), similarity=round(value, 3))
        for own, other, value in chosen
    ]


def find_matches(
    a: Passage, b: Passage, phrases_a: Phrases, phrases_b: Phrases, lexicon: Lexicon
) -> list[Match]:
    """The largest matching phrases, in the order of `a`. None overlaps another or holds a difference."""
    sides = Side(a, phrases_a), Side(b, phrases_b)
    if is_reversed(a, b):
        found = _choose(Pairing(sides[1], sides[0], lexicon))
        matches = [Match(a=match.b, b=match.a, similarity=match.similarity) for match in found]
    else:
        matches = _choose(Pairing(*sides, lexicon))
    return sorted(matches, key=lambda match: match.a.start)
