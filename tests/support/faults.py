"""Operations that a real worker runs for the tests. It finds this module through PYTHONPATH."""

import os
import time
from pathlib import Path

from pydantic import RootModel


def own_pid(detector, call):
    """Once the file that the body names exists, if it names one."""
    while call.body and not Path(call.body.decode()).exists():
        time.sleep(0.01)
    return RootModel[int](os.getpid()), []


def read_standard_input(detector, call):
    return RootModel[str](os.read(0, 1).decode()), []


def fail(detector, call):
    raise RuntimeError("Only this request is at fault.")


def spoil_inference(detector, call):
    """As after a fatal CUDA error: every later run in this process fails."""
    import onnxruntime

    def run(*arguments, **options):
        raise RuntimeError("CUDA failure 700: an illegal memory access was encountered")

    onnxruntime.InferenceSession.run = onnxruntime.InferenceSession.run_with_iobinding = run
    return own_pid(detector, call)
