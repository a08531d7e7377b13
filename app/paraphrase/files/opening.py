"""The bytes, the text and the lines of a file, compressed or not."""

import codecs
import contextlib
import io
import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from paraphrase.errors import InputError
from paraphrase.files.decoding import decode_text, unreadable

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
# Stands for bytes that the encoding does not allow. No sound text holds a lone surrogate.
BAD_BYTES = "\udcff"
_MARK_BAD_BYTES = "paraphrase-mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: (BAD_BYTES, cast(UnicodeDecodeError, error).end))


def suffix_of(path: Path) -> str:
    """`.csv` for `pairs.CSV.gz`."""
    return (Path(path.stem) if path.suffix.lower() in COMPRESSED_SUFFIXES else path).suffix.lower()


@contextlib.contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    from xopen import xopen

    try:
        with xopen(path, "rb", threads=0) as file:
            yield file
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({str(error)[:100]})"
        raise unreadable(f"Cannot read {str(path)[:200]}: {cause}.") from None


def read_file(name: str | Path, most: int = -1) -> bytes:
    """The first `most` bytes of a file, or of standard input for `-`."""
    if str(name) == "-":
        return sys.stdin.buffer.read(most)
    with open_bytes(Path(name)) as file:
        return file.read(most)


def read_text_file(name: str | Path, encoding: str | None = None) -> str:
    return decode_text(read_file(name), str(name), encoding)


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
