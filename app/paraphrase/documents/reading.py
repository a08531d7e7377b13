"""A file's text, whatever its format. The content tells the format, since a name often does not."""

import io
import os
import re
from pathlib import Path

from pydantic import Field

from paraphrase.documents import markup, office, pdf, rtf
from paraphrase.documents.refusals import MEGABYTE, Unreadable, locked, too_large
from paraphrase.errors import InputError, SetupError
from paraphrase.files.decoding import check_encoding, decode_text, find_encoding
from paraphrase.files.opening import read_file
from paraphrase.results import Notice, Result

MAX_FILE_BYTES = 100 * MEGABYTE
# When a page's frame is more of its text than this, the choice of the main text is worth a look.
WARNED_FRAME_SHARE = 0.3
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_MIME_HEADERS = re.compile(rb"(?=[\w-]+:)(?:.+\n){0,20}?Content-Type:\s*multipart/related", re.IGNORECASE)


class Document(Result):
    text: str
    warnings: list[Notice] = Field(description="What could not be read, or was guessed.")


def read_document(path: str | os.PathLike[str], encoding: str | None = None) -> Document:
    """The text of a Word, PDF, ODT, RTF, HTML, MHTML or plain text file.

    `encoding` is for plain text and HTML that are not Unicode, where it cannot be recognised.
    """
    name = os.fspath(path)
    try:
        data = read_file(name, MAX_FILE_BYTES + 1)
    except InputError as error:
        raise InputError("unreadable_document", error.detail) from None
    return read_bytes(data, name, encoding)


def read_bytes(data: bytes, name: str = "The file", encoding: str | None = None) -> Document:
    encoding = check_encoding(encoding) if encoding else None
    # A name that is not UTF-8 could not be sent or written.
    name = name.encode(errors="backslashreplace").decode()
    warnings: dict[str, str] = {}
    try:
        text = _text_of(data, name, encoding, warnings)
        if not text.strip():
            raise Unreadable("has no text. Pictures of text are not read." if data.strip() else "is empty.")
    except Unreadable as error:
        raise InputError("unreadable_document", f"{name} {error}") from None
    except InputError as error:
        raise InputError("unreadable_document", error.detail) from None
    except SetupError:
        raise
    except Exception as error:  # a damaged file fails in the unpacking, the parser or the walk through it
        cause = f"{name} is damaged or cut short ({type(error).__name__}). Open it and save it again."
        raise InputError("unreadable_document", cause) from error
    notices = [Notice(code=code, message=f"{name} {message}") for code, message in warnings.items()]
    # RTF and PDF spell an emoji as two halves.
    return Document(text=text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), warnings=notices)


def _text_of(data: bytes, name: str, encoding: str | None, warnings: dict[str, str]) -> str:
    suffix = Path(name).suffix.lower()
    if len(data) > MAX_FILE_BYTES:
        raise too_large(f"a document may have {MAX_FILE_BYTES // MEGABYTE} MB")
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return pdf.read_pdf(data, warnings)
    if data.startswith(b"PK\x03\x04"):
        return office.read_package(data)
    if data.startswith(_OLD_OFFICE_MARK):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked()
        raise Unreadable("is in the old format of Word or Excel. Save it as .docx or PDF.")
    if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return rtf.read_rtf(data)
    if suffix in (".pdf", ".docx", ".odt") and data.strip():
        raise Unreadable(f"is damaged, or is not a {suffix} file. Open it and save it again.")

    is_page = suffix in (".html", ".htm", ".xhtml")
    if _MIME_HEADERS.match(data[:8192]):
        data, charset = markup.page_in_archive(data)
        encoding, is_page = encoding or charset, True
    encoding = encoding or markup.declared_encoding(data)
    text = decode_text(data, name, encoding)
    if not encoding and not (codec := find_encoding(io.BytesIO(data), name)).startswith("utf"):
        warnings["guessed_encoding"] = f"was read as {codec}. If its letters look wrong, name its encoding."
    if not is_page and not markup.is_markup(text):
        return text
    text, frame_share = markup.main_text(text)
    if frame_share > WARNED_FRAME_SHARE:
        warnings["main_text_only"] = f"is a web page, and {frame_share:.0%} of it was left out as its frame."
    return text
