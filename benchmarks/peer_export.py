"""Downloads the peers' model and makes the int8 graph, once, before anything is timed.

The graph is written directly in ONNX Runtime's fused operators, so that the peer's speed does not depend on
an optimiser recognising what one version of transformers exports.
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import SentenceTransformer

from benchmarks.peer import EXPORT, INT8_GRAPH, MODEL, int8_encoder

CHECK_TEXTS = ["The firm was sold last year, after long talks.", "如何学好英语？", "Метро открылось."]


class BertGraph:
    def __init__(self, weights: dict[str, np.ndarray], heads: int, epsilon: float) -> None:
        self._weights = weights
        self._heads = heads
        self._epsilon = epsilon
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def build(self, layers: int) -> onnx.ModelProto:
        ids, mask = (self._node("Cast", [name], domain="", to=TensorProto.INT32) for name in ("ids", "mask"))
        word, position, segment = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        inputs = [ids, "", word, position + segment[0], "", *self._both("embeddings.LayerNorm"), mask]
        states = self._node("EmbedLayerNormalization", inputs, epsilon=self._epsilon)
        self._nodes[-1].output.append("lengths")
        for layer in range(layers):
            states = self._layer(states, f"encoder.layer.{layer}")
        graph = helper.make_graph(
            self._nodes,
            "peer",
            [
                helper.make_tensor_value_info(name, TensorProto.INT64, ["rows", "tokens"])
                for name in ("ids", "mask")
            ],
            [helper.make_tensor_value_info(states, TensorProto.FLOAT, ["rows", "tokens", word.shape[1]])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _layer(self, states: str, name: str) -> str:
        weights, biases = zip(
            *(self._both(f"{name}.attention.self.{part}") for part in ("query", "key", "value")), strict=True
        )
        inputs = [states, np.concatenate(weights).T, np.concatenate(biases), "lengths"]
        attended = self._node("Attention", inputs, num_heads=self._heads)
        states = self._add_and_normalise(attended, states, f"{name}.attention.output")
        weight, bias = self._both(f"{name}.intermediate.dense")
        wide = self._node("BiasGelu", [self._node("MatMul", [states, weight.T], domain=""), bias])
        return self._add_and_normalise(wide, states, f"{name}.output")

    def _add_and_normalise(self, change: str, states: str, name: str) -> str:
        weight, bias = self._both(f"{name}.dense")
        inputs = [
            self._node("MatMul", [change, weight.T], domain=""),
            states,
            *self._both(f"{name}.LayerNorm"),
            bias,
        ]
        return self._node("SkipLayerNormalization", inputs, epsilon=self._epsilon)

    def _both(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _node(
        self, kind: str, inputs: list[str | np.ndarray], domain: str = "com.microsoft", **attributes: float
    ) -> str:
        output = f"{kind}_{len(self._nodes)}"
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._nodes.append(helper.make_node(kind, names, [output], output, domain=domain, **attributes))
        return output

    def _constant(self, value: np.ndarray) -> str:
        self._constants.append(
            numpy_helper.from_array(np.ascontiguousarray(value), f"constant_{len(self._constants)}")
        )
        return self._constants[-1].name


def main() -> None:
    model = SentenceTransformer(MODEL, device="cpu")
    bert = model[0].auto_model
    weights = {name: tensor.numpy() for name, tensor in bert.state_dict().items()}
    graph = BertGraph(weights, bert.config.num_attention_heads, bert.config.layer_norm_eps)
    EXPORT.mkdir(parents=True, exist_ok=True)
    model.tokenizer.backend_tokenizer.save(str(EXPORT / "tokenizer.json"))
    # Seven bits of range keep the sums from overflowing on processors without VNNI.
    quantize_dynamic(
        graph.build(bert.config.num_hidden_layers),
        INT8_GRAPH,
        op_types_to_quantize=["MatMul", "Attention"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    agreement = (
        (int8_encoder()(CHECK_TEXTS) * model.encode(CHECK_TEXTS, normalize_embeddings=True)).sum(axis=1).min()
    )
    if agreement < 0.97:
        INT8_GRAPH.unlink()
        raise SystemExit(f"The int8 peer does not match the model: cosine {agreement:.3f}.")
    print(f"Made {INT8_GRAPH}; its least cosine with the float model is {agreement:.3f}.")


if __name__ == "__main__":
    main()
