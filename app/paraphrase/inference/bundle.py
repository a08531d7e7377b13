"""A folder of models, checked against its manifest."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from paraphrase.errors import SetupError

FORMAT_VERSION = 2
COMMERCIAL = "commercial"
MANIFEST = "manifest.json"


class Manifest(BaseModel):
    format: int
    # From the least accurate to the most. A name that this release does not know is passed over.
    models: list[str]
    parser: str
    seed: int
    corpora: list[str]
    recipe: dict[str, Any]
    files: dict[str, str]
    # Since format 2: those of `files` that lie in the folder above, with the bundle that shares them.
    shared: list[str] = []
    terms: Literal["commercial", "non-commercial"] = "non-commercial"
    # Every `paraphrase-train adapt` since the bundle was trained, the oldest first.
    adaptations: list[dict[str, Any]] = []


class Bundle:
    def __init__(self, folder: Path | None = None) -> None:
        is_shipped = folder == Path(COMMERCIAL) and not Path(COMMERCIAL).is_dir()
        self.folder = released_folder() / COMMERCIAL if is_shipped else folder or released_folder()
        self.manifest = self._read_manifest()
        for name, expected in self.manifest.files.items():
            try:
                is_intact = checksum(self.path(name)) == expected
            except OSError as error:
                raise self._damaged(f"{name} cannot be read ({error.strerror})") from error
            if not is_intact:
                raise self._damaged(f"{name} does not match its checksum")

    def __contains__(self, name: str) -> bool:
        return name in self.manifest.files

    def path(self, name: str) -> Path:
        if name not in self:
            raise self._damaged(f"it has no {name}")
        return (self.folder.resolve().parent if name in self.manifest.shared else self.folder) / name

    def fingerprint(self, *names: str) -> str:
        """Changes whenever one of the named files does; with no names, any file."""
        files = {name: self.manifest.files.get(name) for name in names} or self.manifest.files
        return hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:16]

    def _read_manifest(self) -> Manifest:
        try:
            fields = json.loads((self.folder / MANIFEST).read_bytes())
        except OSError as error:
            raise SetupError(
                f"No model bundle in {self.folder}: {MANIFEST} cannot be read ({error.strerror}). "
                "Point PARAPHRASE_MODELS at a bundle's folder, or unset it."
            ) from error
        except ValueError as error:
            raise self._damaged(f"{MANIFEST} is not JSON") from error
        version = fields.get("format") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise SetupError(
                f"The model bundle in {self.folder} has format {version}, newer than this release reads "
                f"({FORMAT_VERSION}). Upgrade paraphrase."
            )
        try:
            return Manifest.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise self._damaged(f"{MANIFEST} is not valid ({where}: {first['msg']})") from error

    def _damaged(self, cause: str) -> SetupError:
        return SetupError(f"The model bundle in {self.folder} is damaged: {cause}. Copy or export it again.")


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def released_folder() -> Path:
    """Inside the package when installed from a wheel, at the top of a checkout otherwise."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "models"
    return installed if installed.is_dir() else package.parents[1] / "models"
