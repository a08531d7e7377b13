"""An adapted bundle's folder, and what its manifest says was done."""

import json
import shutil
from pathlib import Path
from typing import Any

from paraphrase.inference.bundle import MANIFEST, Bundle, checksum


def assemble(base: Bundle, graphs: dict[str, bytes], folder: Path) -> None:
    """The base bundle with some graphs replaced, and a blank record of this adaptation."""
    for name in base.manifest.files:
        if name in graphs:
            (folder / name).write_bytes(graphs[name])
        else:
            shutil.copyfile(base.path(name), folder / name)
    manifest = _read(base.folder)
    manifest |= {"shared": [], "adaptations": [*base.manifest.adaptations, {}]}
    manifest["files"] |= {name: checksum(folder / name) for name in graphs}
    _write(folder, manifest)


def record_adaptation(folder: Path, record: dict[str, Any]) -> None:
    manifest = _read(folder)
    manifest["adaptations"][-1] = record
    _write(folder, manifest)


def _read(folder: Path) -> dict[str, Any]:
    return json.loads((folder / MANIFEST).read_bytes())


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n")
