"""The XML in which the ParaPhraser corpus is published: a `paraphrase` element a pair, with named values."""

import re
from collections.abc import Iterator
from itertools import count
from types import SimpleNamespace
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import BAD_BYTES, TextSource
from paraphrase.tables.table import Row, Table

# The files declare the encoding "UTF8", which the XML parser does not know.
_DECLARATION = re.compile(r"\s*<\?xml[^>]*\?>")


def read_paraphraser(source: TextSource) -> Table:
    columns: dict[str, None] = {}
    n_rows = 0
    for row in _rows(source):
        columns.update(dict.fromkeys(row.cells))
        n_rows += 1
    if not columns:
        raise unreadable(f"{source.path} has no <paraphrase> elements. The only XML read is ParaPhraser's.")
    return Table(source.path, list(columns), n_rows, lambda: _rows(source), "pair")


def _rows(source: TextSource) -> Iterator[Row]:
    lines, numbers = _lines(source), count(1)
    open_nodes = []
    try:
        for event, node in iterparse(SimpleNamespace(read=lambda _: next(lines, "")), ("start", "end")):
            if event == "start":
                open_nodes.append(node)
            elif open_nodes.pop().tag == "paraphrase":
                values = {each.get("name", each.tag): "".join(each.itertext()).strip() for each in node}
                yield Row(next(numbers), values)
                if open_nodes:
                    open_nodes[-1].remove(node)  # or the tree would grow with the file
    except (ParseError, DefusedXmlException) as error:
        raise unreadable(f"{source.path} is not XML that can be read: {error}.") from None


def _lines(source: TextSource) -> Iterator[str]:
    has_begun = False
    for number, line in enumerate(source.lines(), start=1):
        if BAD_BYTES in line:
            raise unreadable(f"{source.path}, line {number}: {source.bad_bytes_error}")
        yield line if has_begun else _DECLARATION.sub("", line, count=1)
        has_begun = has_begun or bool(line.strip())
