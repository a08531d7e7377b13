"""The phrases of two sentences that say the same thing."""

from typing import NamedTuple

import numpy as np

from paraphrase.compare.differences import is_reversed, run_checks
from paraphrase.compare.differences.figures import words_of
from paraphrase.compare.differences.sides import ALIKE, Pairing, Side, covering
from paraphrase.inference.encodings import Phrases
from paraphrase.results import DifferenceKind, Match
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.literals import compare_literals, read_literals
from paraphrase.text.reading import Passage

_MAX_MATCHES = 8
_MIN_SIMILARITY = 0.6
_MIN_COVERAGE = 0.8  # of a phrase's content words, by words of the other phrase


class _Pair(NamedTuple):
    a: range
    b: range
    similarity: float


class _Nodes:
    """The words and phrases of one tree that hold some content and no difference."""

    def __init__(self, side: Side, differences: list[tuple[DifferenceKind, range | None]]) -> None:
        self.side = side
        self.figures = [
            words_of(side, each) for each in read_literals(side.sentence) if each.kind != "quoted"
        ]
        self._conflicts = {index for kind, words in differences if kind != "order" for index in words or ()}
        self._swaps = [words for kind, words in differences if kind == "order" and words]
        readable = {index for index, word in enumerate(side.words) if word.kind != "punctuation"}
        content = {*side.content, *(index for figure in self.figures for index in figure)} or readable
        phrases = {
            node: self._with_whole_figures(covering(readable.intersection(range(*span))))
            for node, span in enumerate(side.phrases.tree.spans())
            if not content.isdisjoint(range(*span)) and not readable.isdisjoint(range(*span))
        }
        kept = [node for node, words in phrases.items() if self.is_clear(words)]
        self.words = [phrases[node] for node in kept]
        self.vectors = np.vstack([side.phrases.words, side.phrases.phrases])[kept]
        self.content = np.zeros((len(kept), len(side.words)), np.float32)
        for row, words in zip(self.content, self.words, strict=True):
            row[list(content.intersection(words))] = 1

    def _with_whole_figures(self, words: range) -> range:
        touched = [figure for figure in self.figures if _overlap(figure, words)]
        return covering(index for part in (words, *touched) for index in part)

    def is_clear(self, words: range) -> bool:
        holds_swap = any(swap[0] in words and swap[-1] in words for swap in self._swaps)
        return self._conflicts.isdisjoint(words) and not holds_swap


def _overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


def _coverage(own: _Nodes, other: _Nodes, alike: np.ndarray) -> np.ndarray:
    """[own nodes, other nodes]: the share of one's content words that the other has a word for."""
    return own.content @ (alike @ other.content.T > 0) / np.maximum(own.content.sum(axis=1, keepdims=True), 1)


def _best_pairs(pairing: Pairing, ours: _Nodes, theirs: _Nodes) -> list[_Pair]:
    """Phrase vectors say what is close; the words under them confirm it."""
    alike = (pairing.similarity >= ALIKE).astype(np.float32)
    literals = compare_literals(pairing.a.sentence, pairing.b.sentence)
    for figure, same in literals.equal + literals.agreeing:
        alike[np.ix_(words_of(pairing.a, figure), words_of(pairing.b, same))] = 1
    coverage = np.minimum(_coverage(ours, theirs, alike), _coverage(theirs, ours, alike.T).T)
    similarity = np.minimum(ours.vectors @ theirs.vectors.T, 1)
    sizes = ours.content.sum(axis=1)[:, None] + theirs.content.sum(axis=1)
    scores = sizes * coverage + similarity
    candidates = np.argwhere((coverage >= _MIN_COVERAGE) & (similarity >= _MIN_SIMILARITY))
    pairs = []
    taken_a: set[int] = set()
    taken_b: set[int] = set()
    for i, j in candidates[np.argsort(-scores[tuple(candidates.T)], kind="stable")].tolist():
        own, other = ours.words[i], theirs.words[j]
        if taken_a.isdisjoint(own) and taken_b.isdisjoint(other):
            pairs.append(_Pair(own, other, float(similarity[i, j])))
            taken_a.update(own)
            taken_b.update(other)
    return pairs


def _join(first: _Pair, second: _Pair, ours: _Nodes, theirs: _Nodes) -> _Pair | None:
    """The two trees often bracket the same run of words differently, which leaves it in pieces."""
    if second.b.start < first.b.stop:
        return None
    gap_a = [ours.side.key(index) for index in range(first.a.stop, second.a.start)]
    gap_b = [theirs.side.key(index) for index in range(first.b.stop, second.b.start)]
    own, other = range(first.a.start, second.a.stop), range(first.b.start, second.b.stop)
    if gap_a != gap_b or not ours.is_clear(own) or not theirs.is_clear(other):
        return None
    weights = len(first.a), len(second.a)
    return _Pair(own, other, float(np.average([first.similarity, second.similarity], weights=weights)))


def _choose(pairing: Pairing) -> list[Match]:
    findings = run_checks(pairing)
    ours = _Nodes(pairing.a, [(finding.kind, finding.a) for finding in findings])
    theirs = _Nodes(pairing.b, [(finding.kind, finding.b) for finding in findings])
    pairs = sorted(_best_pairs(pairing, ours, theirs), key=lambda pair: pair.a.start)
    runs: list[_Pair] = []
    for pair in pairs:
        joined = _join(runs[-1], pair, ours, theirs) if runs else None
        if joined and not any(runs[-1].b.stop <= other.b.start < pair.b.start for other in pairs):
            runs[-1] = joined
        else:
            runs.append(pair)
    return [
        Match(a=pairing.a.span(own), b=pairing.b.span(other), similarity=round(similarity, 3))
        for own, other, similarity in sorted(runs, key=lambda run: -len(run.a) - len(run.b))[:_MAX_MATCHES]
    ]


def find_matches(
    a: Passage, b: Passage, phrases_a: Phrases, phrases_b: Phrases, lexicon: Lexicon
) -> list[Match]:
    """The largest matching phrases, in the order of `a`. None overlaps another or holds a difference."""
    side_a, side_b = Side(a, phrases_a), Side(b, phrases_b)
    if is_reversed(a, b):
        found = _choose(Pairing(side_b, side_a, lexicon))
        matches = [Match(a=match.b, b=match.a, similarity=match.similarity) for match in found]
    else:
        matches = _choose(Pairing(side_a, side_b, lexicon))
    return sorted(matches, key=lambda match: match.a.start)
