"""The XML in which the ParaPhraser corpus is published: a `paraphrase` element a pair, with named values."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import BAD_BYTES, TextSource
from paraphrase.tables.table import Row, Table

# The files declare the encoding "UTF8", which the XML parser does not know.
_DECLARATION = re.compile(r"\s*<\?xml[^>]*\?>")


class _Pairs:
    """Collects the values of each pair, and builds no tree."""

    def __init__(self) -> None:
        self.finished: list[dict[str, str]] = []
        self._values: dict[str, str] | None = None
        self._name: str | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "paraphrase":
            self._values = {}
        elif self._values is not None and self._name is None:
            self._name = attributes.get("name", tag)
            self._values[self._name] = ""

    def data(self, text: str) -> None:
        if self._values is not None and self._name is not None:
            self._values[self._name] += text

    def end(self, tag: str) -> None:
        if tag == "paraphrase" and self._values is not None:
            self.finished.append({name: text.strip() for name, text in self._values.items()})
            self._values = None
        if tag in ("paraphrase", "value", self._name):
            self._name = None


def read_paraphraser(source: TextSource) -> Table:
    columns: dict[str, None] = {}
    count = 0
    for row in _rows(source):
        columns.update(dict.fromkeys(row.cells))
        count += 1
    if not columns:
        raise unreadable(f"{source.path} has no <paraphrase> elements. The only XML read is ParaPhraser's.")
    return Table(source.path, list(columns), count, lambda: _rows(source), "pair")


def _rows(source: TextSource) -> Iterator[Row]:
    pairs = _Pairs()
    parser = DefusedXMLParser(target=pairs)
    number, has_begun = 0, False
    try:
        for line_number, line in enumerate(source.lines(), start=1):
            if BAD_BYTES in line:
                raise unreadable(f"{source.path}, line {line_number}: {source.bad_bytes_error}")
            parser.feed(line if has_begun else _DECLARATION.sub("", line, count=1))
            has_begun = has_begun or bool(line.strip())
            for values in pairs.finished:
                number += 1
                yield Row(number, dict(values))
            pairs.finished.clear()
        parser.close()
    except (ParseError, DefusedXmlException) as error:
        raise unreadable(f"{source.path} is not XML that can be read: {error}.") from None
    # The parser may hold back the end of the file until it is closed.
    yield from (Row(last, dict(values)) for last, values in enumerate(pairs.finished, start=number + 1))
