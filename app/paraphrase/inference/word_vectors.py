"""A vector and a rarity for every word."""

import gzip
import hashlib
import json
import math
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from paraphrase.inference.bundle import Bundle
from paraphrase.text.sentence import Sentence

TABLE_FILE = "vectors.npy"
# Present when the table's rows are whole words (word2vec) and not the tokenizer's pieces.
WORDS_FILE = "words.json.gz"
RARITY_FILE = "rarity.json.gz"
TOKENIZER_FILE = "tokenizer.json"
UNKNOWN_PIECE = "<unk>"
WORD_START = "▁"
RARITY_STEPS = 100
_REMEMBERED_WORDS = 20_000


class WordVectors:
    def __init__(self, bundle: Bundle, tokenizer: Tokenizer | None) -> None:
        self._table = np.load(bundle.path(TABLE_FILE))
        self._rarity: dict[str, int] = _read_json(bundle, RARITY_FILE)
        self._tokenizer = None if WORDS_FILE in bundle else tokenizer
        self._unknown = tokenizer and tokenizer.token_to_id(UNKNOWN_PIECE)
        words = [] if self._tokenizer else _read_json(bundle, WORDS_FILE)
        self._rows = {word: row for row, word in enumerate(words)}
        self.vector = lru_cache(_REMEMBERED_WORDS)(self._compute)

    @property
    def width(self) -> int:
        return self._table.shape[1]

    def embed(self, sentence: Sentence) -> np.ndarray:
        """[words, width], each at unit length."""
        return np.array([self.vector(word.key) for word in sentence.words])

    def weights(self, sentence: Sentence) -> np.ndarray:
        """[words]: inverse corpus frequency on a log scale, from 0 (commonest) to 1 (never seen)."""
        steps = [self._rarity.get(word.stem, RARITY_STEPS) for word in sentence.words]
        return np.array(steps, np.float32) / RARITY_STEPS

    def _compute(self, key: str) -> np.ndarray:
        if self._tokenizer is None:
            return self._row(self._rows[key]) if key in self._rows else self._made_up(key)
        pieces = self._tokenizer.encode(key, add_special_tokens=False)
        # A long piece says more about its word than an ending does.
        parts = [
            length * (self._made_up(key) if row == self._unknown else self._row(row))
            for row, piece in zip(pieces.ids, pieces.tokens, strict=True)
            if (length := len(piece.lstrip(WORD_START)))
        ]
        return _direction(sum(parts[1:], parts[0])) if parts else self._made_up(key)

    def _row(self, row: int) -> np.ndarray:
        return _direction(self._table[row].astype(np.float32))

    def _made_up(self, key: str) -> np.ndarray:
        """A fixed random direction, so that an unknown word matches itself and nothing else."""
        noise = np.frombuffer(hashlib.shake_128(key.encode()).digest(self.width), np.uint8)
        return _direction(noise.astype(np.float32) - 127.5)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _direction(vector: np.ndarray) -> np.ndarray:
    """`unit` for one vector, in a third of the time."""
    return vector / max(math.sqrt(vector.dot(vector)), 1e-9)


def _read_json(bundle: Bundle, name: str) -> dict:
    return json.loads(gzip.decompress(bundle.path(name).read_bytes()))
