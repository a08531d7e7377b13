"""One vector a text, by which its likely paraphrases are looked up."""

import math
import zlib
from collections.abc import Sequence

import numpy as np

from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.text.sentence import Sentence

# A vector is a sketch of the text's terms, this wide, and then its meaning.
SKETCH_WIDTH = 256
_LEAST_WEIGHT = 0.02
_NUMBER_WEIGHT = 0.6


def sketch_and_meaning(
    sentences: Sequence[Sentence], word_vectors: WordVectors
) -> tuple[np.ndarray, np.ndarray]:
    """Two unit vectors. Sketches estimate the TF-IDF cosine; meanings reach synonyms and translations."""
    masses: dict[str, float] = {}
    keys: dict[str, float] = {}
    for sentence in sentences:
        for word, rarity in zip(sentence.words, word_vectors.weights(sentence).tolist(), strict=True):
            weight = max(rarity, _LEAST_WEIGHT) if word.kind != "punctuation" else _LEAST_WEIGHT
            # Squares are summed, so that a repeated word counts by the root of its count.
            keys[word.key] = keys.get(word.key, 0.0) + weight**2
            if word.kind != "number":
                masses[word.stem] = masses.get(word.stem, 0.0) + weight**2
        for number in sentence.numbers:
            term = f"#{number.value:.12g}"
            masses[term] = masses.get(term, 0.0) + _NUMBER_WEIGHT**2
    meaning = np.sqrt(np.array(list(keys.values()), np.float32)) @ np.array([*map(word_vectors.vector, keys)])
    return unit(_sketch(masses)), unit(meaning)


def join(sketch: np.ndarray, meaning: np.ndarray) -> np.ndarray:
    """The dot product of two such vectors is the mean of the two cosines."""
    return np.concatenate([sketch, meaning]) * np.float32(0.5**0.5)


def for_another_language(vectors: np.ndarray) -> np.ndarray:
    """Across languages only numbers and a few names are spelled alike, so the meaning stands in for both."""
    return np.hstack([vectors[:, :SKETCH_WIDTH] * 0.4, vectors[:, SKETCH_WIDTH:] * 2])


def _sketch(masses: dict[str, float]) -> np.ndarray:
    """Signed feature hashing, twice over so that one collision costs half as much."""
    sketch = [0.0] * SKETCH_WIDTH
    for term, mass in masses.items():
        code, weight = zlib.crc32(term.encode()), math.sqrt(mass)
        for bits in (code, code >> 16):
            sketch[(bits >> 1) % SKETCH_WIDTH] += weight if bits & 1 else -weight
    return np.array(sketch, np.float32)
