"""The vectors by which a text's likely paraphrases are looked up, packed as a collection stores them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from paraphrase.inference.context_encoder import to_int8
from paraphrase.inference.word_vectors import unit
from paraphrase.mining.sketches import SKETCH_WIDTH

# Packed: the language's two letters, the number of rows, and the rows. A row is a sketch and a meaning.
HEADER_BYTES = 3
# The shares of the two cosines in nearness. Across languages only numbers and a few names are spelled alike.
IN_ONE_LANGUAGE, ACROSS_LANGUAGES = (0.35, 0.65), (0.1, 0.8)
# A sentence of a longer text is less like another text than the same sentence alone would be.
PART_SHARE = 0.9
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class Vectors:
    """The rows of several texts, in their order: one for the whole, and then any for its parts."""

    owners: np.ndarray  # [rows]: which text
    is_part: np.ndarray  # [rows]
    languages: np.ndarray  # [rows]: the two letters of each code, as one number
    cells: np.ndarray  # int8 [rows, width]

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        headers = np.frombuffer(b"".join(each[:HEADER_BYTES] for each in packed), "<u2, u1")
        owners = np.repeat(np.arange(len(packed)), headers["f1"])
        cells = np.frombuffer(b"".join(each[HEADER_BYTES:] for each in packed), np.int8)
        is_part = np.diff(owners, prepend=-1) == 0
        return cls(owners, is_part, headers["f0"][owners], cells.reshape(len(owners), -1))

    def __len__(self) -> int:
        return len(self.owners)

    def take(self, rows: np.ndarray | slice) -> "Vectors":
        return Vectors(self.owners[rows], self.is_part[rows], self.languages[rows], self.cells[rows])

    def halves(self) -> list[np.ndarray]:
        """The sketches and the meanings, each at unit length."""
        return [unit(half.astype(np.float32)) for half in np.hsplit(self.cells, [SKETCH_WIDTH])]

    def weighted(self, shares: tuple[float, float] = (1, 1)) -> np.ndarray:
        """With `shares` on one side alone, the dot product of two rows is their nearness."""
        rows = np.hstack([half * share for half, share in zip(self.halves(), shares, strict=True)])
        rows[self.is_part] *= PART_SHARE
        return rows

    def nearness(self, others: "Vectors") -> np.ndarray:
        """[these rows, others]. Two parts count for nothing: a template would make all texts near."""
        targets = others.weighted().T
        scores = self.weighted(IN_ONE_LANGUAGE) @ targets
        if not (is_one_language := self.languages[:, None] == others.languages).all():
            scores = np.where(is_one_language, scores, self.weighted(ACROSS_LANGUAGES) @ targets)
        return np.where(self.is_part[:, None] & others.is_part, 0, scores)


def pack(language: str, sketches: np.ndarray, meanings: np.ndarray) -> bytes:
    """Both have a row for the whole text, and then one for each part."""
    return language.encode() + bytes([len(sketches)]) + as_cells(sketches, meanings).tobytes()


def as_cells(sketches: np.ndarray, meanings: np.ndarray) -> np.ndarray:
    return np.hstack([to_int8(sketches), to_int8(meanings)])


def centred(sides: Sequence[Vectors]) -> list[Vectors]:
    """Less what all the rows of a language have in common: in a class, the topic."""
    cells = [side.cells.copy() for side in sides]
    for language in np.unique(np.concatenate([side.languages for side in sides])):
        blocks = [
            (side, own, rows[start : start + _ROWS_AT_ONCE])
            for side, own in zip(sides, cells, strict=True)
            for rows in [np.flatnonzero(side.languages == language)]
            for start in range(0, len(rows), _ROWS_AT_ONCE)
        ]
        # The mean of a few rows is mostly those rows, so less of it is taken away.
        count = sum(len(rows) for *_, rows in blocks) + 4
        mean = sum(side.take(rows).weighted().sum(axis=0) for side, _, rows in blocks) / count
        for side, own, rows in blocks:
            own[rows] = as_cells(*np.hsplit(side.take(rows).weighted() - mean, [SKETCH_WIDTH]))
    return [replace(side, cells=own) for side, own in zip(sides, cells, strict=True)]
