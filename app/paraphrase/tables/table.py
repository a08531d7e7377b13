"""What every format is read into."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from paraphrase.tables.cells import as_text


@dataclass(frozen=True)
class TableOptions:
    """What the user said about a file. All that is None is found out from the file."""

    encoding: str | None = None
    delimiter: str | None = None
    quotes: Literal["csv", "text"] | None = None
    sheet: str | None = None
    # Counted from 1; 0 means that there is no header.
    header_row: int | None = None
    # Columns that the user named. They help to find the header and the sheet.
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that the user sees in a spreadsheet or an editor.

    A row that could not be read properly has an `error`, and whatever cells could be saved.
    """

    number: int
    cells: dict[str, Any]
    error: str | None = None

    def text(self, column: str) -> str:
        return as_text(self.cells.get(column))


@dataclass(frozen=True)
class Table:
    """Each iteration streams the rows from the file anew, without the empty ones."""

    path: Path
    columns: list[str]
    row_count: int
    read_rows: Callable[[], Iterator[Row]]
    row_word: str = "row"
    has_header: bool = True
    # Arrow types, where the file declares them.
    types: Mapping[str, Any] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Row]:
        return self.read_rows()

    def place(self, row: Row) -> str:
        """For messages: `pairs.csv, row 7`."""
        return f"{self.path}, {self.row_word} {row.number}"
