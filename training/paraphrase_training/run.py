"""One training run: its recipe, its data, and the folder where the steps leave their work."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel

from paraphrase.downloads import downloads_folder
from paraphrase.inference.bundle import FORMAT_VERSION, MANIFEST, Bundle, Manifest, checksum
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.options import ModelName
from paraphrase.settings import load_settings
from paraphrase.syntax import open_parser
from paraphrase.text import TEXT_VERSION
from paraphrase_training.disk_cache import DiskCache

if TYPE_CHECKING:
    from paraphrase_training.recipe import Recipe

# The graph that each model needs last.
_MODEL_GRAPHS: dict[ModelName, str] = {"wurae": "sentence.onnx", "hybrid": "sentence_hybrid.onnx"}


@dataclass(frozen=True)
class Run:
    """Each step adds its files to the working bundle, and later steps read it as the service would."""

    recipe: "Recipe"
    data: Path
    work: Path

    @property
    def bundle_folder(self) -> Path:
        return self.work / "bundle"

    def models(self) -> Models:
        return Models(
            Bundle(self.bundle_folder),
            Runtime(),
            open_parser(self.recipe.parser.name),
            downloads=downloads_folder(load_settings().downloads),
        )

    def cache(self) -> DiskCache:
        return DiskCache(self.work)

    def scratch(self, name: str, *inputs: object, suffix: str = ".pt") -> Path:
        """A path for a checkpoint or a cache. It changes with the inputs, so stale work is never resumed."""
        described = [each.model_dump() if isinstance(each, BaseModel) else each for each in inputs]
        text = json.dumps([self.recipe.seed, TEXT_VERSION, str(self.data.resolve()), described], default=str)
        self.work.mkdir(parents=True, exist_ok=True)
        return self.work / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}{suffix}"

    def add_to_bundle(self, files: dict[str, bytes | None]) -> None:
        """Write the files, or remove those given as None, and bring the manifest up to date."""
        folder = self.bundle_folder
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            if content is None:
                (folder / name).unlink(missing_ok=True)
            else:
                self.write(folder / name, content)
        names = sorted(path.name for path in folder.iterdir() if path.name != MANIFEST)
        manifest = Manifest(
            format=FORMAT_VERSION,
            models=[model for model, graph in _MODEL_GRAPHS.items() if graph in names],
            parser=self.recipe.parser.name,
            terms=self.recipe.terms,
            seed=self.recipe.seed,
            corpora=self.recipe.corpora(),
            recipe=self.recipe.model_dump(mode="json"),
            files={name: checksum(folder / name) for name in names},
        )
        self.write(folder / MANIFEST, (manifest.model_dump_json(indent=1) + "\n").encode())

    def write(self, path: Path, content: bytes) -> None:
        """Whole or not at all, so that a killed step leaves nothing that looks finished."""
        partial = self.work / f"{path.name}.partial"
        partial.write_bytes(content)
        partial.replace(path)


def shipped_files(*names: str) -> dict[str, bytes | None]:
    bundle = Bundle()
    return {name: bundle.path(name).read_bytes() for name in names}
