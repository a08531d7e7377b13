"""Two sentences side by side, and which word of one stands for which word of the other."""

from bisect import insort
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz import fuzz

from paraphrase.compare.differences import names, vocabulary
from paraphrase.features import opposites
from paraphrase.inference.encodings import Phrases
from paraphrase.results import DifferenceKind, Span
from paraphrase.text import chinese
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.reading import Passage
from paraphrase.text.sentence import Word
from paraphrase.text.words import is_function_word

# Cosines of word vectors.
ALIKE = 0.6  # one word stands for the other
RELATED = 0.4  # the other text at least touches on the word
_SYNONYM = 0.85
# The rarity from which a capital that opens a sentence may be a name's.
_RARE = {"en": 0.44, "ru": 0.6}
_MISSPELT = 85

_HAN = regex.compile(r"\p{Han}")
_HAN_MODIFIER = regex.compile(r"^(?:[很太更最挺不未]|没有?+)(?=.)")  # jieba joins these on: 很大, 不难
_COMMON_ENDING = regex.compile(r"(?:[^aeius]s|es|ly|ed|ing|ено|ано|[ыо]й|ые|ому|ого|[аи]ть|йте|ьте)$")
_MARKUP = frozenset("~^|<>")


class Finding(NamedTuple):
    """A difference, as the words of each side that show it."""

    kind: DifferenceKind
    a: range | None
    b: range | None


def covering(indexes: Iterable[int]) -> range:
    indexes = list(indexes)
    return range(min(indexes), max(indexes) + 1)


class Side:
    def __init__(self, passage: Passage, phrases: Phrases) -> None:
        self.passage, self.phrases = passage, phrases
        self.sentence = passage.sentence
        self.words = passage.sentence.words
        self.stems = [_HAN_MODIFIER.sub("", word.stem) for word in self.words]
        self.clauses = list(accumulate(int(word.key in vocabulary.CLAUSE_BREAKS) for word in self.words))
        self.content = [index for index, word in enumerate(self.words) if _is_content(word)]
        for index, word in enumerate(self.words):
            if word.key == "us" and self.form(index) == "US":  # the country, not the pronoun
                self.stems[index] = "usa"
                insort(self.content, index)
        self.names = self._names()
        # Words that a check has dealt with, by a finding or by seeing that they agree with the other side.
        self.settled: set[int] = set()

    def key(self, index: int) -> str:
        return self.words[index].key if 0 <= index < len(self.words) else ""

    def form(self, index: int) -> str:
        return self.sentence.text[self.words[index].start : self.words[index].end]

    def words_in(self, start: int, end: int) -> range:
        return covering(
            index for index, word in enumerate(self.words) if word.start < end and word.end > start
        )

    def span(self, words: range) -> Span:
        return self.passage.span(self.words[words[0]].start, self.words[words[-1]].end)

    def _names(self) -> set[int]:
        lettered = [index for index in self.content if self.words[index].kind == "word"]
        if self.sentence.language == "zh":
            return {
                index
                for index in lettered
                if self.form(index)[0].isupper() or chinese.is_name(self.key(index))
            }
        capitals = {index for index in lettered if self.form(index)[0].isupper()}
        if len(capitals) == len(lettered) > 3:  # a headline
            return set()
        return {
            index
            for index in capitals
            if self.key(index - 1) not in ("", ".", "?", "!", ":")
            or index + 1 in capitals
            or (
                self.phrases.weights[index] >= _RARE.get(self.sentence.language, 1.0)
                and not _COMMON_ENDING.search(self.key(index))
            )
        }


def _is_content(word: Word) -> bool:
    if word.kind == "symbol":
        return word.key not in _MARKUP
    return word.kind == "word" and not is_function_word(word) and word.stem not in vocabulary.FILLERS


def _is_linkable(word: Word) -> bool:
    if word.kind in ("punctuation", "negation"):
        return False
    return word.key in vocabulary.PERSONS or not is_function_word(word)


def _spelling_similarity(stem: str, other: str) -> float:
    """For what vectors miss: a typo, a derived word, a Chinese word inside another."""
    if _HAN.match(stem):
        return ALIKE if stem in other or other in stem else RELATED * (not set(stem).isdisjoint(other))
    if len(stem) < 5 or stem[0] != other[0] or not stem.isalpha():
        return 0
    return ALIKE if fuzz.ratio(stem, other) >= _MISSPELT else RELATED * (stem[:5] == other[:5])


class Pairing:
    """`similarity[i, j]` is 1 for one word in two forms, and 0 for opposites or different names."""

    def __init__(self, a: Side, b: Side, lexicon: Lexicon) -> None:
        self.a, self.b, self.lexicon = a, b, lexicon
        self.languages = {a.sentence.language, b.sentence.language}
        self.is_translation = len(self.languages) > 1
        self.similarity = np.minimum(a.phrases.words @ b.phrases.words.T, 0.99)
        self.rivals: set[tuple[int, int]] = set()  # names that are surely different
        self.opposites: list[tuple[int, int]] = []
        for i, word in enumerate(a.words):
            if word.kind != "punctuation":
                self._correct(i, word)
        self.links = self._link()
        self.back = {j: i for i, j in self.links.items()}

    def _correct(self, i: int, word: Word) -> None:
        """Vectors put "rose" near "fell" and Paris near London, so what is known overrules them."""
        stem, row = self.a.stems[i], self.similarity[i]
        synonyms, antonyms = self.lexicon.synonyms(stem), self.lexicon.antonyms(stem)
        for j, (other, other_stem) in enumerate(zip(self.b.words, self.b.stems, strict=True)):
            if stem == other_stem or vocabulary.same_person(word.key, other.key):
                row[j] = 1
            elif word.kind == "symbol" or other.kind in ("symbol", "punctuation"):
                row[j] = 0
            elif other_stem in antonyms or opposites.are_opposites(stem, other_stem):
                row[j] = 0
                self.opposites.append((i, j))
            elif (is_same := self._same_name(i, j, synonyms)) is not None:
                row[j] = _SYNONYM * is_same
                if not is_same:
                    self.rivals.add((i, j))
            elif other_stem in synonyms or opposites.are_same_end(stem, other_stem):
                row[j] = max(row[j], _SYNONYM)
            elif word.key in vocabulary.PERSONS and other.key in vocabulary.PERSONS:
                row[j] = 0
            elif row[j] < ALIKE:
                row[j] = max(row[j], _spelling_similarity(stem, other_stem))

    def _same_name(self, i: int, j: int, synonyms: Collection[str]) -> bool | None:
        ours, theirs = self.a.stems[i], self.b.stems[j]
        if (is_same := names.same_place(ours, theirs)) is not None:
            return is_same
        if i not in self.a.names or j not in self.b.names or theirs in synonyms:
            return None
        if i == j == 0 and synonyms and self.lexicon.synonyms(theirs) and self.similarity[i, j] >= RELATED:
            return None  # two ordinary words, each with the capital that opens a sentence
        cosine = self.similarity[i, j]
        if 0 in (i, j) and (self.is_translation or cosine >= ALIKE) and "zh" not in self.languages:
            return None  # a capital that opens a sentence is weak evidence
        return names.same_name(ours, theirs, cosine)

    def _link(self) -> dict[int, int]:
        """One to one, likest first. Between equals, like neighbours decide, then like positions."""
        rows, columns = (
            [index for index, word in enumerate(side.words) if _is_linkable(word)]
            for side in (self.a, self.b)
        )
        scores = self.similarity[np.ix_(rows, columns)]
        same = np.pad(self.similarity == 1, 1)
        neighbours = same[:-2, :-2].astype(int) + same[2:, 2:]
        candidates = [(rows[row], columns[column]) for row, column in np.argwhere(scores >= ALIKE)]
        candidates.sort(key=lambda at: (-self.similarity[at], -neighbours[at], self.distance(*at)))
        links: dict[int, int] = {}
        for i, j in candidates:
            if i not in links and j not in links.values():
                links[i] = j
        return dict(sorted(links.items()))

    def distance(self, i: int, j: int) -> float:
        return abs(i / len(self.a.words) - j / len(self.b.words))

    def other(self, side: Side) -> Side:
        return self.b if side is self.a else self.a

    def row(self, side: Side, index: int) -> np.ndarray:
        """A word's similarity to each word of the other side."""
        return self.similarity[index] if side is self.a else self.similarity[:, index]

    def counterpart(self, side: Side, index: int) -> int | None:
        return (self.links if side is self.a else self.back).get(index)

    def finding(self, kind: DifferenceKind, side: Side, own: range, other: range | None = None) -> Finding:
        side.settled.update(own)
        self.other(side).settled.update(other or ())
        return Finding(kind, own, other) if side is self.a else Finding(kind, other, own)

    def pair_up(self, kind: DifferenceKind, ours: list[range], theirs: list[range]) -> list[Finding]:
        """Set runs of a against the runs of b nearest their place, and take those from the lists."""
        findings = []
        pairs = [(own, other) for own in ours for other in theirs]
        for own, other in sorted(
            pairs, key=lambda pair: (-self.shared_edges(*pair), self.distance(pair[0][0], pair[1][0]))
        ):
            if own in ours and other in theirs:
                ours.remove(own)
                theirs.remove(other)
                findings.append(self.finding(kind, self.a, own, other))
        return findings

    def shared_edges(self, own: range, other: range) -> int:
        """On how many sides, of two, a run of a and a run of b have like neighbours."""
        count = 0
        for i, j in ((own.start - 1, other.start - 1), (own.stop, other.stop)):
            if self.a.key(i) and self.b.key(j):
                count += bool(self.similarity[i, j] >= ALIKE)
            else:
                count += self.a.key(i) == self.b.key(j)
        return count
