"""A DeBERTa-v3 classifier's weights, rearranged for the graphs of training's `entailment_graphs`."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

# Both graphs read the shared file, and each its own form of the matrices.
SHARED_FILE, INTEGER_FILE, FLOAT_FILE = "shared.weights", "int8.weights", "float.weights"
ROTATION_BLOCK = 64
# Without VNNI, ONNX Runtime adds two products of bytes in 16 bits, and 2 * 255 * 127 overflows in silence.
_WEIGHT_LIMIT = 63
_PAGE = 4096  # weights that start on a page are mapped, not copied

Read = Callable[[str], np.ndarray]


class Shape(NamedTuple):
    n_layers: int
    n_heads: int
    width: int
    inner_width: int
    n_buckets: int  # of distances between two pieces, in each direction
    max_pieces: int
    norm_epsilon: float

    @classmethod
    def from_config(cls, path: Path) -> Self:
        config = json.loads(path.read_bytes())
        sizes = "num_hidden_layers", "num_attention_heads", "hidden_size", "intermediate_size"
        rest = "position_buckets", "max_position_embeddings", "layer_norm_eps"
        return cls(*(config[name] for name in sizes + rest))


class Place(NamedTuple):
    file: str
    offset: int
    dtype: np.dtype
    dims: tuple[int, ...]

    @property
    def n_bytes(self) -> int:
        return math.prod(self.dims) * self.dtype.itemsize


def layout(shape: Shape) -> dict[str, Place]:
    """Where each weight lies. The graphs hold these places, and so need hold no weight."""
    places: dict[str, Place] = {}
    ends = dict.fromkeys((SHARED_FILE, INTEGER_FILE, FLOAT_FILE), 0)

    def add(name: str, *dims: int, file: str = SHARED_FILE, dtype: str = "<f4") -> None:
        place = places[name] = Place(file, ends[file], np.dtype(dtype), dims)
        ends[file] += place.n_bytes + -place.n_bytes % _PAGE

    width, inner = shape.width, shape.inner_width
    products = {
        "query_key_value": (width, 3 * width),
        "attended": (width, width),
        "expand": (width, inner),
        "contract": (inner, width),
    }
    norms = ["input_norm"]
    for layer in range(shape.n_layers):
        for name, (n_in, n_out) in products.items():
            add(f"{layer}.{name}.int8", n_in, n_out, file=INTEGER_FILE, dtype="i1")
            add(f"{layer}.{name}.scale", n_out, file=INTEGER_FILE)
            add(f"{layer}.{name}.half", n_in, n_out, file=FLOAT_FILE, dtype="<f2")
            add(f"{layer}.{name}.bias", n_out)
        for name in ("distance_queries", "distance_keys"):
            add(f"{layer}.{name}", shape.n_heads, 2 * shape.n_buckets, width // shape.n_heads)
        norms += [f"{layer}.attention_norm", f"{layer}.output_norm"]
    for name in norms:
        add(f"{name}.weight", width)
        add(f"{name}.bias", width)
    for name, n_out in (("pooler", width), ("classifier", 3)):
        add(f"{name}.weight", width, n_out)
        add(f"{name}.bias", n_out)
    return places


def write_weights(read: Read, shape: Shape, folder: Path) -> None:
    """`read` gives a weight in float32, by its makers' name."""
    places = layout(shape)
    with ExitStack() as stack:
        names = SHARED_FILE, INTEGER_FILE, FLOAT_FILE
        files = {name: stack.enter_context((folder / name).open("wb")) for name in names}
        for name, weight in _weights(read, shape):
            place = places[name]
            files[place.file].seek(place.offset)
            files[place.file].write(weight.astype(place.dtype).reshape(place.dims).tobytes())


def rotation() -> np.ndarray:
    """A Hadamard matrix, which is its own inverse.

    A few of DeBERTa's channels are a hundred times the others, and 8 bits would leave those no steps.
    Turning a product's input and its weights alike spreads each over its block, and keeps the product.
    """
    matrix = np.ones((1, 1), np.float32)
    while len(matrix) < ROTATION_BLOCK:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / math.sqrt(ROTATION_BLOCK)


def round_rows(matrix: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers within the limit, and what each row is multiplied by."""
    scales = np.maximum(np.abs(matrix).max(1), 1e-9) / limit
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def _weights(read: Read, shape: Shape) -> Iterator[tuple[str, np.ndarray]]:
    def both(name: str) -> tuple[np.ndarray, np.ndarray]:
        return read(f"{name}.weight"), read(f"{name}.bias")

    distances = read("deberta.encoder.rel_embeddings.weight")
    distances -= distances.mean(1, keepdims=True)
    distances /= np.sqrt(distances.var(1, keepdims=True) + shape.norm_epsilon)
    gain, shift = both("deberta.encoder.LayerNorm")
    distances = distances * gain + shift
    plain = {
        "input_norm": "deberta.embeddings.LayerNorm",
        "pooler": "pooler.dense",
        "classifier": "classifier",
    }
    for layer in range(shape.n_layers):
        theirs = f"deberta.encoder.layer.{layer}"
        parts = [both(f"{theirs}.attention.self.{part}_proj") for part in ("query", "key", "value")]
        # The same for every text, so worked out here.
        for name, (weight, bias) in zip(("queries", "keys"), parts, strict=False):
            by_head = (distances @ weight.T + bias).reshape(len(distances), shape.n_heads, -1)
            yield f"{layer}.distance_{name}", by_head.swapaxes(0, 1)
        yield from _product(f"{layer}.query_key_value", *map(np.concatenate, zip(*parts, strict=True)))
        yield from _product(f"{layer}.attended", *both(f"{theirs}.attention.output.dense"))
        yield from _product(f"{layer}.expand", *both(f"{theirs}.intermediate.dense"))
        yield from _product(f"{layer}.contract", *both(f"{theirs}.output.dense"))
        plain[f"{layer}.attention_norm"] = f"{theirs}.attention.output.LayerNorm"
        plain[f"{layer}.output_norm"] = f"{theirs}.output.LayerNorm"
    for ours, theirs in plain.items():
        weight, bias = both(theirs)
        yield f"{ours}.weight", weight.T
        yield f"{ours}.bias", bias


def _product(name: str, weight: np.ndarray, bias: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    turned = (weight.reshape(-1, ROTATION_BLOCK) @ rotation()).reshape(weight.shape)
    whole, scales = round_rows(turned, _WEIGHT_LIMIT)
    yield f"{name}.int8", whole.T
    yield f"{name}.scale", scales
    yield f"{name}.half", weight.T
    yield f"{name}.bias", bias
