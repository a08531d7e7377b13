"""ONNX Runtime, on the CPU or on CUDA."""

import contextlib
import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from paraphrase.errors import SetupError
from paraphrase.inference.driver import find_gpu
from paraphrase.inference.overriding import with_inputs

# Read once, at import: the Python switch comes after the first event.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

Device = Literal["cpu", "cuda"]
Feeds = Mapping[str, np.ndarray]

_CUDA = "CUDAExecutionProvider"
# TF32 would move probabilities away from the CPU's. Workers share the GPU, so none takes memory ahead.
_CUDA_OPTIONS = {"use_tf32": "0", "arena_extend_strategy": "kSameAsRequested"}
_ONLY_FATAL_MESSAGES = 4
_WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"


@dataclass(frozen=True)
class Runtime:
    device: Device = "cpu"
    # CUDA's way of working: float graphs, padded batches and bound buffers. The CPU can work so too, slower.
    batched: bool = False


class Graph:
    """One ONNX graph. Each run takes one thread; callers bring the parallelism."""

    def __init__(self, path: Path, runtime: Runtime, replaceable: Mapping[str, int] | None = None) -> None:
        """`replaceable` names weights, with their element types, that a run may feed."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = _ONLY_FATAL_MESSAGES
        # Shapes change with every text, and an arena would keep the largest request's memory for good.
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = False
        source: Path | bytes = path
        if replaceable:
            source = with_inputs(path.read_bytes(), replaceable)
            options.add_session_config_entry(_WEIGHTS_FOLDER, str(path.parent))
        providers = [(_CUDA, _CUDA_OPTIONS)] if runtime.device == "cuda" else []
        try:
            self._session = onnxruntime.InferenceSession(
                source,
                options,
                providers=[*providers, "CPUExecutionProvider"],
                enable_fallback=False,
                # On the CPU the fused kernel is the slower one, by an eighth of the encoder's time.
                disabled_optimizers=[] if providers else ["SkipLayerNormFusion"],
            )
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise SetupError(f"{path} does not load on {runtime.device}: {one_line(error)}") from error
        if runtime.device == "cuda" and self._session.get_providers()[0] != _CUDA:
            raise SetupError("ONNX Runtime could not load CUDA 13 and cuDNN 9")
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self.runtime = runtime
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._replaceable = list(replaceable or ())
        self._outputs = [node.name for node in self._session.get_outputs()]

    def run(self, feeds: Feeds) -> list[np.ndarray]:
        """Feeds that the graph does not take are ignored: a recipe may leave branches out."""
        names = self._inputs + [name for name in self._replaceable if name in feeds]
        if not self.runtime.batched:
            return self._session.run(self._outputs, {name: feeds[name] for name in names})
        binding = self._session.io_binding()
        buffers = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(
                np.ascontiguousarray(feeds[name]), self.runtime.device
            )
            for name in names
        }
        for name, buffer in buffers.items():
            binding.bind_ortvalue_input(name, buffer)
        for name in self._outputs:
            binding.bind_output(name, self.runtime.device)
        self._session.run_with_iobinding(binding)
        return binding.copy_outputs_to_cpu()


def cuda_runtime() -> Runtime:
    """Load NVIDIA's libraries. Only a real inference shows that they work."""
    if _CUDA not in onnxruntime.get_available_providers():
        raise SetupError("this build of ONNX Runtime has no CUDA provider")
    find_gpu()
    onnxruntime.set_default_logger_severity(_ONLY_FATAL_MESSAGES)
    # It reports missing libraries on standard output, which belongs to the caller.
    with contextlib.redirect_stdout(io.StringIO()):
        onnxruntime.preload_dlls()
    return Runtime("cuda", batched=True)


def describe_build() -> str:
    support = "with" if _CUDA in onnxruntime.get_available_providers() else "without"
    return f"ONNX Runtime {onnxruntime.__version__}, built {support} CUDA"


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:300]
