"""The frozen encoder as two ONNX graphs, 8-bit and float, over one file of 8-bit weights.

They are written node by node: the exporter cannot share weights between graphs, nor emit ONNX Runtime's
fused attention.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH, PACKED, WEIGHTS_FILE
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
# By a linear layer's name: the least and the most that it is given, for those that take one fixed scale.
Ranges = Mapping[str, tuple[float, float]]
_Tensor = tuple[int, list[str | int | None]]
Signature = Mapping[str, _Tensor]
_FLOAT, _INT64 = TensorProto.FLOAT, TensorProto.INT64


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
        f"{INTEGER_GRAPH}.onnx": _IntegerBuilder(network.shape, ranges).build(list(reductions), references),
        f"{FLOAT_GRAPH}.onnx": _FloatBuilder(network.shape).build(list(reductions), references),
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


class _Builder(ABC):
    def __init__(self, shape: MiniLMShape) -> None:
        self._shape = shape
        self._nodes: list[onnx.NodeProto] = []
        self._outputs: dict[str, str] = {}
        self._constants: dict[str, TensorProto] = {}

    @abstractmethod
    def _attend(self, query_key_value: str) -> str: ...

    @abstractmethod
    def _product(self, states: str, name: str) -> str: ...

    def _linear(self, states: str, name: str) -> str:
        return self._op("Add", self._product(states, name), f"{name}.bias")

    def _states(self, positions: str) -> list[str]:
        """Before the first layer, and after each."""
        pieces = self._op("Cast", self._op("Gather", "pieces.weight", "ids"), to=TensorProto.FLOAT)
        scales = self._op("Unsqueeze", self._op("Gather", "pieces.weight.scale", "ids"), self._ints(-1))
        states = [self._add_and_norm(self._op("Mul", pieces, scales), positions, "input_norm")]
        for index in range(self._shape.n_layers):
            states.append(self._layer(states[-1], f"layers.{index}"))
        return states

    def _layer(self, states: str, name: str) -> str:
        attended = self._attend(self._linear(states, f"{name}.query_key_value"))
        states = self._add_and_norm(
            self._linear(attended, f"{name}.attended"), states, f"{name}.attention_norm"
        )
        inner = self._op(
            "BiasGelu", self._product(states, f"{name}.expand"), f"{name}.expand.bias", domain=_FUSED
        )
        return self._add_and_norm(self._linear(inner, f"{name}.contract"), states, f"{name}.output_norm")

    def _attention(self, joined: str, output: str, *mask: str) -> list[onnx.NodeProto]:
        parts = [f"{output}.{part}" for part in ("query", "key", "value")]
        return [
            helper.make_node("Split", [joined], parts, axis=2),
            helper.make_node(
                "MultiHeadAttention", [*parts, *mask], [output], domain=_FUSED, num_heads=self._shape.n_heads
            ),
        ]

    def _reduce(self, states: Mapping[int, str], output: str) -> None:
        """Each [..., width] -> [..., kept layers, reduced width]"""
        reduced = [
            self._op("Add", self._op("MatMul", each, f"reduce.{layer}.weight"), f"reduce.{layer}.bias")
            for layer, each in states.items()
        ]
        stacked = [self._op("Unsqueeze", each, self._ints(-2)) for each in reduced]
        self._nodes.append(helper.make_node("Concat", stacked, [output], axis=-2))

    def _model(
        self, inputs: Signature, outputs: Signature, weights: Sequence[TensorProto]
    ) -> onnx.ModelProto:
        constants = [*weights, *self._constants.values()]
        graph = helper.make_graph(self._nodes, "encoder", _described(inputs), _described(outputs), constants)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)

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


class _FloatBuilder(_Builder):
    """Sentences are the rows of a padded batch."""

    def build(self, kept_layers: Sequence[int], weights: Sequence[TensorProto]) -> bytes:
        """The outputs are each word's states, and the unit mean of the last layer."""
        states = self._states(
            self._op("Slice", "positions", self._ints(0), self._op("Shape", "ids", start=1))
        )
        self._reduce({layer: self._op("MatMul", "pooling", states[layer]) for layer in kept_layers}, "words")
        mask = self._op("Unsqueeze", self._op("Cast", "mask", to=_FLOAT), self._ints(1))
        total = self._op("Squeeze", self._op("MatMul", mask, states[-1]), self._ints(1))
        self._nodes.append(
            helper.make_node("Div", [total, self._op("ReduceL2", total, axes=[1])], ["pooled"])
        )
        inputs: Signature = {
            "ids": (_INT64, ["batch", "pieces"]),
            "mask": (TensorProto.INT32, ["batch", "pieces"]),
            "pooling": (_FLOAT, ["batch", "n_words", "pieces"]),
        }
        outputs: Signature = {
            "words": (_FLOAT, ["batch", "n_words", len(kept_layers), "width"]),
            "pooled": (_FLOAT, ["batch", self._shape.width]),
        }
        return self._model(inputs, outputs, weights).SerializeToString()

    def _attend(self, query_key_value: str) -> str:
        output = f"{query_key_value}.attended"
        self._nodes += self._attention(query_key_value, output, "", "mask")
        return output

    def _product(self, states: str, name: str) -> str:
        # ONNX Runtime works this out once, when it loads the graph.
        floats = self._op("Mul", self._op("Cast", f"{name}.weight", to=_FLOAT), f"{name}.weight.scale")
        return self._op("MatMul", states, floats)


class _IntegerBuilder(_Builder):
    """Sentences lie end to end. No step lets one sentence touch another, not even by its rounding."""

    def __init__(self, shape: MiniLMShape, ranges: Ranges) -> None:
        super().__init__(shape)
        self._ranges = ranges

    def build(self, kept_layers: Sequence[int], weights: Sequence[TensorProto]) -> bytes:
        """The outputs are each piece's states, and its last layer."""
        states = self._states(self._op("Gather", "positions", "places"))
        self._reduce({layer: states[layer] for layer in kept_layers}, "reduced")
        self._nodes.append(helper.make_node("Identity", [states[-1]], ["last"]))
        inputs: Signature = {
            "ids": (_INT64, ["pieces"]),
            "places": (_INT64, ["pieces"]),
            "starts": (_INT64, ["sentences", 1]),
            "ends": (_INT64, ["sentences", 1]),
        }
        outputs: Signature = {
            "reduced": (_FLOAT, ["pieces", len(kept_layers), "width"]),
            "last": (_FLOAT, ["pieces", self._shape.width]),
        }
        model = self._model(inputs, outputs, weights)
        helper.set_model_props(model, {PACKED: "yes"})
        return model.SerializeToString()

    def _attend(self, query_key_value: str) -> str:
        """A loop over the sentences."""
        joined = self._op("Unsqueeze", query_key_value, self._ints(0))
        states: _Tensor = _FLOAT, [1, None, self._shape.width]
        nodes = [
            helper.make_node("Gather", ["starts", "sentence"], ["start"]),
            helper.make_node("Gather", ["ends", "sentence"], ["end"]),
            helper.make_node("Slice", [joined, "start", "end", self._ints(1)], ["own"]),
            *self._attention("own", "attended"),
            helper.make_node("Concat", ["before", "attended"], ["after"], axis=1),
            helper.make_node("Identity", ["goes"], ["goes_on"]),
        ]
        inputs: Signature = {"sentence": (_INT64, []), "goes": (TensorProto.BOOL, []), "before": states}
        outputs: Signature = {"goes_on": (TensorProto.BOOL, []), "after": states}
        body = helper.make_graph(nodes, "sentence", _described(inputs), _described(outputs))
        count = self._op("Size", "starts")
        nothing = self._op("ConstantOfShape", self._ints(1, 0, self._shape.width))
        attended = f"{query_key_value}.attended"
        self._nodes.append(helper.make_node("Loop", [count, "", nothing], [attended], body=body))
        return self._op("Squeeze", attended, self._ints(0))

    def _linear(self, states: str, name: str) -> str:
        if name not in self._ranges:
            return super()._linear(states, name)
        least, most = self._ranges[name]
        step = self._constant((most - least) / 255, np.float32)
        zero = self._constant(round(255 * least / (least - most)), np.uint8)
        factors = (
            self._op("QuantizeLinear", states, step, zero),
            f"{name}.weight",
            step,
            f"{name}.weight.scale",
        )
        return self._op("MatMulIntegerToFloat", *factors, zero, "", f"{name}.bias", domain=_FUSED)

    def _product(self, states: str, name: str) -> str:
        """Each piece has a scale of its own, so no other piece can blur it."""
        after_gelu = name.endswith("contract")
        zero = _GELU_ZERO if after_gelu else 128
        largest = self._op("ReduceMax", states if after_gelu else self._op("Abs", states), axes=[1])
        steps = self._op("Mul", largest, self._constant(1 / (255 - zero), np.float32))
        if after_gelu:
            steps = self._op("Max", steps, self._constant(_GELU_DEPTH / zero, np.float32))
        zero_point = self._constant(zero, np.uint8)
        zero_points = self._op("Expand", zero_point, self._op("Shape", "ids"))
        whole = self._op(
            "QuantizeLinear", states, self._op("Squeeze", steps, self._ints(1)), zero_points, axis=0
        )
        factors = whole, f"{name}.weight", self._constant(1, np.float32), f"{name}.weight.scale", zero_point
        return self._op("Mul", self._op("MatMulIntegerToFloat", *factors, domain=_FUSED), steps)


def _described(signature: Signature) -> list[onnx.ValueInfoProto]:
    return [helper.make_tensor_value_info(name, *tensor) for name, tensor in signature.items()]
