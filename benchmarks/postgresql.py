"""A PostgreSQL cluster of our own, in a temporary folder and on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg

from benchmarks.processes import free_port

# Debian keeps the server's programs off the PATH.
INITDB = shutil.which("initdb") or max(
    map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
)


class PostgreSQL:
    def __init__(self) -> None:
        self.port, self.password = free_port(), secrets.token_hex(8)
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = tempfile.TemporaryDirectory()
        if self._user:
            shutil.chown(self._folder.name, self._user)
        Path(self._folder.name, "password").write_text(self.password)

    def __enter__(self) -> Self:
        self._run(
            "initdb",
            "--no-sync",
            "-U",
            "tester",
            "--pwfile=password",
            "-A",
            "password",
            "-E",
            "UTF8",
            "--no-locale",
        )
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        self._folder.cleanup()

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "--wait", "--timeout", "180", "--log", "log", "-o", options)

    def crash(self) -> None:
        """With no checkpoint, so the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--mode", "immediate", check=False)

    def new_store(self) -> str:
        """The URL of an empty schema, which is far quicker to make than a database."""
        name = f"store_{secrets.token_hex(4)}"
        url = f"postgresql://tester:{self.password}@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{url}?options=-csearch_path%3D{name}"

    def _run(self, program: str, *arguments: str, check: bool = True) -> None:
        command = [str(Path(str(INITDB)).resolve().with_name(program)), *arguments, "-D", "data"]
        subprocess.run(command, cwd=self._folder.name, user=self._user, check=check, capture_output=True)
