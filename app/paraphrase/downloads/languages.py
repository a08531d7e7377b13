"""The encoder's whole vocabulary, of which a bundle keeps the part for English, Chinese and Russian."""

import shutil
from pathlib import Path

import numpy as np

from paraphrase.downloads.download import Download

PIECES_FILE = "sentencepiece.bpe.model"  # a fifth of the memory that the makers' tokenizer.json takes
ROWS_FILE = "rows.npy"  # int8 [pieces, width]
SCALES_FILE = "scales.npy"  # [pieces]: what each row is multiplied by

_WEIGHTS_FILE = "model.safetensors"
_TABLE = "embeddings.word_embeddings.weight"
# SentencePiece opens with <unk> <s> </s>, and the makers' table with <s> <pad> </s> <unk>.
_FIRST_ROWS = [3, 0, 2]
_ROWS_AT_ONCE = 8192


def _convert(source: Path, target: Path) -> None:
    """Rows come out in SentencePiece's order, rounded as a bundle's own are."""
    from safetensors import safe_open

    shutil.copyfile(source / PIECES_FILE, target / PIECES_FILE)
    rows, scales = [], []
    with safe_open(source / _WEIGHTS_FILE, "np") as weights:
        table = weights.get_slice(_TABLE)
        n_rows = table.get_shape()[0]
        for first in range(0, n_rows, _ROWS_AT_ONCE):
            part = table[first : min(first + _ROWS_AT_ONCE, n_rows)]
            if not first:
                part = np.concatenate([part[_FIRST_ROWS], part[len(_FIRST_ROWS) + 1 :]])
            scales.append(np.maximum(np.abs(part).max(1), 1e-9) / 127)
            rows.append(np.rint(part / scales[-1][:, None]).astype(np.int8))
    np.save(target / ROWS_FILE, np.concatenate(rows))
    np.save(target / SCALES_FILE, np.concatenate(scales).astype(np.float32))


DOWNLOAD = Download(
    name="languages",
    summary="fifty languages (fetches 480 MB, keeps 100 MB)",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    checksums={
        PIECES_FILE: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
        _WEIGHTS_FILE: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    convert=_convert,
)
