"""The frozen encoder as two ONNX graphs, 8-bit and float, over one file of 8-bit weights.

They are written node by node: the exporter cannot share weights between graphs, nor emit ONNX Runtime's
fused attention.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH, ROWS_APART, WEIGHTS_FILE
from paraphrase_training.exporting import OPSET
from paraphrase_training.networks.minilm import NORM_EPSILON, MiniLM, MiniLMShape

_FUSED = "com.microsoft"
_IR_VERSION = 9
# Without VNNI, ONNX Runtime adds two products of an unsigned and a signed byte in 16 bits:
# 2 * 255 * 63 fits, and 2 * 255 * 127 overflows in silence.
WEIGHT_LIMIT = 63
_ALIGNMENT = 4096
# GELU goes only this far below zero, so few of its 256 steps are spent there.
_GELU_DEPTH = 0.17
_GELU_ZERO = 16

# For each kept layer: the mean to subtract, and the projection.
Reductions = Mapping[int, tuple[np.ndarray, np.ndarray]]


def encoder_files(network: MiniLM, rows: torch.Tensor, reductions: Reductions) -> dict[str, bytes | None]:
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
        f"{INTEGER_GRAPH}.onnx": _Builder(network.shape, integer=True).build(list(reductions), references),
        f"{FLOAT_GRAPH}.onnx": _Builder(network.shape, integer=False).build(list(reductions), references),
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


class _Builder:
    def __init__(self, shape: MiniLMShape, *, integer: bool) -> None:
        self._shape = shape
        self._integer = integer
        self._nodes: list[onnx.NodeProto] = []
        self._outputs: dict[str, str] = {}
        self._constants: dict[str, TensorProto] = {}

    def build(self, kept_layers: Sequence[int], weights: Sequence[TensorProto]) -> bytes:
        """ids, mask [batch, pieces] and pooling [batch, words, pieces] ->
        words [batch, words, kept layers, width] and the unit mean of the last layer."""
        states = [self._embed()]
        for index in range(self._shape.n_layers):
            states.append(self._layer(states[-1], f"layers.{index}"))
        reduced = []
        for layer in kept_layers:
            words = self._op("MatMul", "pooling", self._by_sentence(states[layer]))
            words = self._op("MatMul", words, f"reduce.{layer}.weight")
            reduced.append(
                self._op("Unsqueeze", self._op("Add", words, f"reduce.{layer}.bias"), self._ints(2))
            )
        self._nodes.append(helper.make_node("Concat", reduced, ["words"], axis=2))
        mask = self._op("Unsqueeze", self._op("Cast", "mask", to=TensorProto.FLOAT), self._ints(1))
        total = self._op("Squeeze", self._op("MatMul", mask, self._by_sentence(states[-1])), self._ints(1))
        self._nodes.append(
            helper.make_node("Div", [total, self._op("ReduceL2", total, axes=[1])], ["pooled"])
        )
        describe = helper.make_tensor_value_info
        inputs = [
            describe("ids", TensorProto.INT64, ["batch", "pieces"]),
            describe("mask", TensorProto.INT32, ["batch", "pieces"]),
            describe("pooling", TensorProto.FLOAT, ["batch", "n_words", "pieces"]),
        ]
        outputs = [
            describe("words", TensorProto.FLOAT, ["batch", "n_words", len(kept_layers), "width"]),
            describe("pooled", TensorProto.FLOAT, ["batch", self._shape.width]),
        ]
        graph = helper.make_graph(
            self._nodes, "encoder", inputs, outputs, [*weights, *self._constants.values()]
        )
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(model, {ROWS_APART: "yes"})
        return model.SerializeToString()

    def _embed(self) -> str:
        """[batch * pieces, width]: only attention needs to know where a sentence ends."""
        pieces = self._op("Cast", self._op("Gather", "pieces.weight", "ids"), to=TensorProto.FLOAT)
        scales = self._op("Unsqueeze", self._op("Gather", "pieces.weight.scale", "ids"), self._ints(2))
        positions = self._op("Slice", "positions", self._ints(0), self._op("Shape", "ids", start=1))
        return self._flat(self._add_and_norm(self._op("Mul", pieces, scales), positions, "input_norm"))

    def _layer(self, states: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        joined = self._by_sentence(self._linear(states, f"{name}.query_key_value"))
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=2))
        # The 8-bit graph reads sentences of one length at a time, so it has no padding to mask.
        mask = [] if self._integer else ["", "mask"]
        attended = self._op("MultiHeadAttention", *parts, *mask, domain=_FUSED, num_heads=self._shape.n_heads)
        states = self._add_and_norm(
            self._linear(self._flat(attended), f"{name}.attended"), states, f"{name}.attention_norm"
        )
        inner = self._op(
            "BiasGelu", self._product(states, f"{name}.expand"), f"{name}.expand.bias", domain=_FUSED
        )
        change = self._linear(inner, f"{name}.contract", after_gelu=True)
        return self._add_and_norm(change, states, f"{name}.output_norm")

    def _linear(self, states: str, name: str, *, after_gelu: bool = False) -> str:
        return self._op("Add", self._product(states, name, after_gelu=after_gelu), f"{name}.bias")

    def _product(self, states: str, name: str, *, after_gelu: bool = False) -> str:
        """In 8 bits each piece has a scale of its own, so no other piece or sentence can blur it."""
        weight, scale = f"{name}.weight", f"{name}.weight.scale"
        if not self._integer:
            # ONNX Runtime works this out once, when it loads the graph.
            floats = self._op("Mul", self._op("Cast", weight, to=TensorProto.FLOAT), scale)
            return self._op("MatMul", states, floats)
        zero = _GELU_ZERO if after_gelu else 128
        largest = self._op("ReduceMax", states if after_gelu else self._op("Abs", states), axes=[1])
        steps = self._op("Mul", largest, self._constant(1 / (255 - zero), np.float32))
        if after_gelu:
            steps = self._op("Max", steps, self._constant(_GELU_DEPTH / zero, np.float32))
        zero_point = self._constant(zero, np.uint8)
        whole = self._op(
            "QuantizeLinear",
            states,
            self._op("Squeeze", steps, self._ints(1)),
            self._op("Expand", zero_point, self._op("Unsqueeze", self._op("Size", "ids"), self._ints(0))),
            axis=0,
        )
        factors = whole, weight, self._constant(1, np.float32), scale, zero_point
        return self._op("Mul", self._op("MatMulIntegerToFloat", *factors, domain=_FUSED), steps)

    def _flat(self, states: str) -> str:
        return self._op("Reshape", states, self._ints(-1, self._shape.width))

    def _by_sentence(self, states: str) -> str:
        return self._op(
            "Reshape", states, self._op("Concat", self._op("Shape", "ids"), self._ints(-1), axis=0)
        )

    def _add_and_norm(self, change: str, states: str, name: str) -> str:
        total = self._op("Add", change, states)
        return self._op("LayerNormalization", total, f"{name}.weight", f"{name}.bias", epsilon=NORM_EPSILON)

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """A node that is there already is used again."""
        described = repr((kind, inputs, attributes))
        if described not in self._outputs:
            self._outputs[described] = f"{kind}_{len(self._nodes)}"
            self._nodes.append(helper.make_node(kind, inputs, [self._outputs[described]], **attributes))
        return self._outputs[described]

    def _ints(self, *values: int) -> str:
        return self._constant(values, np.int64)

    def _constant(self, value: float | Sequence[int], kind: type) -> str:
        name = f"{kind.__name__} {value}"
        self._constants[name] = numpy_helper.from_array(np.array(value, kind), name)
        return name
