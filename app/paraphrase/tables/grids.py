"""Turns a grid of cells, from a text file or a worksheet, into a table: finds its header and its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from paraphrase.files.decoding import unreadable
from paraphrase.tables.cells import as_text, is_blank
from paraphrase.tables.names import LABEL_NAMES, TEXT_NAMES, distinct, plain, usual_pairs
from paraphrase.tables.table import Row, Table, TableOptions

SAMPLE_ROWS = 100
_USUAL_NAMES = frozenset((*TEXT_NAMES, *LABEL_NAMES))
# Five words, a closing mark after a few, a run of Chinese, or a number.
_DATA = re.compile(r"(\S+\s+){4}\S|\s\S+\s\S+[.!?]$|[。！？]$|[\u4e00-\u9fff]{8}|^-?[\d.,]+$")


class Record(NamedTuple):
    number: int
    values: list[Any]
    error: str | None = None

    @property
    def filled(self) -> list[int]:
        return [position for position, value in enumerate(self.values) if not is_blank(value)]

    @property
    def names(self) -> list[str]:
        return [as_text(value).strip() for value in self.values]


def sample(records: Iterable[Record], options: TableOptions) -> list[Record]:
    """The first rows that are not empty, from the header on if the user has said where that is."""
    start = options.header_row or 0
    return list(islice((one for one in records if one.number >= start and one.filled), SAMPLE_ROWS))


def usual_width(records: Sequence[Record]) -> int:
    """The commonest number of filled cells; the larger in a tie. Titles and notes, with one, count less."""
    counts = Counter(len(record.filled) for record in records)
    return max(counts, key=lambda width: (counts[width] / (4 if width == 1 else 1), width), default=0)


def recognised_header(records: Sequence[Record], options: TableOptions) -> Record | None:
    """The first row that holds the names which the user gave, or usual ones."""
    given = {plain(name) for name in options.names if not name.isdigit()} - {""}
    width = usual_width(records)
    for record in records:
        names = set(map(plain, record.names))
        if len(record.filled) > 1 and (given & names or usual_pairs(names)):
            return record
        if not (given | _USUAL_NAMES).isdisjoint(names) and len(record.filled) >= width:
            return record
        if (
            len(record.filled) >= max(2, width)
            and looks_like_data(record)
            and not _is_preamble(record, records)
        ):
            break
    return None


def looks_like_data(record: Record) -> bool:
    return any(_DATA.search(name) for name in record.names)


def _is_preamble(record: Record, records: Sequence[Record]) -> bool:
    """Notes such as `Exported,2024` may stand above a header, but only a few rows of them."""
    return records.index(record) < 10


def find_header(records: Sequence[Record], options: TableOptions, path: Path) -> Record | None:
    """`records` is a sample. None means that the user said there is no header."""
    if options.header_row == 0:
        return None
    if options.header_row:
        if not records or records[0].number != options.header_row:
            raise unreadable(f"--header-row: row {options.header_row} of {path} is empty.")
        return records[0]
    if not records:
        raise unreadable(f"{path} is empty.")
    if header := recognised_header(records, options):
        return header
    width = usual_width(records)
    # A header may leave a column unnamed, but a title has one cell.
    header = next(record for record in records if len(record.filled) >= max(min(2, width), width - 1))
    if width == 1 or looks_like_data(header):
        raise unreadable(
            f"{path}: row {header.number} may be data and not the names of the columns. If it is data, "
            f"add --no-header; if it is the header, add --header-row {header.number}."
        )
    return header


def grid_table(path: Path, header: Record | None, read: Callable[[], Iterator[Record]]) -> Table:
    """Reads the grid through once, to count the rows and to leave out columns with no name and no value."""
    names = header.names if header else []

    def body() -> Iterator[Record]:
        for record in read():
            # Files that were joined repeat their header.
            if record.filled and (not header or (record.number > header.number and record.names != names)):
                yield record

    used, count = set(header.filled if header else ()), 0
    for record in body():
        used.update(record.filled)
        count += 1
    if not used:
        raise unreadable(f"{path} is empty.")
    positions = sorted(used)
    columns = distinct(names[position] if position < len(names) else "" for position in positions)

    def rows() -> Iterator[Row]:
        for number, values, error in body():
            cells = (values[position] if position < len(values) else None for position in positions)
            yield Row(number, dict(zip(columns, cells, strict=True)), error)

    return Table(path, columns, count, rows, has_header=header is not None)
