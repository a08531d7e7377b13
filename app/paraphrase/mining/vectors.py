"""One vector a text, by which its likely paraphrases are looked up."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from paraphrase.inference.context_encoder import to_int8
from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.text.sentence import Sentence

# A vector is a sketch of the text's terms, this wide, and then its meaning.
SKETCH_WIDTH = 256
_LEAST_WEIGHT = 0.02
_NUMBER_WEIGHT = 0.6


@dataclass(frozen=True)
class Vectors:
    """Those of several texts, each at unit length."""

    languages: np.ndarray  # [texts]: the two letters of each code, as one number
    sketches: np.ndarray  # [texts, SKETCH_WIDTH]
    meanings: np.ndarray  # [texts, width]

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        rows = np.frombuffer(b"".join(packed), np.int8).reshape(len(packed), -1)
        sketches, meanings = (
            unit(part.astype(np.float32)) for part in np.hsplit(rows[:, 2:], [SKETCH_WIDTH])
        )
        return cls(rows[:, :2].copy().view("<u2")[:, 0], sketches, meanings)

    def nearness(self, others: "Vectors") -> np.ndarray:
        """[these, others]"""
        is_one_language = self.languages[:, None] == others.languages
        return nearness(self.sketches @ others.sketches.T, self.meanings @ others.meanings.T, is_one_language)


def pack(language: str, sketch: np.ndarray, meaning: np.ndarray) -> bytes:
    return language.encode() + to_int8(sketch).tobytes() + to_int8(meaning).tobytes()


def nearness(sketch: np.ndarray, meaning: np.ndarray, is_one_language: np.ndarray) -> np.ndarray:
    """From the two cosines. Across languages only numbers and a few names are spelled alike."""
    return np.where(is_one_language, 0.5 * sketch + 0.5 * meaning, 0.15 * sketch + 0.75 * meaning)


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
