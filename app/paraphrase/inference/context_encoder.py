"""The frozen multilingual encoder behind `hybrid`: a state for each word in its sentence."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from tokenizers import Tokenizer

from paraphrase.crowding import is_crowded
from paraphrase.inference.batching import TOKEN_BUDGET, by_token_budget, pad
from paraphrase.inference.full_vocabulary import FullVocabulary
from paraphrase.inference.overriding import FLOAT, INT8
from paraphrase.inference.runtime import Feeds, Graph, Runtime
from paraphrase.inference.word_vectors import unit
from paraphrase.text.languages import BUILT_IN
from paraphrase.text.sentence import Sentence

# Two graphs over one file of 8-bit weights.
INTEGER_GRAPH = "encoder_int8"
FLOAT_GRAPH = "encoder_float"
WEIGHTS_FILE = "encoder.weights"
# In a graph's metadata: it reads sentences end to end, and each gets the states that it would get alone.
# Any other graph takes them padded, which on the CPU means one at a time.
PACKED = "packed"
_PIECES_AT_ONCE = 256
_WAKING_SECONDS = 0.0005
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
        self._threads = threads
        self._graph = graph
        self._is_packed = PACKED in graph.metadata
        self._runtime = runtime
        self._tokenizer = tokenizer
        # The caller's thread is one of `threads`.
        self._helpers = (
            ThreadPoolExecutor(threads - 1, "encoder") if threads > 1 and not runtime.batched else None
        )

    def encode(self, sentences: Sequence[Sentence]) -> list[States]:
        return self.start(sentences)()

    def start(self, sentences: Sequence[Sentence]) -> Callable[[], list[States]]:
        """Returns the call that gives the states. Helper threads, if there are any, work until then."""
        examples = list(map(self._example, sentences))
        helpers = None if is_crowded() else self._helpers
        batches = self._batches(examples, self._threads if helpers else 1)
        found: dict[int, States] = {}

        has_begun = threading.Event()

        def encode(batch: list[int]) -> None:
            has_begun.set()
            outputs = self._run([examples[index] for index in batch])
            for index, (words, pooled) in zip(batch, outputs, strict=True):
                found[index] = States(
                    to_int8(words[: len(sentences[index].words)]), pooled.astype(np.float16)
                )

        # Helpers start from the longest. The caller, who comes later, takes what is left from the other end.
        offers = [helpers.submit(encode, batch) if helpers else None for batch in reversed(batches)]
        if helpers:
            # A helper cannot begin while the caller holds the interpreter lock.
            has_begun.wait(_WAKING_SECONDS)

        def finish() -> list[States]:
            for batch, offer in zip(batches, reversed(offers), strict=True):
                if offer is None or offer.cancel():
                    encode(batch)
                else:
                    offer.result()
            return [found[index] for index in range(len(examples))]

        return finish

    def _example(self, sentence: Sentence) -> _Example:
        if self._vocabulary is None or sentence.language in BUILT_IN:
            return encoder_inputs(sentence, self._tokenizer), None
        return _inputs(sentence, *self._vocabulary.split(sentence.text)), self._vocabulary

    def _batches(self, examples: Sequence[_Example], threads: int) -> list[list[int]]:
        """From the shortest sentences to the longest."""
        lengths = [len(feeds["ids"]) for feeds, _ in examples]
        if self._runtime.batched:
            budget = TOKEN_BUDGET
        else:
            # Even shares, so that no thread idles. One thread's pair is never parted.
            budget = min(_PIECES_AT_ONCE, len(lengths) * max(lengths, default=0) // threads) * self._is_packed
        alike = defaultdict(list)
        for index, (_, vocabulary) in enumerate(examples):
            alike[vocabulary].append(index)
        return [
            [indexes[each] for each in batch]
            for indexes in alike.values()
            for batch in by_token_budget([lengths[index] for index in indexes], budget)
        ]

    def _run(self, examples: Sequence[_Example]) -> list[tuple[np.ndarray, ...]]:
        """Each example's word states, perhaps still padded, and its pooled state."""
        rows, vocabulary = [feeds for feeds, _ in examples], examples[0][1]
        feeds = _end_to_end(rows) if self._is_packed else pad(rows)
        outputs = self._graph.run(_with_rows(feeds, vocabulary) if vocabulary else feeds)
        if not self._is_packed:
            return list(zip(*outputs, strict=True))
        reduced, last = outputs
        spans = map(slice, feeds["starts"].flat, feeds["ends"].flat)
        return [
            (np.tensordot(row["pooling"], reduced[span], 1), unit(last[span].sum(0)))
            for row, span in zip(rows, spans, strict=True)
        ]

    def close(self) -> None:
        if self._helpers:
            self._helpers.shutdown()


def encoder_inputs(sentence: Sentence, tokenizer: Tokenizer) -> Feeds:
    pieces = tokenizer.encode(sentence.text)
    return _inputs(sentence, pieces.ids, pieces.offsets)


def _end_to_end(rows: Sequence[Feeds]) -> Feeds:
    lengths = [len(row["ids"]) for row in rows]
    edges = np.array([0, *accumulate(lengths)], np.int64)[:, None]
    return {
        "ids": np.concatenate([row["ids"] for row in rows]),
        "places": np.concatenate([np.arange(length, dtype=np.int64) for length in lengths]),
        "starts": edges[:-1],
        "ends": edges[1:],
    }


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
