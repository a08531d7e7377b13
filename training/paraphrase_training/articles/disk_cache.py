"""The service's cache entries in a file, so that a step that runs again encodes nothing twice."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path


class DiskCache:
    name = "disk"

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.execute("PRAGMA journal_mode = WAL")
        self._database.execute("PRAGMA synchronous = NORMAL")
        self._database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, entry BLOB)")

    def get_many(self, keys: Sequence[bytes]) -> list[bytes | None]:
        query = "SELECT entry FROM entries WHERE key = ?"
        rows = (self._database.execute(query, [key]).fetchone() for key in keys)
        return [row and row[0] for row in rows]

    def put_many(self, entries: Mapping[bytes, bytes]) -> None:
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries.items())

    def close(self) -> None:
        self._database.close()
