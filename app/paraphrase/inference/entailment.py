"""The downloaded entailment model: whether one text follows from another, or contradicts it."""

import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paraphrase import cancelling
from paraphrase.cache.memory import MemoryCache
from paraphrase.cache.protocol import Cache
from paraphrase.downloads import deep
from paraphrase.downloads.deberta import FLOAT_FILE, INTEGER_FILE, SHARED_FILE, Shape
from paraphrase.downloads.download import Installed
from paraphrase.inference.batching import TOKEN_BUDGET, by_token_budget
from paraphrase.inference.runtime import Graph, Runtime
from paraphrase.timing import count_lookups, stage

ENTAILS, NEUTRAL, CONTRADICTS = range(3)

_N_MARKS = 3  # before, between and after the texts
_UNSEEN = -1e9
_REMEMBERED_BYTES = 8 * 2**20


class _Loaded(NamedTuple):
    shape: Shape
    pieces: Any  # a SentencePieceProcessor
    rows: np.ndarray  # int8 [pieces, width], mapped, so that workers share it
    scales: np.ndarray  # [pieces]
    graph: Graph


class Entailer:
    """Loads with the first text that needs it."""

    def __init__(self, installed: Installed, runtime: Runtime, threads: int) -> None:
        self._installed = installed
        self._runtime = runtime
        self._threads = 1 if runtime.batched else threads
        self._graph_file = deep.FLOAT_GRAPH if runtime.batched else deep.INTEGER_GRAPH
        self._loading = threading.Lock()
        # A verdict asks twice, for its grades and its relation, and a shared cache is written late.
        self._remembered = MemoryCache(_REMEMBERED_BYTES)

    def fits(self, a: str, b: str) -> bool:
        model = self._model()
        return len(model.pieces.encode(a)) + len(model.pieces.encode(b)) + _N_MARKS <= model.shape.max_pieces

    def both_ways(self, pairs: Sequence[tuple[str, str]], cache: Cache | None) -> np.ndarray:
        """[pairs, 2, 3]: log-probabilities with the first text as the premise, then with the second."""
        directions = [each for a, b in pairs for each in ((a, b), (b, a))]
        keys = [self._key(*each) for each in directions]
        entries = dict(zip(keys, self._remembered.get_many(keys), strict=True))
        if cache is not None and (wanted := [key for key, entry in entries.items() if entry is None]):
            with stage("cache"):
                found = {
                    key: entry for key, entry in zip(wanted, cache.get_many(wanted), strict=True) if entry
                }
            count_lookups(len(found), len(wanted) - len(found))
            self._remembered.put_many(found)
            entries |= found
        if missing := {key: each for key, each in zip(keys, directions, strict=True) if entries[key] is None}:
            with stage("entailment"):
                outputs = self._run_all(list(missing.values()))
            fresh = {key: each.astype("<f4").tobytes() for key, each in zip(missing, outputs, strict=True)}
            self._remembered.put_many(fresh)
            if cache is not None:
                cache.put_many(fresh)
            entries |= fresh
        logits = np.frombuffer(b"".join(entries[key] or b"" for key in keys), "<f4").reshape(-1, 2, 3)
        return logits - np.logaddexp.reduce(logits.astype(np.float64), axis=2, keepdims=True)

    def _run_all(self, directions: Sequence[tuple[str, str]]) -> np.ndarray:
        pieces = self._model().pieces
        rows = [
            [pieces.bos_id(), *pieces.encode(a), pieces.eos_id(), *pieces.encode(b), pieces.eos_id()]
            for a, b in directions
        ]
        # On the CPU each goes alone, or its 8-bit activations would depend on the other rows.
        batches = list(by_token_budget(list(map(len, rows)), TOKEN_BUDGET if self._runtime.batched else 0))
        logits = np.empty((len(rows), 3), np.float32)
        with ThreadPoolExecutor(self._threads, "entailment") as helpers:
            for first in range(0, len(batches), self._threads):
                cancelling.check()
                turn = batches[first : first + self._threads]
                outputs = helpers.map(self._run, ([rows[index] for index in batch] for batch in turn))
                for batch, output in zip(turn, outputs, strict=True):
                    logits[batch] = output
        return logits

    def _run(self, rows: list[list[int]]) -> np.ndarray:
        model, length = self._model(), max(map(len, rows))
        ids = np.array([row + [0] * (length - len(row)) for row in rows])
        is_padding = np.arange(length) >= np.array([len(row) for row in rows])[:, None]
        distances = _bucketed_distances(length, model.shape)
        feeds = {
            "pieces": model.rows[ids] * model.scales[ids, None],
            "padding": (is_padding * np.float32(_UNSEEN))[:, None, None],
            # The graph multiplies by only those rows of its tables that this length can reach.
            "buckets": np.arange(distances.min(), distances.max() + 1, dtype=np.int64),
            "distances": distances - distances.min(),
        }
        return model.graph.run(feeds)[0]

    def _key(self, premise: str, hypothesis: str) -> bytes:
        described = f"{self._graph_file} {self._installed.receipt.edition}\n{premise}\n{hypothesis}"
        return hashlib.blake2b(described.encode(), digest_size=16).digest()

    def _model(self) -> _Loaded:
        with self._loading:
            return self._loaded

    @cached_property
    def _loaded(self) -> _Loaded:
        from sentencepiece import SentencePieceProcessor

        checked = self._installed.path
        for name in (SHARED_FILE, FLOAT_FILE if self._runtime.batched else INTEGER_FILE):
            checked(name)  # the graph opens these itself
        return _Loaded(
            Shape.from_config(checked(deep.CONFIG_FILE)),
            SentencePieceProcessor(model_proto=checked(deep.PIECES_FILE).read_bytes()),
            np.asarray(np.load(checked(deep.ROWS_FILE), mmap_mode="r")),
            np.load(checked(deep.SCALES_FILE)),
            Graph(checked(self._graph_file), self._runtime),
        )


def _bucketed_distances(length: int, shape: Shape) -> np.ndarray:
    """[length, length]: DeBERTa counts near distances singly, and far ones on a logarithmic scale."""
    signed = np.subtract.outer(np.arange(length), np.arange(length))
    near = shape.n_buckets // 2
    share = np.log(np.maximum(np.abs(signed), near) / near) / np.log((shape.max_pieces - 1) / near)
    buckets = np.where(np.abs(signed) <= near, signed, np.sign(signed) * (near + np.ceil(share * (near - 1))))
    return np.clip(buckets + shape.n_buckets, 0, 2 * shape.n_buckets - 1).astype(np.int64)
