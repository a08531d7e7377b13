"""The frozen encoder as two ONNX graphs, 8-bit and float, over one file of 8-bit weights."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper

from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH, WEIGHTS_FILE
from paraphrase_training.encoder_builders import FloatBuilder, IntegerBuilder, Ranges
from paraphrase_training.networks.minilm import MiniLM, MiniLMShape

# Without VNNI, ONNX Runtime adds two products of an unsigned and a signed byte in 16 bits:
# 2 * 255 * 63 fits, and 2 * 255 * 127 overflows in silence.
WEIGHT_LIMIT = 63
_ALIGNMENT = 4096

# For each kept layer: the mean to subtract, and the projection.
Reductions = Mapping[int, tuple[np.ndarray, np.ndarray]]


def encoder_files(
    network: MiniLM, rows: torch.Tensor, reductions: Reductions, ranges: Ranges
) -> dict[str, bytes | None]:
    """`rows` are the pieces that the bundle's tokenizer keeps."""
    weights: dict[str, np.ndarray] = {}
    for name, tensor in network.state_dict().items():
        if name == "pieces.weight":
            weights[name], weights[f"{name}.scale"] = _quantise(tensor[rows].cpu().numpy(), 127)
        elif name.startswith("layers.") and tensor.dim() == 2:
            whole, weights[f"{name}.scale"] = _quantise(tensor.cpu().numpy(), WEIGHT_LIMIT)
            weights[name] = whole.T
        else:
            weights[name] = tensor.cpu().numpy()
    for layer, (mean, projection) in reductions.items():
        weights[f"reduce.{layer}.weight"], weights[f"reduce.{layer}.bias"] = projection, -mean @ projection
    stored, references = _store(weights)
    return {
        WEIGHTS_FILE: stored,
        f"{INTEGER_GRAPH}.onnx": IntegerBuilder(network.shape, ranges).build(list(reductions), references),
        f"{FLOAT_GRAPH}.onnx": FloatBuilder(network.shape).build(list(reductions), references),
    }


def load_encoder(folder: Path) -> MiniLM:
    """The encoder of a bundle, back in torch with float weights."""
    graph = onnx.load(folder / f"{FLOAT_GRAPH}.onnx").graph
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    attentions = [node for node in graph.node if node.op_type == "MultiHeadAttention"]
    n_pieces, width = stored["pieces.weight"].shape
    shape = MiniLMShape(
        n_pieces=n_pieces,
        n_positions=len(stored["positions"]),
        n_layers=len(attentions),
        n_heads=attentions[0].attribute[0].i,
        width=width,
        inner_width=len(stored["layers.0.expand.bias"]),
    )
    network = MiniLM(shape)
    weights = {name: stored[name] for name in network.state_dict()}
    for name, weight in weights.items():
        if weight.dtype == torch.int8:
            weights[name] = (weight if name == "pieces.weight" else weight.T) * stored[f"{name}.scale"][
                :, None
            ]
    network.load_state_dict(weights)
    return network.eval()


def _quantise(matrix: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(np.abs(matrix).max(1), 1e-9) / limit
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale.astype(np.float32)


def _store(weights: Mapping[str, np.ndarray]) -> tuple[bytes, list[TensorProto]]:
    """Matrices go to the shared file, on page boundaries so that worker processes map one copy."""
    stored, references = bytearray(), []
    for name, array in weights.items():
        tensor = numpy_helper.from_array(array, name)
        if tensor.ByteSize() > _ALIGNMENT:
            stored += bytes(-len(stored) % _ALIGNMENT)
            onnx.external_data_helper.set_external_data(
                tensor, WEIGHTS_FILE, len(stored), len(tensor.raw_data)
            )
            stored += tensor.raw_data
            tensor.ClearField("raw_data")
        references.append(tensor)
    return bytes(stored), references
