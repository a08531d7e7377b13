"""A stand-in for the `deep` download: the makers' three files, for a DeBERTa of two small random layers."""

import json
import string
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from paraphrase.downloads.deberta import Shape
from paraphrase.downloads.deep import CONFIG_FILE, DOWNLOAD, convert
from paraphrase.downloads.download import RECEIPT, checksum
from paraphrase.downloads.installing import install
from paraphrase_training.entailment_graphs import write_graphs

SHAPE = Shape(
    n_layers=2, n_heads=2, width=64, inner_width=128, n_buckets=16, max_pieces=512, norm_epsilon=1e-7
)
PIECES = [
    *("[PAD]", "[CLS]", "[SEP]", "[UNK]"),
    *(f"<0x{byte:02X}>" for byte in range(256)),
    *("▁", *string.ascii_letters, *(f"▁{letter}" for letter in string.ascii_letters)),
    *(first + second for first in string.ascii_lowercase for second in string.ascii_lowercase),
]


def makers_weights():
    rng, width, inner = np.random.default_rng(0), SHAPE.width, SHAPE.inner_width
    sizes = {"pooler.dense": (width, width), "classifier": (3, width)}
    norms = ["deberta.embeddings.LayerNorm", "deberta.encoder.LayerNorm"]
    for layer in (f"deberta.encoder.layer.{index}" for index in range(SHAPE.n_layers)):
        for name in ("self.query_proj", "self.key_proj", "self.value_proj", "output.dense"):
            sizes[f"{layer}.attention.{name}"] = width, width
        sizes |= {f"{layer}.intermediate.dense": (inner, width), f"{layer}.output.dense": (width, inner)}
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    weights = {
        "deberta.embeddings.word_embeddings.weight": rng.normal(size=(len(PIECES), width)),
        "deberta.encoder.rel_embeddings.weight": rng.normal(size=(2 * SHAPE.n_buckets, width)),
    }
    for name, (n_out, n_in) in sizes.items():
        weights[f"{name}.weight"] = rng.normal(0, 1.5 / np.sqrt(n_in), (n_out, n_in))
        weights[f"{name}.bias"] = rng.normal(0, 0.1, n_out)
    for name in norms:
        weights |= {f"{name}.weight": rng.normal(1, 0.1, width), f"{name}.bias": rng.normal(0, 0.1, width)}
    return {name: each.astype(np.float16) for name, each in weights.items()}


def install_deep(folder: Path) -> Path:
    """Returns a value for the `downloads` setting."""
    makers, downloads = folder / "deep-makers", folder / "downloads"
    makers.mkdir(parents=True)
    names = "num_hidden_layers num_attention_heads hidden_size intermediate_size position_buckets"
    config = zip([*names.split(), "max_position_embeddings", "layer_norm_eps"], SHAPE, strict=True)
    (makers / CONFIG_FILE).write_text(json.dumps(dict(config)))
    tokenizer = {"model": {"vocab": [[piece, -1.0] for piece in PIECES]}, "normalizer": {"normalizers": []}}
    (makers / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file(makers_weights(), makers / "model.safetensors")
    write_graphs(SHAPE, makers)
    checksums = {name: checksum(makers / name) for name in DOWNLOAD.checksums}
    tiny = replace(DOWNLOAD, checksums=checksums, convert=partial(convert, graphs=makers))
    install(tiny, downloads, makers, lambda step: None)
    # Passed off as the real one, so that any process takes it.
    (downloads / DOWNLOAD.name / RECEIPT).unlink()
    DOWNLOAD.write_receipt(downloads / DOWNLOAD.name)
    return downloads
