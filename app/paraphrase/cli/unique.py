"""`mine --unique`: the collection without its duplicates, in the form that it came in."""

import shutil
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from paraphrase.documents.sources import Source
from paraphrase.errors import InputError
from paraphrase.measuring.saving import check_destination, save
from paraphrase.tables import check_output, write_table

_LINES = ".txt"


def check_unique(path: Path, source: Source, inputs: Sequence[Path]) -> None:
    if source.path.is_dir():
        if path.exists() or any(path.resolve().is_relative_to(each.resolve()) for each in inputs):
            raise _unwritable(f"--unique makes a new folder, outside the inputs, and {path} is not one.")
        if not path.resolve().parent.is_dir():
            raise _unwritable(f"Cannot write {path}: there is no folder {path.parent}.")
    elif len(source.columns) > 1:
        raise InputError(
            "invalid_request", "--unique keeps whole rows. Name one column of texts with --column."
        )
    elif path.suffix.lower() != _LINES:
        check_output(path, inputs)
    elif source.table or any("\n" in text for text in source.texts):
        raise _unwritable(
            f"{source.path} is not one text a line. Give --unique a table's name, such as out.csv."
        )
    else:
        for each in inputs:
            check_destination(path, (_LINES,), each, "--unique")


def write_unique(path: Path, source: Source, dropped: Collection[int], inputs: Sequence[Path]) -> None:
    """`dropped` counts in the source's texts. A row or a file that could not be read is kept."""
    places = {source.places[index] for index in dropped}
    texts = (text for index, text in enumerate(source.texts) if index not in dropped)
    try:
        if source.path.is_dir():
            _copy_folder(source.path, path, places)
        elif table := source.table:
            rows = (row.cells for row in table if row.number not in places)
            write_table(path, table.columns, rows, inputs=inputs, types=table.types)
        elif path.suffix.lower() == _LINES:
            save(path, "".join(f"{text}\n" for text in texts).encode())
        else:
            write_table(path, ["text"], ({"text": text} for text in texts), inputs=inputs)
    except OSError as error:
        raise _unwritable(f"Cannot write {path}: {error.strerror or error}.") from None


def _copy_folder(folder: Path, target: Path, dropped: Collection[int | str]) -> None:
    """Whole or not at all."""

    def ignored(parent: str, names: list[str]) -> list[str]:
        inside = Path(parent).relative_to(folder)
        return [name for name in names if (inside / name).as_posix() in dropped]

    with tempfile.TemporaryDirectory(dir=target.resolve().parent, prefix=".") as draft:
        copy = shutil.copytree(folder, Path(draft, "copy"), ignore=ignored, ignore_dangling_symlinks=True)
        Path(copy).rename(target)


def _unwritable(detail: str) -> InputError:
    return InputError("unwritable_file", detail)
