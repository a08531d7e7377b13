"""The frozen multilingual encoder behind `hybrid`: a state for each word in its sentence."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from paraphrase.inference.batching import by_token_budget, pad
from paraphrase.inference.full_vocabulary import FullVocabulary
from paraphrase.inference.overriding import FLOAT, INT8
from paraphrase.inference.runtime import Feeds, Graph, Runtime
from paraphrase.text.languages import BUILT_IN
from paraphrase.text.sentence import Sentence

# Two graphs over one file of 8-bit weights.
INTEGER_GRAPH = "encoder_int8"
FLOAT_GRAPH = "encoder_float"
WEIGHTS_FILE = "encoder.weights"
# The graphs' word table. A sentence in another language brings its own rows, and shares the layers.
_ROWS, _SCALES = "pieces.weight", "pieces.weight.scale"
WORD_TABLE = {_ROWS: INT8, _SCALES: FLOAT}


@dataclass(frozen=True)
class States:
    """Rounded as the cache stores them, so that a cached sentence and a fresh one score alike."""

    words: np.ndarray  # int8 [words, layers, width]; only the direction counts
    pooled: np.ndarray  # float16 [encoder width], at unit length

    @property
    def embedding(self) -> np.ndarray:
        """The vector that sentence-transformers gives the sentence."""
        return self.pooled.astype(np.float32)


_Example = tuple[Feeds, FullVocabulary | None]


class ContextEncoder:
    def __init__(
        self,
        graph: Graph,
        runtime: Runtime,
        tokenizer: Tokenizer,
        threads: int,
        vocabulary: FullVocabulary | None = None,
    ) -> None:
        self._vocabulary = vocabulary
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
        examples = list(map(self._example, sentences))
        jobs = [self._helpers.submit(self._run, [each]) for each in examples] if self._helpers else []

        def finish() -> list[States]:
            outputs = [job.result()[0] for job in jobs] or self._run(examples)
            return [
                States(to_int8(words[: len(sentence.words)]), pooled.astype(np.float16))
                for sentence, (words, pooled) in zip(sentences, outputs, strict=True)
            ]

        return finish

    def _example(self, sentence: Sentence) -> _Example:
        if self._vocabulary is None or sentence.language in BUILT_IN:
            return encoder_inputs(sentence, self._tokenizer), None
        return _inputs(sentence, *self._vocabulary.split(sentence.text)), self._vocabulary

    def _run(self, examples: Sequence[_Example]) -> list[list[np.ndarray]]:
        """Each example's outputs, perhaps still padded. As in `run_each`, the CPU takes one at a time."""
        results: list[list[np.ndarray]] = [[] for _ in examples]
        for vocabulary in {vocabulary for _, vocabulary in examples}:
            indexes = [index for index, example in enumerate(examples) if example[1] is vocabulary]
            lengths = [len(examples[index][0]["ids"]) for index in indexes]
            for batch in by_token_budget(lengths) if self._runtime.batched else by_token_budget(lengths, 0):
                feeds = pad([examples[indexes[each]][0] for each in batch])
                outputs = self._graph.run(_with_rows(feeds, vocabulary) if vocabulary else feeds)
                for row, each in enumerate(batch):
                    results[indexes[each]] = [output[row] for output in outputs]
        return results

    def close(self) -> None:
        if self._helpers:
            self._helpers.shutdown()


def encoder_inputs(sentence: Sentence, tokenizer: Tokenizer) -> Feeds:
    pieces = tokenizer.encode(sentence.text)
    return _inputs(sentence, pieces.ids, pieces.offsets)


def _with_rows(feeds: Feeds, vocabulary: FullVocabulary) -> Feeds:
    """A word table of just the batch's pieces, in their order."""
    ids, table = feeds["ids"], vocabulary.table
    own = {_ROWS: table.rows[ids.ravel()], _SCALES: table.scales[ids.ravel()]}
    return {**feeds, **own, "ids": np.arange(ids.size, dtype=np.int64).reshape(ids.shape)}


def _inputs(sentence: Sentence, ids: list[int], spans: list[tuple[int, int]]) -> Feeds:
    """`pooling` [words, pieces] averages the pieces of each word by the characters that they share."""
    piece_spans = np.array(spans)
    word_spans = np.array([(word.start, word.end) for word in sentence.words])
    shared = np.minimum(word_spans[:, 1:], piece_spans[:, 1]) - np.maximum(
        word_spans[:, :1], piece_spans[:, 0]
    )
    shared = np.maximum(shared, 0).astype(np.float32)
    return {
        "ids": np.array(ids, np.int64),
        "mask": np.ones(len(ids), np.int32),
        "pooling": shared / np.maximum(shared.sum(1, keepdims=True), 1),
    }


def to_int8(vectors: np.ndarray) -> np.ndarray:
    """Keep each vector's direction and drop its length."""
    largest = np.maximum(np.abs(vectors).max(-1, keepdims=True), 1e-9)
    return np.rint(vectors * (127 / largest)).astype(np.int8)
