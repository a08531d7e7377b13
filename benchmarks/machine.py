"""The processor, and the most matrix work that one of its cores does in ONNX Runtime."""

import json
import os
import platform
import re
import timeit
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from paraphrase.resources import available_cpus

# Rows, inner size and columns. The second is one sentence through the encoder's widest layer.
SHAPES = {"large": (1024, 1024, 1024), "sentence": (32, 384, 1536)}
VECTOR_EXTENSIONS = ("avx2", "avx512f", "avx_vnni", "avx512_vnni", "amx_int8", "asimddp", "i8mm")


def describe_machine() -> dict[str, object]:
    cpuinfo = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = re.search(r"model name\s*: (.+)", cpuinfo)
    return {
        "processor": name[1] if name else platform.processor() or platform.machine(),
        "extensions": [extension for extension in VECTOR_EXTENSIONS if extension in cpuinfo.split()],
        "cores": available_cpus(),
        "load_average": round(os.getloadavg()[0], 2),
        "python": platform.python_version(),
        "giga_operations_per_core": {
            f"{kind} {size}": round(matrix_rate(kind, *shape))
            for kind in ("float32", "int8")
            for size, shape in SHAPES.items()
        },
    }


def matrix_rate(kind: str, rows: int, inner: int, columns: int) -> float:
    """Billions of operations a second on one thread, a multiply-add counting as two. Best of ten."""
    import onnxruntime

    if kind == "int8":
        operator, left, right, product = "MatMulInteger", np.uint8, np.int8, TensorProto.INT32
    else:
        operator, left, right, product = "MatMul", np.float32, np.float32, TensorProto.FLOAT
    rng = np.random.default_rng(0)
    inputs = rng.integers(0, 60, (rows, inner)).astype(left)
    graph = helper.make_graph(
        [helper.make_node(operator, ["x", "w"], ["y"])],
        "ceiling",
        [helper.make_tensor_value_info("x", helper.np_dtype_to_tensor_dtype(inputs.dtype), inputs.shape)],
        [helper.make_tensor_value_info("y", product, [rows, columns])],
        [numpy_helper.from_array(rng.integers(0, 60, (inner, columns)).astype(right), "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    seconds = min(timeit.repeat(lambda: session.run(None, {"x": inputs}), number=3, repeat=10)) / 3
    return 2 * rows * inner * columns / seconds / 1e9


if __name__ == "__main__":
    print(json.dumps(describe_machine(), indent=2))
