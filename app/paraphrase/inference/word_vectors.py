"""A vector and a rarity for every word."""

import gzip
import hashlib
import json
import math
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from tokenizers import Tokenizer

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.full_vocabulary import FullVocabulary
from paraphrase.options import Language
from paraphrase.text.languages import BUILT_IN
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
_FITTED_PIECES = 12_000  # more fit no better
_RIDGE = 0.01
# A word's surprisal under the full tokenizer, and the mean rarity of such words in English and Russian.
_SURPRISALS, _RARITIES = (7, 9.5, 12.5, 17, 30, 45), (0.1, 0.33, 0.52, 0.61, 0.76, 0.8)


class WordVectors:
    def __init__(
        self, bundle: Bundle, tokenizer: Tokenizer | None, vocabulary: FullVocabulary | None = None
    ) -> None:
        self._table = np.load(bundle.path(TABLE_FILE))
        self._rarity: dict[str, int] = _read_json(bundle, RARITY_FILE)
        self._tokenizer = None if WORDS_FILE in bundle else tokenizer
        self._unknown = tokenizer and tokenizer.token_to_id(UNKNOWN_PIECE)
        words = [] if self._tokenizer else _read_json(bundle, WORDS_FILE)
        self._rows = {word: row for row, word in enumerate(words)}
        self.vector = lru_cache(_REMEMBERED_WORDS)(self._compute)
        self._others = None
        if vocabulary and self._tokenizer:
            self._others = _OtherWords(self._table, self._tokenizer, vocabulary)

    @property
    def width(self) -> int:
        return self._table.shape[1]

    def of(self, language: Language) -> Callable[[str], np.ndarray]:
        """From a lower-cased word of that language to its vector. `vector` is that of the built-in three."""
        return self._others.vector if self._others and language not in BUILT_IN else self.vector

    def embed(self, sentence: Sentence) -> np.ndarray:
        """[words, width], each at unit length."""
        vector = self.of(sentence.language)
        return np.array([vector(word.key) for word in sentence.words])

    def weights(self, sentence: Sentence) -> np.ndarray:
        """[words]: inverse corpus frequency on a log scale, from 0 (commonest) to 1 (never seen)."""
        steps = [self._rarity.get(word.stem, RARITY_STEPS) for word in sentence.words]
        weights = np.array(steps, np.float32) / RARITY_STEPS
        if self._others and sentence.language not in BUILT_IN:
            for index, word in enumerate(sentence.words):
                if word.key[0].isalpha():
                    weights[index] = self._others.rarity(word.key)
        return weights

    def _compute(self, key: str) -> np.ndarray:
        if self._tokenizer is None:
            return self._row(self._rows[key]) if key in self._rows else _made_up(key, self.width)
        pieces = self._tokenizer.encode(key, add_special_tokens=False)
        # A long piece says more about its word than an ending does.
        parts = [
            length * (_made_up(key, self.width) if row == self._unknown else self._row(row))
            for row, piece in zip(pieces.ids, pieces.tokens, strict=True)
            if (length := len(piece.lstrip(WORD_START)))
        ]
        return _direction(sum(parts[1:], parts[0])) if parts else _made_up(key, self.width)

    def _row(self, row: int) -> np.ndarray:
        return _direction(self._table[row].astype(np.float32))


class _OtherWords:
    """Words of other languages. A piece that the bundle lacks is mapped from the encoder's word table."""

    def __init__(self, table: np.ndarray, tokenizer: Tokenizer, vocabulary: FullVocabulary) -> None:
        self._table = table
        self._tokenizer = tokenizer
        self._vocabulary = vocabulary
        self.vector = lru_cache(_REMEMBERED_WORDS)(self._compute)
        self.rarity = lru_cache(_REMEMBERED_WORDS)(self._estimate_rarity)

    def _pieces(self, key: str) -> list[tuple[int, str]]:
        pieces = self._vocabulary.table.pieces
        return [
            (row, piece) for row in pieces.encode(key) if (piece := pieces.id_to_piece(row)) != WORD_START
        ]

    def _estimate_rarity(self, key: str) -> float:
        scores = (self._vocabulary.table.pieces.get_score(row) for row, _ in self._pieces(key))
        return float(np.interp(-sum(scores) or math.inf, _SURPRISALS, _RARITIES))

    def _compute(self, key: str) -> np.ndarray:
        pieces = self._pieces(key)
        if not pieces or any(piece == UNKNOWN_PIECE for _, piece in pieces):
            return _made_up(key, self._table.shape[1])
        parts = [len(piece.lstrip(WORD_START)) * _direction(self._piece(row, piece)) for row, piece in pieces]
        return _direction(sum(parts[1:], parts[0]))

    def _piece(self, row: int, piece: str) -> np.ndarray:
        own = self._tokenizer.token_to_id(piece)
        return (self._inputs([row]) @ self._map)[0] if own is None else self._table[own].astype(np.float32)

    def _inputs(self, rows: list[int]) -> np.ndarray:
        return np.hstack([unit(self._vocabulary.embed(rows)), np.ones((len(rows), 1), np.float32)])

    @cached_property
    def _map(self) -> np.ndarray:
        """Least squares on the pieces that both have. Fitted here, since it differs from bundle to bundle."""
        pieces = self._vocabulary.table.pieces
        step = max(1, len(self._table) * 3 // 4 // _FITTED_PIECES)
        named = ((own, self._tokenizer.id_to_token(own) or "") for own in range(0, len(self._table), step))
        shared = {own: row for own, piece in named if len(piece) > 1 and (row := pieces.piece_to_id(piece))}
        inputs = self._inputs(list(shared.values()))
        targets = unit(self._table[list(shared)].astype(np.float32))
        squares = inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1])
        return np.linalg.solve(squares, inputs.T @ targets).astype(np.float32)


def _made_up(key: str, width: int) -> np.ndarray:
    """A fixed random direction, so that an unknown word matches itself and nothing else."""
    noise = np.frombuffer(hashlib.shake_128(key.encode()).digest(width), np.uint8)
    return _direction(noise.astype(np.float32) - 127.5)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _direction(vector: np.ndarray) -> np.ndarray:
    """`unit` for one vector, in a third of the time."""
    return vector / max(math.sqrt(vector.dot(vector)), 1e-9)


def _read_json(bundle: Bundle, name: str) -> dict:
    return json.loads(gzip.decompress(bundle.path(name).read_bytes()))
