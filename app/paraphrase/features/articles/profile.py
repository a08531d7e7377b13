"""An article as terms and vectors. Making one runs no network."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paraphrase import cancelling
from paraphrase.features.articles.sounds import sound_of
from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.options import Language
from paraphrase.text.reading import Article
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

_SKETCH_WIDTH = 512
_LEAST_WEIGHT = 0.02
_SMALL_NUMBER = 10
_SMALL_NUMBER_WEIGHT, _NUMBER_WEIGHT = 0.4, 0.7


class Vocabulary(NamedTuple):
    """The fields of a profile that have a row for each term."""

    codes: np.ndarray
    sounds: np.ndarray
    weights: np.ndarray
    vectors: np.ndarray


@dataclass(frozen=True)
class Profile:
    """A term is a stem, or a number by its value. Shapes are for v terms and n sentences."""

    language: Language
    sentences: list[Sentence]
    codes: np.ndarray  # [v] a term has the same code in every article
    sounds: np.ndarray  # [v] the code of a name's consonants, or the term's own
    weights: np.ndarray  # [v] rarity
    vectors: np.ndarray  # [v, d] unit; zero for a number, which matches by value or not at all
    terms: list[np.ndarray]  # each sentence's terms in order, as indexes into the above
    masses: np.ndarray  # [n] how much a sentence says: the sum of its weights
    sketches: np.ndarray  # [n, 512] unit; the dot product of two estimates their TF-IDF cosine
    meanings: np.ndarray  # [n, d] unit weighted sums of word vectors
    contrasts: np.ndarray  # [n, d] the same, less the topic and language that all the sentences share

    def __len__(self) -> int:
        return len(self.sentences)

    def values(self, start: int = 0, end: int | None = None) -> set[float]:
        """The numbers of a run of sentences; by default, of all."""
        return {number.value for sentence in self.sentences[start:end] for number in sentence.numbers}

    @property
    def rank(self) -> tuple[int, list[tuple[str, str]]]:
        """Sorts two articles into one order, the shorter first, whichever way round they came."""
        return sum(map(len, self.terms)), [(each.text, each.language) for each in self.sentences]


def make_profile(article: Article, word_vectors: WordVectors) -> Profile:
    sentences = [passage.sentence for passage in article.passages]
    indexes: dict[str, int] = {}
    sounds, weights, vectors, terms = [], [], [], []
    for sentence in sentences:
        cancelling.check()
        with stage("articles"):
            embedded, rarities = word_vectors.embed(sentence), word_vectors.weights(sentence)
        own = []
        for term, position, value in _terms_of(sentence):
            if term not in indexes:
                indexes[term] = len(indexes)
                word = sentence.words[position]
                is_name = value is None and sentence.text[word.start].isupper()
                sound = sound_of(word.stem) if is_name else None
                sounds.append(_code(f"~{sound}" if sound else term))
                weights.append(rarities[position] if value is None else _number_weight(value))
                vectors.append(embedded[position] * (value is None))
            own.append(indexes[term])
        terms.append(np.array(own))

    vocabulary = Vocabulary(
        codes=np.array([_code(term) for term in indexes], dtype=np.int64),
        sounds=np.array(sounds, dtype=np.int64),
        weights=np.maximum(np.array(weights, dtype=np.float32), _LEAST_WEIGHT),
        vectors=np.array(vectors, dtype=np.float32),
    )
    return profile_of(article.language, sentences, terms, vocabulary)


def profile_of(
    language: Language, sentences: list[Sentence], terms: list[np.ndarray], vocabulary: Vocabulary
) -> Profile:
    codes, _, weights, vectors = vocabulary
    meanings = unit(np.array([weights[own] @ vectors[own] for own in terms]))
    # The mean of a few sentences is mostly those sentences, so less of it is taken away.
    shared = meanings.sum(axis=0) / (len(sentences) + 4)
    return Profile(
        language,
        sentences,
        *vocabulary,
        terms=terms,
        masses=np.array([weights[own].sum() for own in terms]),
        sketches=_sketches(terms, codes, weights),
        meanings=meanings,
        contrasts=unit(meanings - shared),
    )


def _terms_of(sentence: Sentence) -> Iterator[tuple[str, int, float | None]]:
    """Each term with its first word's position and, for a number, its value."""
    only_marks = all(word.kind == "punctuation" for word in sentence.words)
    numbers = iter(sentence.numbers)
    number, read_to = next(numbers, None), 0
    for position, word in enumerate(sentence.words):
        if number and word.end > number.start:
            yield f"#{number.value:.12g}", position, number.value
            read_to, number = number.end, next(numbers, None)
        elif word.end > read_to and (word.kind != "punctuation" or only_marks):
            yield word.stem, position, None


def _code(term: str) -> int:
    return zlib.crc32(term.encode())


def _number_weight(value: float) -> float:
    return _SMALL_NUMBER_WEIGHT if abs(value) <= _SMALL_NUMBER else _NUMBER_WEIGHT


def _sketches(terms: list[np.ndarray], codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Signed feature hashing, twice over so that one collision costs half as much."""
    rows = np.repeat(np.arange(len(terms)), [len(own) for own in terms])
    flat = np.concatenate(terms)
    sketches = np.zeros((len(terms), _SKETCH_WIDTH), dtype=np.float32)
    for bits in (codes[flat], codes[flat] >> 16):
        np.add.at(sketches, (rows, (bits >> 1) % _SKETCH_WIDTH), np.where(bits & 1, 1, -1) * weights[flat])
    return unit(sketches)
