"""The downloaded word table, which languages other than the built-in three are read with."""

import threading
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paraphrase.downloads.download import Installed
from paraphrase.downloads.languages import PIECES_FILE, ROWS_FILE, SCALES_FILE


class Table(NamedTuple):
    pieces: Any  # a SentencePieceProcessor
    rows: np.ndarray  # int8 [pieces, width], mapped, so that workers share it
    scales: np.ndarray  # [pieces]


class FullVocabulary:
    """Loads with the first text that needs it."""

    def __init__(self, installed: Installed) -> None:
        self._installed = installed
        self._loading = threading.Lock()

    @property
    def table(self) -> Table:
        with self._loading:
            return self._table

    @cached_property
    def _table(self) -> Table:
        from sentencepiece import SentencePieceProcessor

        path = self._installed.path
        return Table(
            SentencePieceProcessor(model_proto=path(PIECES_FILE).read_bytes()),
            np.asarray(np.load(path(ROWS_FILE), mmap_mode="r")),
            np.load(path(SCALES_FILE)),
        )

    def split(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The row and the span of each piece, with the marks for the start and the end."""
        pieces = self.table.pieces
        found = pieces.encode_as_offset_mapping(text)
        return [pieces.bos_id(), *found["ids"], pieces.eos_id()], [(0, 0), *found["offsets"], (0, 0)]

    def embed(self, rows: list[int]) -> np.ndarray:
        """[rows, width]"""
        return self.table.rows[rows] * self.table.scales[rows, None]
