"""The encoder's whole vocabulary, of which a bundle keeps the part for English, Chinese and Russian."""

import json
from pathlib import Path

import numpy as np

from paraphrase.downloads.download import Download

TOKENIZER_FILE = "tokenizer.json"
ROWS_FILE = "rows.npy"  # int8 [pieces, width]
SCALES_FILE = "scales.npy"  # [pieces]: what a row is multiplied by
SURPRISALS_FILE = "surprisals.npy"  # [pieces]: minus the log of each one's probability

_WEIGHTS_FILE = "model.safetensors"
_TABLE = "embeddings.word_embeddings.weight"
_ROWS_AT_ONCE = 8192


def _convert(source: Path, target: Path) -> None:
    from safetensors import safe_open

    description = json.loads((source / TOKENIZER_FILE).read_bytes())
    # With no added tokens, "</s>" typed by a user is text like any other.
    description |= {"padding": None, "truncation": None, "added_tokens": []}
    (target / TOKENIZER_FILE).write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")
    surprisals = np.array([-score for _, score in description["model"]["vocab"]], np.float32)
    rows, scales = [], []
    with safe_open(source / _WEIGHTS_FILE, "np") as weights:
        table = weights.get_slice(_TABLE)
        for first in range(0, len(surprisals), _ROWS_AT_ONCE):
            part = table[first : min(first + _ROWS_AT_ONCE, len(surprisals))]
            # Rounded as a bundle's own rows are, so that a piece is the same in both.
            scales.append(np.maximum(np.abs(part).max(1), 1e-9) / 127)
            rows.append(np.rint(part / scales[-1][:, None]).astype(np.int8))
    np.save(target / ROWS_FILE, np.concatenate(rows))
    np.save(target / SCALES_FILE, np.concatenate(scales).astype(np.float32))
    np.save(target / SURPRISALS_FILE, surprisals)


DOWNLOAD = Download(
    name="languages",
    summary="fifty languages (fetches 480 MB, keeps 110 MB)",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    checksums={
        TOKENIZER_FILE: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        _WEIGHTS_FILE: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    convert=_convert,
)
