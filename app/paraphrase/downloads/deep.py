"""The entailment model behind `deep`. Its graphs ship with the package, and the download fills them."""

import base64
import json
import shutil
from pathlib import Path

import numpy as np

from paraphrase.downloads.deberta import Shape, round_rows, write_weights
from paraphrase.downloads.download import Download

GRAPHS = Path(__file__).parent / "graphs"
INTEGER_GRAPH, FLOAT_GRAPH = "entailment_int8.onnx", "entailment_float.onnx"
CONFIG_FILE = "config.json"
PIECES_FILE = "pieces.model"
ROWS_FILE = "rows.npy"  # int8 [pieces, width]
SCALES_FILE = "scales.npy"  # [pieces]: what each row is multiplied by

_WEIGHTS_FILE, _TOKENIZER_FILE = "model.safetensors", "tokenizer.json"
_TABLE = "deberta.embeddings.word_embeddings.weight"
_MARKS = {"pad": "[PAD]", "bos": "[CLS]", "eos": "[SEP]", "unk": "[UNK]"}  # the first rows, then the bytes
_ROWS_AT_ONCE = 8192


def convert(source: Path, target: Path, graphs: Path = GRAPHS) -> None:
    from safetensors import safe_open

    for path in (source / CONFIG_FILE, graphs / INTEGER_GRAPH, graphs / FLOAT_GRAPH):
        shutil.copyfile(path, target / path.name)
    (target / PIECES_FILE).write_bytes(_sentencepiece_model(source / _TOKENIZER_FILE))
    shape = Shape.from_config(source / CONFIG_FILE)
    with safe_open(source / _WEIGHTS_FILE, "np") as weights:
        write_weights(lambda name: weights.get_tensor(name).astype(np.float32), shape, target)
        table = weights.get_slice(_TABLE)
        n_rows = table.get_shape()[0]
        rows, scales = np.empty((n_rows, shape.width), np.int8), np.empty(n_rows, np.float32)
        for first in range(0, n_rows, _ROWS_AT_ONCE):
            part = slice(first, min(first + _ROWS_AT_ONCE, n_rows))
            rows[part], scales[part] = round_rows(table[part].astype(np.float32), 127)
    np.save(target / ROWS_FILE, rows)
    np.save(target / SCALES_FILE, scales)


def _sentencepiece_model(tokenizer: Path) -> bytes:
    """The same pieces in a fraction of the memory. An unknown character becomes its bytes, not "[UNK]"."""
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    described = json.loads(tokenizer.read_bytes())
    model, kinds = ModelProto(), ModelProto.SentencePiece
    special = [kinds.CONTROL] * 3 + [kinds.UNKNOWN] + [kinds.BYTE] * 256
    for row, (piece, score) in enumerate(described["model"]["vocab"]):
        model.pieces.add(piece=piece, score=score, type=special[row] if row < len(special) else kinds.NORMAL)
    model.trainer_spec.byte_fallback = True
    for name, piece in _MARKS.items():
        setattr(model.trainer_spec, f"{name}_piece", piece)
    for step in described["normalizer"]["normalizers"]:
        if step["type"] == "Precompiled":
            model.normalizer_spec.precompiled_charsmap = base64.b64decode(step["precompiled_charsmap"])
    return model.SerializeToString()


DOWNLOAD = Download(
    name="deep",
    summary="the model `deep` (fetches 570 MB, keeps 500 MB)",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    checksums={
        CONFIG_FILE: "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
        _TOKENIZER_FILE: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        _WEIGHTS_FILE: "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    },
    convert=convert,
)
