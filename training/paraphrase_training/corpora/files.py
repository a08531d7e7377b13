"""The files of a data folder."""

import gzip
import json
from pathlib import Path
from typing import Any


class CorpusError(ValueError):
    """A corpus or recipe that is missing or cannot be read."""


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, gzipped or not, with any BOM and line ends."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            return file.read()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise CorpusError(f"Cannot read {path}: {error}") from error


def read_rows(path: Path) -> list[dict[str, Any]]:
    """The objects of a JSON Lines file."""
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            try:
                rows.append(json.loads(line))
            except json.JSONDecodeError as error:
                raise CorpusError(f"{path}, line {number}: not JSON ({error.msg}).") from error
    return rows
