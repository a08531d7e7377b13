"""The bytes and the lines of a file, gzipped or not."""

import codecs
import contextlib
import gzip
import io
import zlib
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from paraphrase.tables.table import unreadable

GZIP_MARK = b"\x1f\x8b"
# Stands for bytes that the encoding does not allow. No sound text holds a lone surrogate.
BAD_BYTES = "\udcff"
_MARK_BAD_BYTES = "paraphrase-mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: (BAD_BYTES, cast(UnicodeDecodeError, error).end))


@contextlib.contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            is_gzipped = file.peek(2).startswith(GZIP_MARK)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_gzipped else file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise unreadable(f"{path} is a gzip file that is damaged or cut short.") from None
    except OSError as error:
        raise unreadable(f"Cannot read {path}: {error.strerror or error}.") from None


@dataclass(frozen=True)
class TextSource:
    path: Path
    encoding: str

    def lines(self) -> Generator[str, None, None]:
        """Each ends in `\\n`, whatever the file's line ends."""
        with open_bytes(self.path) as file, io.TextIOWrapper(file, self.encoding, _MARK_BAD_BYTES) as text:
            for line in text:
                # Files that were joined have a byte order mark in the middle, and DOS ends one with Ctrl-Z.
                yield line.lstrip("\ufeff") if line.endswith("\n") else line.strip("\ufeff\x1a") + "\n"

    @property
    def bad_bytes_error(self) -> str:
        return f"It has bytes that are not valid {self.encoding}. Mend it, or give another --encoding."
