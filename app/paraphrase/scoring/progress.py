"""The verdicts so far, in an SQLite file beside the output. A killed run goes on from it."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from paraphrase.errors import InputError
from paraphrase.scoring.job import Pair, Scored

# Marks the file as ours, so that no other database of that name is written to or deleted.
APPLICATION_ID = int.from_bytes(b"para")


class Progress:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def is_empty(self) -> bool:
        return self._database.execute("SELECT 1 FROM verdicts LIMIT 1").fetchone() is None

    def verdict(self, pair: Pair) -> str | None:
        """None unless these very texts were scored in this row, with the same options and models."""
        query = "SELECT verdict FROM verdicts WHERE position = ? AND digest = ?"
        found = self._database.execute(query, (pair.position, pair.digest)).fetchone()
        return found[0] if found else None

    def clear(self) -> None:
        with self._database:
            self._database.execute("DELETE FROM verdicts")

    def save(self, results: Iterable[Scored]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO verdicts VALUES (?, ?, ?)", results)


def progress_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.progress")


@contextlib.contextmanager
def open_progress(output: Path) -> Iterator[Progress]:
    """Locks out a second run. The file is deleted when the block succeeds, or when it holds nothing."""
    path = progress_path(output)
    is_needed = True
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
            _prepare(database, path)
            progress = Progress(database)
            try:
                yield progress
            except BaseException:
                is_needed = not progress.is_empty()
                raise
            is_needed = False
    except sqlite3.Error as error:
        raise InputError("unwritable_file", _explain(error, path, output)) from None
    finally:
        if not is_needed:
            path.unlink(missing_ok=True)


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (owner,) = database.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError("unwritable_file", f"{path} is in the way. Move it, or give --output another name.")
    database.executescript(f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        PRAGMA application_id = {APPLICATION_ID};
        CREATE TABLE IF NOT EXISTS verdicts (position INTEGER PRIMARY KEY, digest TEXT, verdict TEXT);
    """)


def _explain(error: sqlite3.Error, path: Path, output: Path) -> str:
    match getattr(error, "sqlite_errorname", ""):
        case "SQLITE_BUSY":
            return f"Another run is writing {output}. Wait for it, or give --output another name."
        case "SQLITE_NOTADB" | "SQLITE_CORRUPT":
            return f"{path} is damaged, or was not made by this command. Move or delete it to start again."
    return f"Cannot keep the progress in {path}: {error}."
