"""What a download is, and finding it once it is installed."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from paraphrase.errors import SetupError

RECEIPT = "installed.json"


class _File(BaseModel):
    size: int
    checksum: str


class Receipt(BaseModel):
    edition: str
    files: dict[str, _File]


@dataclass(frozen=True)
class Download:
    name: str
    summary: str  # what it adds, and its size
    repository: str
    revision: str
    checksums: Mapping[str, str]  # the makers' files, by their path in the repository: SHA-256
    # Reads the makers' files from the first folder, and writes those that are served to the second.
    convert: Callable[[Path, Path], None]
    format: int = 1  # raise it when `convert` writes something else

    @property
    def command(self) -> str:
        return f"paraphrase download {self.name}"

    @property
    def edition(self) -> str:
        """Changes whenever the served files would."""
        described = json.dumps([self.format, dict(self.checksums)], sort_keys=True)
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def find(self, downloads: Path | None) -> "Installed | None":
        """None when it is not installed, or was for another release. Reads no large file."""
        if downloads is None:
            return None
        folder = downloads / self.name
        try:
            receipt = Receipt.model_validate_json((folder / RECEIPT).read_bytes())
            if receipt.edition != self.edition:
                return None
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValidationError) as error:
            raise _damaged(self, folder, f"{RECEIPT} cannot be read") from error
        for name, file in receipt.files.items():
            if not (folder / name).is_file() or (folder / name).stat().st_size != file.size:
                raise _damaged(self, folder, f"{name} is missing or cut short")
        return Installed(self, folder, receipt)

    def write_receipt(self, folder: Path) -> None:
        files = {
            path.relative_to(folder).as_posix(): _File(size=path.stat().st_size, checksum=checksum(path))
            for path in sorted(folder.rglob("*"))
            if path.is_file()
        }
        (folder / RECEIPT).write_text(Receipt(edition=self.edition, files=files).model_dump_json(indent=1))


@dataclass(frozen=True)
class Installed:
    download: Download
    folder: Path
    receipt: Receipt

    def path(self, name: str) -> Path:
        """Reads the whole file, to check it."""
        file = self.receipt.files.get(name)
        if file is None or checksum(self.folder / name) != file.checksum:
            raise _damaged(self.download, self.folder, f"{name} does not match its checksum")
        return self.folder / name


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _damaged(download: Download, folder: Path, cause: str) -> SetupError:
    return SetupError(f"The download in {folder} is damaged: {cause}. Run `{download.command}` again.")
