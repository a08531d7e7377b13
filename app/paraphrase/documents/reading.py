"""A file's text, whatever its format."""

from dataclasses import dataclass, field

from paraphrase.errors import InputError
from paraphrase.files.decoding import check_encoding, decode_text
from paraphrase.results import Notice


@dataclass(frozen=True)
class Document:
    text: str
    warnings: list[Notice] = field(default_factory=list)


def read_bytes(data: bytes, name: str, encoding: str | None = None) -> Document:
    encoding = encoding and check_encoding(encoding)
    try:
        return Document(decode_text(data, name, encoding))
    except InputError as error:
        raise InputError("unreadable_document", error.detail) from None
