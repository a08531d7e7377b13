"""From words to two vectors, with no network: a sketch of their spelling, and the sum of their meanings."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.text.sentence import Sentence

SKETCH_WIDTH = 256
_LEAST_WEIGHT = 0.02
# A slip makes a word that was never seen, and that must not outweigh the rest.
_MOST_WEIGHT = 0.75
_NUMBER_WEIGHT = 0.6
_LETTERS_SHARE = 0.7
_REMEMBERED_TERMS = 8192


def sketch_of(sentences: Sequence[Sentence], word_vectors: WordVectors, *, by_letters: bool) -> np.ndarray:
    """The cosine of two estimates their TF-IDF cosine. `by_letters`, a word is near its misspellings too."""
    masses: dict[str, float] = {}
    for sentence in sentences:
        for word, weight in zip(sentence.words, _weights(sentence, word_vectors), strict=True):
            if word.kind != "number":
                # Squares are summed, so that a repeated word counts by the root of its count.
                masses[word.stem] = masses.get(word.stem, 0.0) + weight**2
        for number in sentence.numbers:
            term = f"#{number.value:.12g}"
            masses[term] = masses.get(term, 0.0) + _NUMBER_WEIGHT**2
    rows = [_term_sketch(term, by_letters and term[:1] != "#") for term in masses]
    return np.sqrt(np.array([*masses.values()], np.float32)) @ np.reshape(rows, (-1, SKETCH_WIDTH))


def meaning_of(sentences: Sequence[Sentence], word_vectors: WordVectors) -> np.ndarray:
    """Reaches synonyms and translations."""
    masses: dict[tuple[str, str], float] = {}
    for sentence in sentences:
        for word, weight in zip(sentence.words, _weights(sentence, word_vectors), strict=True):
            key = sentence.language, word.key
            masses[key] = masses.get(key, 0.0) + weight**2
    rows = np.array([word_vectors.of(language)(key) for language, key in masses])
    return np.sqrt(np.array([*masses.values()], np.float32)) @ rows


def _weights(sentence: Sentence, word_vectors: WordVectors) -> list[float]:
    return [
        _LEAST_WEIGHT if word.kind == "punctuation" else min(max(rarity, _LEAST_WEIGHT), _MOST_WEIGHT)
        for word, rarity in zip(sentence.words, word_vectors.weights(sentence).tolist(), strict=True)
    ]


@lru_cache(_REMEMBERED_TERMS)
def _term_sketch(term: str, by_letters: bool) -> np.ndarray:
    whole = _hashed([f" {term}"])
    if not by_letters:
        return whole
    marked = f"<{term}>"
    runs = [marked[start : start + size] for size in (2, 3) for start in range(len(marked) - size + 1)]
    return unit((1 - _LETTERS_SHARE) * whole + _LETTERS_SHARE * _hashed(runs))


def _hashed(pieces: list[str]) -> np.ndarray:
    """Signed feature hashing, twice over so that one collision costs half as much."""
    sketch = np.zeros(SKETCH_WIDTH, np.float32)
    for piece in pieces:
        code = zlib.crc32(piece.encode())
        for bits in (code, code >> 16):
            sketch[(bits >> 1) % SKETCH_WIDTH] += 1 if bits & 1 else -1
    return sketch / max(float(sketch @ sketch) ** 0.5, 1)
