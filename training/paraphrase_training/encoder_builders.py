"""The encoder's two graphs, written node by node.

The exporter cannot share weights between graphs, nor emit ONNX Runtime's fused attention.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from paraphrase.inference.context_encoder import PACKED
from paraphrase_training.exporting import OPSET
from paraphrase_training.networks.minilm import NORM_EPSILON, MiniLMShape

_FUSED = "com.microsoft"
_IR_VERSION = 9
# GELU goes only this far below zero, so few of its 256 steps are spent there.
_GELU_DEPTH = 0.17
_GELU_ZERO = 16

# By a linear layer's name: the least and the most that it is given, for those that take one fixed scale.
Ranges = Mapping[str, tuple[float, float]]
_Tensor = tuple[int, list[str | int | None]]
_Signature = Mapping[str, _Tensor]
_FLOAT, _INT64 = TensorProto.FLOAT, TensorProto.INT64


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
        self, inputs: _Signature, outputs: _Signature, weights: Sequence[TensorProto]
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


class FloatBuilder(_Builder):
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
        inputs: _Signature = {
            "ids": (_INT64, ["batch", "pieces"]),
            "mask": (TensorProto.INT32, ["batch", "pieces"]),
            "pooling": (_FLOAT, ["batch", "n_words", "pieces"]),
        }
        outputs: _Signature = {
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


class IntegerBuilder(_Builder):
    """Sentences lie end to end. No step lets one sentence touch another, not even by its rounding."""

    def __init__(self, shape: MiniLMShape, ranges: Ranges) -> None:
        super().__init__(shape)
        self._ranges = ranges

    def build(self, kept_layers: Sequence[int], weights: Sequence[TensorProto]) -> bytes:
        """The outputs are each piece's states, and its last layer."""
        states = self._states(self._op("Gather", "positions", "places"))
        self._reduce({layer: states[layer] for layer in kept_layers}, "reduced")
        self._nodes.append(helper.make_node("Identity", [states[-1]], ["last"]))
        inputs: _Signature = {
            "ids": (_INT64, ["pieces"]),
            "places": (_INT64, ["pieces"]),
            "starts": (_INT64, ["sentences", 1]),
            "ends": (_INT64, ["sentences", 1]),
        }
        outputs: _Signature = {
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
        inputs: _Signature = {"sentence": (_INT64, []), "goes": (TensorProto.BOOL, []), "before": states}
        outputs: _Signature = {"goes_on": (TensorProto.BOOL, []), "after": states}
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


def _described(signature: _Signature) -> list[onnx.ValueInfoProto]:
    return [helper.make_tensor_value_info(name, *tensor) for name, tensor in signature.items()]
