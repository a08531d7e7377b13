"""Prints an image's requirements: those in pyproject.toml, with the extras named in the argument."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = [extra for extra in sys.argv[1].split(",") if extra]
for requirement in project["dependencies"]:
    # The GPU build of ONNX Runtime is 300 MB larger, and useless in an image without NVIDIA's libraries.
    if not requirement.startswith("onnxruntime"):
        print(requirement)
    elif "cuda" not in extras and not requirement.startswith("onnxruntime-gpu"):
        print(requirement.partition(";")[0])
for extra in extras:
    print(*project["optional-dependencies"][extra], sep="\n")
