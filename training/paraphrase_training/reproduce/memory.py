"""Results kept in the work folder, so that a killed command goes on where it stopped."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


def remembered(path: Path, compute: Callable[[], Any]) -> Any:
    """What `compute` returns, by way of JSON. The file is written whole or not at all."""
    if not path.exists():
        content = json.dumps(compute(), ensure_ascii=False)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(content, encoding="utf-8")
        partial.replace(path)
    return json.loads(path.read_bytes())


def digest(*inputs: object) -> str:
    """For a file's name, so that work on other inputs is never taken up."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]
