"""The entailment model as two ONNX graphs without weights. Running this module rewrites the shipped ones.

They are written node by node: the exporter would put the weights in, and multiply every piece by all 512
distances where a sentence pair uses about 80.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from paraphrase.downloads.deberta import ROTATION_BLOCK, Place, Shape, layout, rotation
from paraphrase.downloads.deep import FLOAT_GRAPH, GRAPHS, INTEGER_GRAPH

MDEBERTA = Shape(
    n_layers=12, n_heads=12, width=768, inner_width=3072, n_buckets=256, max_pieces=512, norm_epsilon=1e-7
)
_FUSED = "com.microsoft"
_OPSET, _IR_VERSION = 17, 9


def write_graphs(shape: Shape, folder: Path) -> None:
    for name in (INTEGER_GRAPH, FLOAT_GRAPH):
        (folder / name).write_bytes(_Builder(shape, integer=name == INTEGER_GRAPH).build())


def _reference(name: str, place: Place) -> TensorProto:
    tensor = TensorProto(
        name=name,
        dims=place.dims,
        data_type=helper.np_dtype_to_tensor_dtype(place.dtype),
        data_location=TensorProto.EXTERNAL,
    )
    for key, value in (("location", place.file), ("offset", place.offset), ("length", place.n_bytes)):
        tensor.external_data.add(key=key, value=str(value))
    return tensor


class _Builder:
    def __init__(self, shape: Shape, *, integer: bool) -> None:
        self._shape = shape
        self._integer = integer
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, np.ndarray] = {
            "rotation": rotation(),
            # Three products add up to a score: content with content, and each side with the distance.
            "temperature": np.array(1 / math.sqrt(3 * shape.width / shape.n_heads), np.float32),
        }

    def build(self) -> bytes:
        """The inputs are those of `inference.entailment`. The output is three logits for each row."""
        states = self._norm("pieces", "input_norm")
        n_rows = self._op("Shape", "pieces", end=1)
        sizes = self._op("Concat", n_rows, self._ints(self._shape.n_heads, 1, 1), axis=0)
        distances = self._op("Expand", "distances", sizes)
        reverse = self._swap(distances)
        for layer in range(self._shape.n_layers - 1):
            states = self._layer(states, layer, distances, reverse)
        distances = self._first(distances, 2)
        states = self._layer(states, self._shape.n_layers - 1, distances, self._swap(distances))
        pooled = self._op("MatMul", self._op("Squeeze", states, self._ints(1)), "pooler.weight")
        pooled = self._op("BiasGelu", pooled, "pooler.bias", domain=_FUSED)
        self._nodes.append(
            helper.make_node("Gemm", [pooled, "classifier.weight", "classifier.bias"], ["logits"])
        )
        describe = helper.make_tensor_value_info
        inputs = [
            describe("pieces", TensorProto.FLOAT, ["batch", "length", self._shape.width]),
            describe("padding", TensorProto.FLOAT, ["batch", 1, 1, "length"]),
            describe("buckets", TensorProto.INT64, ["n_buckets"]),
            describe("distances", TensorProto.INT64, ["length", "length"]),
        ]
        used = {name for node in self._nodes for name in node.input}
        weights = [_reference(name, place) for name, place in layout(self._shape).items() if name in used]
        weights += [
            numpy_helper.from_array(each, name) for name, each in self._constants.items() if name in used
        ]
        outputs = [describe("logits", TensorProto.FLOAT, ["batch", 3])]
        graph = helper.make_graph(
            self._nodes, "entailment", [each for each in inputs if each.name in used], outputs, weights
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION).SerializeToString()

    def _layer(self, states: str, layer: int, distances: str, reverse: str) -> str:
        parts = [f"{layer}.{part}" for part in ("query", "key", "value")]
        by_head = self._ints(0, 0, -1, self._shape.width // self._shape.n_heads)
        joined = self._op("Reshape", self._linear(states, f"{layer}.query_key_value"), by_head)
        joined = self._op("Transpose", joined, perm=[0, 2, 1, 3])
        self._nodes.append(helper.make_node("Split", [joined], parts, axis=1))
        query, key, value = parts
        if layer == self._shape.n_layers - 1:  # the classifier reads the first piece alone
            query, states = self._first(query, 2), self._first(states, 1)
        scores = self._op("MatMul", query, self._swap(key))
        scores = self._op("Add", scores, self._by_distance(query, f"{layer}.distance_keys", distances))
        scores = self._op(
            "Add", scores, self._swap(self._by_distance(key, f"{layer}.distance_queries", reverse))
        )
        scores = self._op("Mul", scores, "temperature")
        if not self._integer:  # the 8-bit graph reads one row at a time
            scores = self._op("Add", scores, "padding")
        attended = self._op("MatMul", self._op("Softmax", scores), value)
        attended = self._op(
            "Reshape", self._op("Transpose", attended, perm=[0, 2, 1, 3]), self._ints(0, 0, -1)
        )
        change = self._linear(attended, f"{layer}.attended")
        states = self._norm(self._op("Add", change, states), f"{layer}.attention_norm")
        inner = self._product(states, f"{layer}.expand")
        inner = self._op("BiasGelu", inner, f"{layer}.expand.bias", domain=_FUSED)
        change = self._linear(inner, f"{layer}.contract")
        return self._norm(self._op("Add", change, states), f"{layer}.output_norm")

    def _by_distance(self, content: str, table: str, distances: str) -> str:
        in_use = self._op("Transpose", self._op("Gather", table, "buckets", axis=1), perm=[0, 2, 1])
        return self._op("GatherElements", self._op("MatMul", content, in_use), distances, axis=3)

    def _linear(self, states: str, name: str) -> str:
        return self._op("Add", self._product(states, name), f"{name}.bias")

    def _product(self, states: str, name: str) -> str:
        if not self._integer:
            # The model overflows in float16. ONNX Runtime casts once, when it loads the graph.
            return self._op("MatMul", states, self._op("Cast", f"{name}.half", to=TensorProto.FLOAT))
        blocks = self._op("Reshape", states, self._ints(0, 0, -1, ROTATION_BLOCK))
        turned = self._op("Reshape", self._op("MatMul", blocks, "rotation"), self._ints(0, 0, -1))
        # Pieces differ tenfold in size too, so each is brought to the same range.
        largest = self._op("ReduceMax", self._op("Abs", turned), axes=[2])
        level = self._op("Div", turned, largest)
        product = self._op("DynamicQuantizeMatMul", level, f"{name}.int8", f"{name}.scale", domain=_FUSED)
        return self._op("Mul", product, largest)

    def _norm(self, states: str, name: str) -> str:
        weights = f"{name}.weight", f"{name}.bias"
        return self._op("LayerNormalization", states, *weights, epsilon=self._shape.norm_epsilon)

    def _first(self, tensor: str, axis: int) -> str:
        return self._op("Slice", tensor, self._ints(0), self._ints(1), self._ints(axis))

    def _swap(self, tensor: str) -> str:
        return self._op("Transpose", tensor, perm=[0, 1, 3, 2])

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def _ints(self, *values: int) -> str:
        name = f"ints{list(values)}"
        self._constants[name] = np.array(values, np.int64)
        return name


if __name__ == "__main__":
    write_graphs(MDEBERTA, GRAPHS)
