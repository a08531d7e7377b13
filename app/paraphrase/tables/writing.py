"""Writes a table whole or not at all, and never over an input."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from paraphrase.errors import InputError
from paraphrase.tables.delimited import write_delimited
from paraphrase.tables.json_lines import write_json_lines

FORMATS = (".csv", ".tsv", ".jsonl", ".xlsx", ".parquet")


def check_output(path: str | Path, inputs: Iterable[str | Path] = ()) -> None:
    """Call this before long work: it refuses now what `write_table` would refuse at the end."""
    path = Path(path)
    if path.suffix.lower() not in FORMATS:
        raise _unwritable(f"The name {path} must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}.")
    if path.exists():
        if any(Path(source).exists() and path.samefile(source) for source in inputs):
            raise _unwritable(f"{path} is an input, and is never overwritten. Give --output another name.")
        if not path.is_file():
            raise _unwritable(f"Cannot write {path}: it is a folder or a device.")
        if not os.access(path, os.W_OK):
            raise _unwritable(f"Cannot write {path}: it is read-only.")
    if not path.resolve().parent.is_dir():
        raise _unwritable(f"Cannot write {path}: there is no folder {path.parent}.")
    with _naming_failures(path):
        tempfile.TemporaryFile(dir=path.resolve().parent).close()


def write_table(
    path: str | Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    *,
    inputs: Iterable[str | Path] = (),
    types: Mapping[str, Any] | None = None,
) -> None:
    """Streams the rows to the format that the name's ending picks. A missing key is an empty cell.

    `types` fixes the type of some Parquet columns, as `float` or an Arrow type. The rest follow their values.
    """
    check_output(path, inputs)
    suffix, target = Path(path).suffix.lower(), Path(path).resolve()
    draft = target.with_name(f".{target.name}.draft")
    try:
        with _naming_failures(Path(path)):
            draft.unlink(missing_ok=True)
            draft.touch(exist_ok=False)
            if target.exists():
                shutil.copymode(target, draft)
            _write(draft, suffix, columns, rows, types or {})
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _write(
    path: Path,
    suffix: str,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    types: Mapping[str, Any],
) -> None:
    if suffix == ".xlsx":
        from paraphrase.tables.xlsx import write_xlsx

        write_xlsx(path, columns, rows)
    elif suffix == ".parquet":
        from paraphrase.tables.parquet import write_parquet

        write_parquet(path, columns, rows, types)
    elif suffix == ".jsonl":
        write_json_lines(path, columns, rows)
    else:
        write_delimited(path, columns, rows, "\t" if suffix == ".tsv" else ",")


@contextlib.contextmanager
def _naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unwritable(f"Cannot write {path}: {error.strerror or error}.") from None


def _unwritable(detail: str) -> InputError:
    return InputError("unwritable_file", detail)
