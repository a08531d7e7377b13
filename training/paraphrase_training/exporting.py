"""Torch networks to ONNX graphs, and back."""

import copy
import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from paraphrase.inference.runtime import Feeds

OPSET = 17
_PREFIX = "network."


class _ByName(nn.Module):
    def __init__(self, network: nn.Module, names: Sequence[str]) -> None:
        super().__init__()
        self.network = network
        self.names = names

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.network(**dict(zip(self.names, inputs, strict=True)))


def to_onnx(
    network: nn.Module, example: Feeds, free_axes: Mapping[str, int], outputs: Sequence[str]
) -> bytes:
    """Export `network(**example)`. `free_axes` counts the leading axes that vary: by default one."""
    axes = {name: {axis: f"{name}_{axis}" for axis in range(free_axes.get(name, 1))} for name in example}
    wrapped = _ByName(copy.deepcopy(network).cpu(), list(example)).eval()
    file = io.BytesIO()
    with warnings.catch_warnings():
        # Only the TorchScript exporter turns a scripted loop into `Loop`, and it warns of its own age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            wrapped,
            tuple(torch.tensor(array) for array in example.values()),
            file,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=OPSET,
            dynamo=False,
            # Unfolded weights keep their torch names and shapes, so they can be loaded back.
            do_constant_folding=False,
        )
    graph = onnx.load_from_string(file.getvalue())
    _add_unused_weights(graph, wrapped)
    del graph.graph.value_info[:]
    for output in graph.graph.output:
        for index, dimension in enumerate(output.type.tensor_type.shape.dim):
            dimension.dim_param = f"{output.name}_{index}"
    return graph.SerializeToString()


def load_weights(network: nn.Module, graph: Path) -> None:
    """Fill a network of the same shape from a graph that `to_onnx` wrote."""
    weights = {
        tensor.name.removeprefix(_PREFIX): torch.tensor(numpy_helper.to_array(tensor))
        for tensor in onnx.load(graph).graph.initializer
        if tensor.name.startswith(_PREFIX)
    }
    network.load_state_dict({name.removesuffix(".kept"): weight for name, weight in weights.items()})
    network.eval()


def _add_unused_weights(graph: onnx.ModelProto, wrapped: nn.Module) -> None:
    """The exporter drops what serving never runs, such as a decoder, and merges equal tensors."""
    present = {tensor.name for tensor in graph.graph.initializer}
    for name, weight in wrapped.state_dict().items():
        if name not in present:
            graph.graph.initializer.append(numpy_helper.from_array(weight.numpy(), f"{name}.kept"))
