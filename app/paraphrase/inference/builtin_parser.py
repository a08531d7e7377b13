"""The small parser that ships in the bundle."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from paraphrase.inference.batching import run_each
from paraphrase.inference.runtime import Feeds, Graph, Runtime
from paraphrase.inference.word_vectors import WordVectors
from paraphrase.options import Language
from paraphrase.syntax.tree import Tree
from paraphrase.text.sentence import Sentence


class BuiltinParser:
    name = "builtin"

    def __init__(self, graph: Graph, runtime: Runtime, word_vectors: WordVectors) -> None:
        self._graph = graph
        self._runtime = runtime
        self._word_vectors = word_vectors

    def check_language(self, language: Language) -> None:
        """One network parses every language."""

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        lengths = [len(sentence.words) for sentence in sentences]
        examples = [parser_inputs(sentence, self._word_vectors) for sentence in sentences]
        outputs = run_each(self._graph, self._runtime, examples, lengths)
        return [decode(scores, length) for (scores,), length in zip(outputs, lengths, strict=True)]


def parser_inputs(sentence: Sentence, word_vectors: WordVectors) -> Feeds:
    spellings = [
        _spelling(word.key, f"{sentence.language} {word.kind} {sentence.text[word.start].isupper()}")
        for word in sentence.words
    ]
    return {
        "vectors": word_vectors.embed(sentence),
        "spellings": np.array(spellings, np.int64),
        "length": np.array(len(spellings), np.int64),
    }


def decode(scores: np.ndarray, n_words: int) -> Tree:
    """Split each phrase, from the top, at the gap that its two edges favour most: `scores[edge, gap]`."""
    rows = scores.tolist()

    def best_gap(start: int, end: int) -> int:
        left, right = rows[start], rows[end]
        totals = [left[gap] + right[gap] for gap in range(start + 1, end)]
        return start + 1 + totals.index(max(totals))

    return Tree.from_splits(n_words, best_gap)


@lru_cache(10_000)
def _spelling(key: str, shape: str) -> tuple[int, ...]:
    """Hashes of the word, its ends and its shape: the word vectors know meaning but little grammar."""
    parts = (key, key[:1], key[-1:], key[-2:], key[-3:], shape)
    return tuple(zlib.crc32(part.encode(), seed) for seed, part in enumerate(parts))
