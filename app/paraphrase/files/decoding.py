"""Bytes to text. chardet names the encoding, and where it is unsure the user is asked to."""

import codecs
import io
import re
from typing import IO

from paraphrase.errors import InputError

SAMPLE_BYTES = 1 << 17
# Under this, chardet is wrong about one text in five.
LEAST_SAMPLE_BYTES = 16
# Readings score alike, but for rounding, where chardet knows nothing of the letters that differ.
TIE = 0.9999
_UNICODE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_TRUSTED = ("cp1252", "cp1251", "koi8-r", "cp866", "gb18030", "big5hkscs", "cp932", "cp949")
# A short Windows-1252 or -1251 text is often taken for one of these, so they are only suggested.
_SUGGESTED = ("mac-roman", "mac-cyrillic", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256")
# Russian and English in UTF-16 are sound UTF-8 too, but full of these.
_CONTROL_BYTES = re.compile(rb"[\x00-\x05]")


def unreadable(detail: str) -> InputError:
    return InputError("unreadable_file", detail)


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text without its byte order mark, and with `\\n` for every line end."""
    codec = find_encoding(io.BytesIO(data), name, encoding)
    try:
        return re.sub("\r+\n|\r", "\n", data.decode(codec).lstrip("\ufeff"))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = "Mend that line, or name another encoding (--encoding)"
        raise unreadable(f"{name} looks like {codec}, but line {line} is not. {advice}.") from None


def find_encoding(file: IO[bytes], name: str, encoding: str | None = None) -> str:
    """`encoding` does not override sound Unicode, so that one flag serves an old file and a new one together.

    UTF-8 with a few bad bytes is still UTF-8: the caller can report those lines and go on.
    """
    start = file.read(SAMPLE_BYTES)
    sample = _telling_lines(start, file)
    as_utf8 = re.sub("[\x00-\x7f]+", "", sample.decode(errors="replace"))
    faults = len(sample.decode(errors="replace")) - len(sample.decode(errors="ignore"))
    if not faults and not _CONTROL_BYTES.search(start):
        return "utf-8"

    import chardet

    found = chardet.detect(start, include_encodings=("utf-8", *_UNICODE, *_TRUSTED), compat_names=False)
    if found["encoding"] in _UNICODE:
        return str(found["encoding"])
    if found["encoding"] is None and (found["mime_type"] != "application/octet-stream" or not encoding):
        raise unreadable(f"{name} is not text, but {found['mime_type']}. Save it as plain text.")
    if not faults or (not encoding and 2 * faults <= len(as_utf8)):
        return encoding if encoding and encoding.startswith("utf") else "utf-8"
    return encoding or _recognise(sample, name)


def check_encoding(name: str) -> str:
    """Python's own name for it."""
    try:
        # Unlike a bare lookup, this also refuses codecs such as base64, which do not make text.
        io.TextIOWrapper(io.BytesIO(), name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise InputError("invalid_request", f"{name[:40]!r} is not a known encoding.") from None


def _telling_lines(block: bytes, file: IO[bytes]) -> bytes:
    """The first lines that are not plain ASCII, however far down they are."""
    sample = b""
    while block and len(sample) < SAMPLE_BYTES:
        lines = (block + file.readline()).splitlines(keepends=True)
        sample += b"".join(line for line in lines if not line.isascii())
        block = file.read(SAMPLE_BYTES)
    return sample


def _recognise(sample: bytes, name: str) -> str:
    import chardet

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_TRUSTED + _SUGGESTED, compat_names=False
    )
    best = [
        each["encoding"] or "" for each in guesses if each["confidence"] >= TIE * guesses[0]["confidence"]
    ]
    readings = {sample.decode(codec or "ascii", "replace"): codec for codec in reversed(best)}
    trusted = [codec for codec in best if codec in _TRUSTED]
    if trusted and len(readings) == 1 and len(sample) >= LEAST_SAMPLE_BYTES:
        return trusted[0]
    likely = " or ".join([*filter(None, reversed(readings.values()))][:2]) or "cp1252"
    raise unreadable(
        f"{name} is not UTF-8, and may be {likely}. Save it as UTF-8, or name its encoding (--encoding)."
    )
