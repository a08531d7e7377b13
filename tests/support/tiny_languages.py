"""A stand-in for the `languages` download: the makers' two files, with a few thousand pieces."""

import json
from dataclasses import replace
from pathlib import Path

import onnx
from onnx import numpy_helper
from safetensors.numpy import save_file
from sentencepiece import sentencepiece_model_pb2

from paraphrase.downloads.download import RECEIPT, checksum
from paraphrase.downloads.installing import install
from paraphrase.downloads.languages import DOWNLOAD, PIECES_FILE
from paraphrase.inference.bundle import Bundle

# Pieces that the bundle lacks, each with the row of one that it has, as if the encoder knew them for equals.
TRANSLATIONS = {
    "▁Schaden": "▁damage", "▁schaden": "▁damage", "▁versichert": "▁covered", "▁nicht": "▁not",
    "▁Hund": "▁dog", "▁hund": "▁dog", "▁주문": "▁order",
}  # fmt: skip
_COMMON_PIECES = 4000


def makers_files(folder: Path):
    """Writes them, and returns the download with their checksums."""
    bundle = Bundle()
    graph = onnx.load(bundle.path("encoder_int8.onnx")).graph
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer if "pieces" in each.name}
    vocabulary = json.loads(bundle.path("tokenizer.json").read_bytes())["model"]["vocab"]
    rows = {piece: row for row, (piece, _) in enumerate(vocabulary)}
    special = ["<unk>", "<s>", "</s>"]
    kept = {
        piece: score
        for row, (piece, score) in enumerate(vocabulary)
        if piece not in (*special, "<pad>", "<mask>")
        and (row < _COMMON_PIECES or len(piece) == 1 or piece in TRANSLATIONS.values())
    }
    kept |= dict.fromkeys(TRANSLATIONS, -11.0)
    model = sentencepiece_model_pb2.ModelProto()
    model.normalizer_spec.name = "identity"
    for piece in special:
        model.pieces.add(piece=piece, type="UNKNOWN" if piece == "<unk>" else "CONTROL")
    for piece, score in kept.items():
        model.pieces.add(piece=piece, score=score)
    order = [rows[TRANSLATIONS.get(piece, piece)] for piece in ("<s>", "▁", "</s>", "<unk>", *kept)]
    table = stored["pieces.weight"][order] * stored["pieces.weight.scale"][order, None]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PIECES_FILE).write_bytes(model.SerializeToString())
    save_file({"embeddings.word_embeddings.weight": table}, folder / "model.safetensors")
    return replace(DOWNLOAD, checksums={name: checksum(folder / name) for name in DOWNLOAD.checksums})


def install_languages(folder: Path) -> Path:
    """Returns a value for the `downloads` setting."""
    downloads = folder / "downloads"
    install(makers_files(folder / "makers"), downloads, folder / "makers", lambda step: None)
    # Passed off as the real one, so that any process takes it.
    (downloads / DOWNLOAD.name / RECEIPT).unlink()
    DOWNLOAD.write_receipt(downloads / DOWNLOAD.name)
    return downloads
