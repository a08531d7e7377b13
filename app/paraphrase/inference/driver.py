"""What NVIDIA's driver says of the machine.

Asking ONNX Runtime instead would map hundreds of megabytes of kernels on machines with no GPU.
"""

import ctypes
import sys
from typing import NamedTuple

from paraphrase.errors import SetupError

# What ONNX Runtime's wheels are built for.
_LEAST_CUDA, _LEAST_CAPABILITY = (13, 0), (7, 5)
_CAPABILITY_ATTRIBUTES = 75, 76  # major and minor, in cuda.h


class Gpu(NamedTuple):
    name: str
    capability: tuple[int, int]
    cuda: tuple[int, int]  # the newest that the driver can run

    def __str__(self) -> str:
        return (
            f"{self.name}, of compute capability {_dotted(self.capability)}, "
            f"with a driver for CUDA {_dotted(self.cuda)}"
        )

    @property
    def advice(self) -> str:
        """The likeliest reason, should CUDA not work on it."""
        if self.capability < _LEAST_CAPABILITY:
            return f"ONNX Runtime needs compute capability {_dotted(_LEAST_CAPABILITY)} or more"
        if self.cuda < _LEAST_CUDA:
            return f"ONNX Runtime needs a driver for CUDA {_dotted(_LEAST_CUDA)} or later"
        return "It needs the `cuda` extra, free memory, and a build of ONNX Runtime for that capability"


def find_gpu() -> Gpu:
    """The first that CUDA_VISIBLE_DEVICES leaves, which is the one that would be used."""
    driver = _load_driver()
    version, device = ctypes.c_int(), ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.pointer(version))
    cuda = version.value // 1000, version.value % 1000 // 10
    if status := driver.cuInit(0) or driver.cuDeviceGet(ctypes.pointer(device), 0):
        raise SetupError(f"the NVIDIA driver, for CUDA {_dotted(cuda)}, found no usable GPU (error {status})")
    name = ctypes.create_string_buffer(256)
    driver.cuDeviceGetName(name, len(name), device)
    major, minor = ctypes.c_int(), ctypes.c_int()
    for value, attribute in zip((major, minor), _CAPABILITY_ATTRIBUTES, strict=True):
        driver.cuDeviceGetAttribute(ctypes.pointer(value), attribute, device)
    return Gpu(name.value.decode(errors="replace"), (major.value, minor.value), cuda)


def _load_driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError as error:
        raise SetupError("no NVIDIA driver was found") from error


def _dotted(version: tuple[int, int]) -> str:
    return f"{version[0]}.{version[1]}"
