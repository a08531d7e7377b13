"""What a network does otherwise while it is exported, to the same result in fewer nodes.

On one pair of sentences a node's arithmetic takes less time than starting the node does.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

is_exporting = torch.onnx.is_in_onnx_export

# Torch keeps an LSTM's gates as input, forget, cell, output; ONNX as input, output, forget, cell.
_GATE_ORDER = (0, 3, 1, 2)


class _LSTM(torch.autograd.Function):
    """ONNX's own node, which takes both directions and each row's length. Tracing needs only its shape."""

    @staticmethod
    def forward(context: Any, directions: int, width: int, units: Tensor, *others: Tensor) -> Tensor:
        return units.new_zeros(units.size(0), units.size(1), directions * width)

    @staticmethod
    def symbolic(graph: Any, directions: int, width: int, units: Any, *others: Any) -> Any:
        steps = graph.op("Transpose", units, perm_i=[1, 0, 2])
        direction = "bidirectional" if directions == 2 else "forward"
        states = graph.op("LSTM", steps, *others, direction_s=direction, hidden_size_i=width)
        shape = graph.op("Constant", value_t=torch.tensor([0, 0, -1]))
        return graph.op("Reshape", graph.op("Transpose", states, perm_i=[2, 0, 1, 3]), shape)


class _Halves(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor) -> tuple[Tensor, ...]:
        return tuple(half.clone() for half in rows.chunk(2))

    @staticmethod
    def symbolic(graph: Any, rows: Any) -> Any:
        return graph.op("Split", rows, axis_i=0, outputs=2)


def lstm_node(directions: Sequence[nn.LSTM], units: Tensor, length: Tensor) -> Tensor:
    """[batch, steps, directions * width]. A second direction reads backwards."""
    width = directions[0].hidden_size
    rows = torch.cat([torch.arange(gate * width, (gate + 1) * width) for gate in _GATE_ORDER])

    def stacked(name: str) -> Tensor:
        return torch.stack([getattr(each, f"{name}_l0").index_select(0, rows) for each in directions])

    biases = torch.cat([stacked("bias_ih"), stacked("bias_hh")], 1)
    weights = stacked("weight_ih"), stacked("weight_hh"), biases
    return _LSTM.apply(len(directions), width, units, *weights, length.to(torch.int32))


def squared(inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """A pair's inputs with both sides as long as the longer. The padding repeats the last unit."""
    sizes = torch.stack([inputs["length_a"], inputs["length_b"]]).amax(1)
    steps = torch.arange(sizes.max())  # type: ignore[call-overload]
    words = dict(zip("ab", torch.minimum(steps, sizes[:, None] - 1).unbind(), strict=True))
    result = {**inputs, "cells": inputs["cells"].index_select(2, words["a"]).index_select(3, words["b"])}
    for side in "ab":
        for name in (f"{kind}_{side}" for kind in ("units", "cues", "states")):
            if name in inputs:
                result[name] = inputs[name].index_select(1, words[side])
        if (name := f"phrases_{side}") in inputs:
            result[name] = inputs[name].index_select(1, words[side].clamp(max=inputs[name].size(1) - 1))
    return result


def on_both_sides(
    function: Callable[..., Tensor], first: Sequence[Tensor], second: Sequence[Tensor], *, at_once: bool
) -> Sequence[Tensor]:
    """`at_once` needs sides of one shape. It costs far less than two passes when the layers are narrow."""
    if not at_once:
        return function(*first), function(*second)
    rows = function(*map(torch.cat, zip(first, second, strict=True)))
    return _Halves.apply(rows) if is_exporting() else rows.chunk(2)
