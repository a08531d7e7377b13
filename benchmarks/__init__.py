"""Measurements and drills. Run each from the root of the repository: `python -m benchmarks.NAME`."""

import os

# It has to be set before ONNX Runtime is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
