"""The frozen multilingual encoder behind `hybrid`: a state for each word in its sentence."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from paraphrase.inference.batching import run_each
from paraphrase.inference.runtime import Feeds, Graph, Runtime
from paraphrase.text.sentence import Sentence

# Two graphs over one file of 8-bit weights.
INTEGER_GRAPH = "encoder_int8"
FLOAT_GRAPH = "encoder_float"
WEIGHTS_FILE = "encoder.weights"


@dataclass(frozen=True)
class States:
    """Rounded as the cache stores them, so that a cached sentence and a fresh one score alike."""

    words: np.ndarray  # int8 [words, layers, width]; only the direction counts
    pooled: np.ndarray  # float16 [encoder width], at unit length

    @property
    def embedding(self) -> np.ndarray:
        """The vector that sentence-transformers gives the sentence."""
        return self.pooled.astype(np.float32)


class ContextEncoder:
    def __init__(self, graph: Graph, runtime: Runtime, tokenizer: Tokenizer, threads: int) -> None:
        self._graph = graph
        self._runtime = runtime
        self._tokenizer = tokenizer
        self._helpers = (
            ThreadPoolExecutor(threads, "encoder") if threads > 1 and not runtime.batched else None
        )

    def encode(self, sentences: Sequence[Sentence]) -> list[States]:
        return self.start(sentences)()

    def start(self, sentences: Sequence[Sentence]) -> Callable[[], list[States]]:
        """Returns the call that gives the states. Helper threads, if there are any, work until then."""
        examples = [encoder_inputs(sentence, self._tokenizer) for sentence in sentences]
        jobs = [self._helpers.submit(self._run, [each]) for each in examples] if self._helpers else []

        def finish() -> list[States]:
            outputs = [job.result()[0] for job in jobs] or self._run(examples)
            return [
                States(to_int8(words[: len(sentence.words)]), pooled.astype(np.float16))
                for sentence, (words, pooled) in zip(sentences, outputs, strict=True)
            ]

        return finish

    def _run(self, examples: Sequence[Feeds]) -> list[list[np.ndarray]]:
        return run_each(self._graph, self._runtime, examples, [len(each["ids"]) for each in examples])

    def close(self) -> None:
        if self._helpers:
            self._helpers.shutdown()


def encoder_inputs(sentence: Sentence, tokenizer: Tokenizer) -> Feeds:
    """`pooling` [words, pieces] averages the pieces of each word by the characters that they share."""
    pieces = tokenizer.encode(sentence.text)
    piece_spans = np.array(pieces.offsets)
    word_spans = np.array([(word.start, word.end) for word in sentence.words])
    shared = np.minimum(word_spans[:, 1:], piece_spans[:, 1]) - np.maximum(
        word_spans[:, :1], piece_spans[:, 0]
    )
    shared = np.maximum(shared, 0).astype(np.float32)
    return {
        "ids": np.array(pieces.ids, np.int64),
        "mask": np.ones(len(pieces), np.int32),
        "pooling": shared / np.maximum(shared.sum(1, keepdims=True), 1),
    }


def to_int8(vectors: np.ndarray) -> np.ndarray:
    """Keep each vector's direction and drop its length."""
    largest = np.maximum(np.abs(vectors).max(-1, keepdims=True), 1e-9)
    return np.rint(vectors * (127 / largest)).astype(np.int8)
