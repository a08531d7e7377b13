"""Writes a picture or a report whole or not at all, and never over the table that it is about."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paraphrase.errors import InputError


def check_destination(path: Path, suffixes: Sequence[str], table: Path, flag: str) -> None:
    """Refuses now what would fail, or destroy something, after the long work."""
    if path.suffix.lower() not in suffixes:
        fault = f"must end in {suffixes[0]}"
    elif path.exists() and (not path.is_file() or (table.exists() and path.samefile(table))):
        fault = "is a folder or the table itself"
    elif not path.resolve().parent.is_dir() or not os.access(path.resolve().parent, os.W_OK):
        fault = "is not in a folder that can be written to"
    else:
        return
    raise InputError("unwritable_file", f"{flag}: {path} {fault}.")


def save(path: Path, content: bytes) -> None:
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.write_bytes(content)
        draft.replace(target)
