"""Sentence encodings kept in the work folder, so that each is computed once over all steps and restarts."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path


class DiskCache:
    name = "disk"

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(folder / "encodings.sqlite", timeout=120)
        self._database.execute("PRAGMA journal_mode=WAL")
        self._database.execute("PRAGMA synchronous=NORMAL")
        self._database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)")

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        query = "SELECT value FROM entries WHERE key = ?"
        return [(self._database.execute(query, (key,)).fetchone() or [None])[0] for key in keys]

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries.items())

    def close(self) -> None:
        self._database.close()
