"""Reads text files however they were saved.

General detectors misjudge short texts. This one knows that the text is English, Chinese or Russian, accepts
an encoding only if the result looks like its language, and asks for `--encoding` unless just one result does.
"""

import codecs
import re
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import IO

from paraphrase.errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    "\ufeff".encode("gb18030"): "gb18030",
}
OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a gzip file",
}
SAMPLE_CHARS = 50_000
SAMPLE_BYTES = 1 << 17
TYPOGRAPHY = frozenset("\u00a0\u00ad‘’“”„«»‹›–—…•·°±×÷§¶©®™€£¥¢№‰½¼¾²³µ´")
CHINESE_MARKS = re.compile("[\u3000-\u303f\uff01-\uff5e\uffe5\u2460-\u249b℃]")
# About a fifth of any Chinese text, in either script.
COMMONEST_CHINESE = frozenset(
    "的一是不了在人有我他这个们中来上大为和国到以说时要就出会可也你对年這個們來為國說時會對"
)
# About half of any Russian text.
COMMONEST_RUSSIAN = frozenset("оеаинт")
CONTROL_BYTES = re.compile(rb"[\x00-\x05]")


def read_text_file(name: str | Path, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for `-`, with `\\n` for every line end."""
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise InputError("unreadable_file", f"Cannot read {str(name)[:200]}: {error.strerror}.") from None
    return re.sub("\r+\n|\r", "\n", decode_text(data, str(name), encoding))


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text without its byte order mark. `encoding` is for bytes that are not plainly Unicode.

    It does not override a mark or sound UTF-8, so that one flag serves an old file and a new one together.
    """
    marked = _marked_encoding(data, name)
    # Russian and English in UTF-16 are sound UTF-8 too, but full of control characters.
    if not marked and not CONTROL_BYTES.search(data) and (text := _try_decode(data, "utf-8")) is not None:
        return text
    codec = marked or encoding or _recognise(data, name)
    try:
        return data.decode(codec).lstrip("\ufeff")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = "The file is damaged or mixes encodings" if marked else "Try another --encoding"
        raise InputError("unreadable_file", f"{name}, line {line}: not valid {codec}. {advice}.") from None


def find_encoding(file: IO[bytes], name: str, encoding: str | None = None) -> str:
    """The encoding of a file of any size, by the rules of `decode_text`.

    UTF-8 with a few bad bytes is still UTF-8 here: the caller can report those lines and go on.
    """
    sample = file.read(SAMPLE_BYTES)
    if marked := _marked_encoding(sample, name):
        return marked
    if len(CONTROL_BYTES.findall(sample)) * 20 >= max(1, len(sample)):
        # The sample must not end in the first half of a UTF-16 surrogate pair.
        while len(sample) > SAMPLE_BYTES // 2 and any(0xD8 <= byte <= 0xDB for byte in sample[-2:]):
            sample = sample[:-2]
        return encoding or _recognise(sample, name)
    file.seek(0)
    sample = _telling_lines(file)
    if _try_decode(sample, "utf-8") is not None:
        return "utf-8"
    return encoding or _recognise(sample, name, may_be_damaged=True)


def _telling_lines(file: IO[bytes]) -> bytes:
    """The first lines that are not plain ASCII, however far down they are."""
    sample, rest = bytearray(), b""
    while len(sample) < SAMPLE_BYTES and (block := file.read(SAMPLE_BYTES)):
        *lines, rest = (rest + block).splitlines(keepends=True)
        sample += b"".join(line for line in lines if not line.isascii())
    return bytes(sample + rest if len(sample) < SAMPLE_BYTES else sample)


def _marked_encoding(data: bytes, name: str) -> str | None:
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError("unreadable_file", f"{name} is {kind}. Save it as plain text.")
    return next((codec for mark, codec in BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _recognise(data: bytes, name: str, may_be_damaged: bool = False) -> str:
    judges: dict[str, Callable[[str], bool]] = {"utf-16-le": _looks_readable, "utf-16-be": _looks_readable}
    judges["gb18030"] = _looks_chinese
    lossy = data.decode("utf-8", "replace")
    faults = lossy.count("\ufffd")
    if not faults and len(CONTROL_BYTES.findall(data)) * 20 < len(data):
        return "utf-8"
    is_mostly_utf8 = 0 < 2 * faults <= len(_non_ascii(lossy))
    if not is_mostly_utf8:
        judges |= {"windows-1251": _looks_russian, "windows-1252": _looks_western}
    readings = {
        text: codec
        for codec, looks_right in judges.items()
        if (text := _try_decode(data, codec)) and "\0" not in text and looks_right(text[:SAMPLE_CHARS])
    }
    if len(readings) == 1:
        return next(iter(readings.values()))
    if not readings and is_mostly_utf8 and may_be_damaged:
        return "utf-8"
    if readings:
        cause = f"could be {' or '.join(readings.values())}. Say which with --encoding"
    elif is_mostly_utf8:
        line = lossy.count("\n", 0, lossy.index("\ufffd")) + 1
        cause = f"looks like UTF-8, but line {line} is not. Mend that line, or give --encoding"
    else:
        cause = "is in no recognised encoding. Save it as UTF-8, or give --encoding (such as big5 or koi8-r)"
    raise InputError("unreadable_file", f"{name} {cause}.")


def _try_decode(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        return None


def _looks_readable(text: str) -> bool:
    return _looks_western(text) or _looks_russian(text) or _looks_chinese(text)


def _looks_western(text: str) -> bool:
    """Accented letters come one or two at a time."""
    rare = _non_ascii(text)
    is_usual = all("À" <= character <= "ž" or character in TYPOGRAPHY for character in rare)
    accented = sum(character.isalpha() for character in rare)
    return is_usual and 4 * accented <= len(text) and not re.search("[À-ž]{4}", text)


def _looks_russian(text: str) -> bool:
    """Words keep to one alphabet and to ordinary capitals, and the commonest letters are common."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if re.search("[\u0400-\u04ff]", word)]
    regular = [word for word in words if re.fullmatch("[А-ЯЁ]?[а-яё]*|[А-ЯЁ]+", word)]
    letters = "".join(words).lower()
    is_usual = 0.9 * len(_non_ascii(text)) <= len(letters) + sum(
        character in TYPOGRAPHY for character in text
    )
    has_words = any(len(word) > 2 for word in regular) and len(regular) >= 0.9 * len(words)
    return is_usual and has_words and _share(letters, COMMONEST_RUSSIAN) >= 0.3


def _looks_chinese(text: str) -> bool:
    """Nearly all characters are everyday ones. Other encodings read as Chinese give rare ones."""
    rare = _non_ascii(text)
    characters = [one for one in rare if one not in TYPOGRAPHY and not CHINESE_MARKS.match(one)]
    if len(characters) >= 100 and _share(characters, COMMONEST_CHINESE) < 0.04:
        return False
    return bool(rare) and sum(map(_is_everyday_chinese, characters)) >= 0.9 * len(characters)


def _is_everyday_chinese(character: str) -> bool:
    """In the first level of GB 2312 or of Big5: the lists of common characters in each script."""
    simplified, traditional = character.encode("gb2312", "ignore"), character.encode("big5", "ignore")
    return b"\xb0" <= simplified < b"\xd8" or b"\xa4\x40" <= traditional <= b"\xc6\x7e"


def _non_ascii(text: str) -> str:
    return re.sub("[\x00-\x7f]+", "", text)


def _share(characters: Sequence[str], among: Collection[str]) -> float:
    return sum(character in among for character in characters) / max(1, len(characters))
