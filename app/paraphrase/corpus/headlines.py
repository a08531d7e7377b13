"""The file of collected headlines, which only ever grows."""

import contextlib
import sqlite3
import time
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from paraphrase.corpus.feeds import TIME_FORMAT, Headline
from paraphrase.corpus.spelling import text_key
from paraphrase.errors import InputError
from paraphrase.tables import Table, check_output, open_table, write_table

COLUMNS = [*Headline._fields, "collected"]
_LOCK_WAIT_SECONDS = 300


def check_headlines_file(path: Path, inputs: Iterable[Path]) -> None:
    if path.suffix.lower() == ".xlsx":
        detail = f"Adding to {path} would lose a workbook's other sheets. Collect into .jsonl or .csv."
        raise InputError("unwritable_file", detail)
    check_output(path, inputs)


def add_headlines(path: Path, headlines: Iterable[Headline]) -> tuple[int, int]:
    """Returns how many were new, and how many the file has now. It is replaced whole or not at all."""
    now = time.strftime(TIME_FORMAT, time.gmtime())
    with _locked(path):
        table = _open(path)
        seen = set()
        for row in table or ():
            if table and row.error:
                raise InputError("unreadable_file", f"{table.place(row)}: {row.error} Nothing was added.")
            seen.add(text_key(row.text("text")))
        new = []
        for headline in headlines:
            if (key := text_key(headline.text)) and key not in seen:
                seen.add(key)
                new.append(headline._asdict() | {"collected": now})
        if new:
            rows = chain((row.cells for row in table or ()), new)
            columns = table.columns if table else COLUMNS
            write_table(path, columns, rows, types=dict.fromkeys(COLUMNS, str))
        return len(new), len(new) + (table.row_count if table else 0)


def _open(path: Path) -> Table | None:
    if not path.exists() or not path.stat().st_size:
        return None
    table = open_table(path)
    if missing := [column for column in COLUMNS if column not in table.columns]:
        raise InputError(
            "unwritable_file",
            f"{path} is not a file of collected headlines: it has no column {missing[0]!r}. "
            "Give --output another name.",
        )
    return table


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Overlapping runs take turns. SQLite's lock works on every system, and ends with its process."""
    target = path.resolve()
    try:
        lock = sqlite3.connect(target.with_name(f".{target.name}.lock"), _LOCK_WAIT_SECONDS)
        with contextlib.closing(lock):
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise InputError("unwritable_file", f"Cannot take a turn to write {path}: {error}.") from None
