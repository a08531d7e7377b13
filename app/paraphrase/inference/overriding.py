"""Letting a caller feed what an ONNX graph holds as a weight."""

from collections.abc import Mapping

FLOAT, INT8 = 1, 3  # ONNX's element types


def with_inputs(graph: bytes, weights: Mapping[str, int]) -> bytes:
    """Declare weights, by name and element type, as inputs of any shape. Left unfed, each keeps its value.

    Protocol Buffers merge when joined, so the declarations are simply appended. The numbers are those of
    onnx.proto's fields: model.graph 7, graph.input 11, name 1, type 2, tensor_type 1, elem_type 1.
    """
    inputs = (
        _field(11, _field(1, name.encode()) + _field(2, _field(1, bytes([1 << 3, element]))))
        for name, element in weights.items()
    )
    return graph + b"".join(_field(7, each) for each in inputs)


def _field(number: int, content: bytes) -> bytes:
    """One of under 128 bytes, whose length fits a byte."""
    return bytes([number << 3 | 2, len(content)]) + content
