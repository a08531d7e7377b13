"""CSV and TSV, with MSRPC's own files among them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import BAD_BYTES, TextSource
from paraphrase.tables import grids
from paraphrase.tables.cells import as_text, guard_formula, unguard_formula
from paraphrase.tables.grids import Record
from paraphrase.tables.table import Table, TableOptions

DELIMITERS = ("\t", ",", ";", "|")
# Splits nothing: in a table of one column, commas belong to the text.
NO_DELIMITER = "\uffff"
# Where a quote that is never closed stops swallowing the file.
MAX_CELL_CHARS = 8_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


@dataclass(frozen=True)
class _Layout:
    source: TextSource
    delimiter: str
    has_hint: bool
    has_quoting: bool = True
    # Written as `a, "b"`, with a space after each delimiter.
    is_spaced: bool = False
    header_row: int = 0
    width: int | None = None


def read_delimited(source: TextSource, options: TableOptions) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARS))
    hint = _EXCEL_HINT.fullmatch(next(source.lines(), ""))
    layout = _Layout(source, ",", bool(hint), has_quoting=options.quotes != "text")
    delimiter = options.delimiter or (hint[1] if hint else _find_delimiter(layout, options))
    layout = replace(layout, delimiter=delimiter)
    records = grids.sample(_records(layout), options)
    if header := grids.find_header(records, options, source.path):
        is_spaced = len(header.values) > 1 and all(name.startswith(" ") for name in header.values[1:])
        layout = replace(layout, is_spaced=is_spaced)
        header = next(record for record in _records(layout) if record.number == header.number)
        layout = replace(layout, header_row=header.number, width=len(header.values))
    elif records:
        widths = [len(record.values) for record in records]
        layout = replace(layout, width=max(widths, key=widths.count))
    if delimiter == "\t" and not options.quotes and _quotes_are_text(layout):
        layout = replace(layout, has_quoting=False)
    return grids.grid_table(source.path, header, lambda: _records(layout))


def write_delimited(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], delimiter: str
) -> None:
    # Without the byte order mark, Excel reads a CSV file in the system's old encoding.
    encoding = "utf-8-sig" if delimiter == "," else "utf-8"
    with path.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(guard_formula, columns))
        writer.writerows([guard_formula(as_text(row.get(column))) for column in columns] for row in rows)


def _find_delimiter(layout: _Layout, options: TableOptions) -> str:
    """The one that gives a header with known names, or else the one that gives rows of one width."""
    samples = {
        delimiter: grids.sample(_records(replace(layout, delimiter=delimiter)), options)
        for delimiter in (*DELIMITERS, NO_DELIMITER)
    }
    headers = {
        delimiter: header
        for delimiter, records in samples.items()
        if options.header_row != 0 and (header := grids.recognised_header(records, options))
    }
    if headers:
        best = max(headers, key=lambda delimiter: len(headers[delimiter].values))
        return best if len(headers[best].values) > 1 else NO_DELIMITER
    evenness = {delimiter: _evenness(samples[delimiter]) for delimiter in DELIMITERS}
    even = [delimiter for delimiter in DELIMITERS if evenness[delimiter] == max(evenness.values()) >= 0.6]
    # Texts hold commas and semicolons, but hardly ever tabs.
    if len(even) > 1 and even[0] != "\t":
        choices = " or ".join(map(repr, even))
        raise unreadable(f"{layout.source.path} could be separated by {choices}. Say which with --delimiter.")
    return even[0] if even else NO_DELIMITER


def _evenness(records: Sequence[Record]) -> float:
    widths = [len(record.values) for record in records if len(record.values) > 1]
    return max(map(widths.count, widths), default=0) / max(1, len(records))


def _quotes_are_text(layout: _Layout) -> bool:
    """Many TSV files, MSRPC's too, quote nothing: a line is a row, and its quotes belong to the text."""
    lines = odd_quotes = uneven = 0
    for line in islice(layout.source.lines(), layout.header_row + layout.has_hint, None):
        if line.strip():
            cells = line[:-1].split("\t")
            lines += 1
            uneven += len(cells) != layout.width
            if len(cells) == layout.width:
                # A cell that opens a quote at the line's end may go on in the next line.
                odd_quotes += any(map(_is_misquoted, cells[:-1])) or _is_misquoted(cells[-1], is_last=True)
    return odd_quotes > uneven


def _is_misquoted(cell: str, is_last: bool = False) -> bool:
    closing = '"?' if is_last else '"'
    return cell.startswith('"') and not re.fullmatch(f'"(?:[^"]|"")*+{closing}', cell)


def _records(layout: _Layout) -> Iterator[Record]:
    # Numbered as a spreadsheet does: a cell with line breaks is in one row, and `sep=` is in none.
    for number, (values, error) in enumerate(_split(layout), start=1):
        width = layout.width
        if width and number > layout.header_row and len(values) > width:
            if any(value.strip() for value in values[width:]):
                error = error or (
                    f"It has {len(values)} cells, and the table has {width} columns. "
                    f"Put quotes round a text that holds {layout.delimiter!r}."
                )
                values[width - 1] = layout.delimiter.join(values[width - 1 :])
            del values[width:]
        if any(BAD_BYTES in value for value in values):
            values = [value.replace(BAD_BYTES, "\ufffd") for value in values]
            error = layout.source.bad_bytes_error
        yield Record(number, [unguard_formula(value) for value in values], error)


def _split(layout: _Layout) -> Iterator[tuple[list[str], str | None]]:
    """Standard CSV, except that a stray quote spoils at most its own line."""
    lines = islice(layout.source.lines(), layout.has_hint, None)
    if not layout.has_quoting:
        yield from ((line[:-1].split(layout.delimiter), None) for line in lines)
        return
    taken: list[str] = []
    returned: deque[str] = deque()

    def take() -> str:
        taken.append(returned.popleft() if returned else next(lines, ""))
        return taken[-1]

    while True:
        taken.clear()
        reader = csv.reader(
            iter(take, ""), delimiter=layout.delimiter, skipinitialspace=layout.is_spaced, strict=True
        )
        try:
            values = next(reader, None)
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            yield _split_loosely(taken[0][:-1], layout.delimiter), None
            continue
        if values is None:
            return
        yield values, None


def _split_loosely(line: str, delimiter: str) -> list[str]:
    """A cell that is properly quoted loses its quotes. In any other they are text."""
    end = re.escape(delimiter)
    cells = re.finditer(f'(?: *"((?:[^"]|"")*+)" *|([^{end}]*)){end}', line + delimiter)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]
