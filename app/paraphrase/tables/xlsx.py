"""Excel workbooks."""

import contextlib
import datetime
import decimal
import math
import re
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from paraphrase.errors import InputError
from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import open_bytes
from paraphrase.tables import grids
from paraphrase.tables.cells import SURROGATES, as_text
from paraphrase.tables.columns import listed
from paraphrase.tables.grids import Record
from paraphrase.tables.names import PAIR_NAMES, TEXT_NAMES, plain
from paraphrase.tables.table import Table, TableOptions

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARS = 32_767
# Excel keeps 15 digits of a number.
MAX_EXACT = 10**15
TEXT_WIDTH = 60
# XML cannot hold these characters, so a workbook spells them `_x0007_`, and escapes what looks so spelt.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPELT = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")
_TEXT_COLUMNS = frozenset((*TEXT_NAMES, *(name for pair in PAIR_NAMES for name in pair if len(name) > 1)))

# openpyxl warns of each feature that it would lose in saving, and an input is never saved.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def read_xlsx(path: Path, options: TableOptions) -> Table:
    sheet = _choose_sheet(path, options)
    header = grids.find_header(grids.sample(_records(path, sheet), options), options, path)
    return grids.grid_table(path, header, lambda: _records(path, sheet))


def write_xlsx(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    _check_size(0, len(columns))
    for position, column in enumerate(columns, start=1):
        width = TEXT_WIDTH if plain(column) in _TEXT_COLUMNS else min(TEXT_WIDTH, max(10, len(column) + 3))
        sheet.column_dimensions[get_column_letter(position)].width = width
    header = [_text_cell(sheet, column, "the header") for column in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    try:
        for count, row in enumerate(rows, start=1):
            _check_size(count, len(columns))
            sheet.append([_cell(sheet, row.get(name), f"row {count + 1} of {name!r}") for name in columns])
    finally:
        # Saving also removes openpyxl's own temporary file.
        book.save(path)


def check_fits(table: Table, columns: int) -> None:
    """Call this before long work on a table that will be copied to a workbook with so many columns."""
    _check_size(table.row_count, columns)
    for row in table:
        for column in row.cells:
            _check_cell(_spell(row.text(column)), f"{column!r} in {table.place(row)}")


def fits_cell(text: str) -> bool:
    # Excel counts UTF-16 units.
    return len(text.encode("utf-16-le", "replace")) <= 2 * MAX_CELL_CHARS


def _check_size(rows: int, columns: int) -> None:
    if rows >= MAX_ROWS or columns > MAX_COLUMNS:
        raise _does_not_fit(
            f"A worksheet holds {MAX_ROWS - 1:,} rows under its header, in {MAX_COLUMNS:,} columns"
        )


def _check_cell(text: str, place: str) -> None:
    if not fits_cell(text):
        raise _does_not_fit(f"A worksheet's cell holds {MAX_CELL_CHARS:,} characters, and {place} has more")


def _does_not_fit(cause: str) -> InputError:
    return InputError("unwritable_file", f"{cause}. Give --output a .csv, .jsonl or .parquet file.")


def _cell(sheet: Any, value: Any, place: str) -> Any:
    match value:
        case None | "":
            return None
        case float() if math.isfinite(value):
            return value
        case int() if abs(value) < MAX_EXACT:
            return value
        case decimal.Decimal() if value.is_finite() and len(value.as_tuple().digits) <= 15:
            return value
        case datetime.datetime() | datetime.time() if value.tzinfo:
            pass
        case datetime.date() if value.year >= 1900:
            return value
        case datetime.time() | datetime.timedelta():
            return value
    return _text_cell(sheet, as_text(value), place)


def _text_cell(sheet: Any, text: str, place: str) -> Any:
    text = _spell(text)
    _check_cell(text, place)
    cell = WriteOnlyCell(sheet, text)
    # openpyxl takes `=…` for a formula and `#N/A` for an error.
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        # So that it stays text after the user has edited it, too.
        cell.quotePrefix = True
    return cell


@contextlib.contextmanager
def _open_book(path: Path, data_only: bool = False) -> Iterator[Any]:
    with open_bytes(path) as file:
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False)
            with contextlib.closing(book):
                yield book
        except InputError:
            raise
        # A damaged workbook fails in the zip reader, the XML parser or any of openpyxl's classes.
        except Exception as error:
            cause = f"{type(error).__name__}: {str(error)[:100]}"
            raise unreadable(
                f"{path} is damaged or not an Excel workbook ({cause}). Save it as .xlsx or .csv."
            ) from None


def _choose_sheet(path: Path, options: TableOptions) -> str:
    with _open_book(path) as book:
        names: list[str] = [sheet.title for sheet in book.worksheets]
        if (wanted := options.sheet) is not None:
            numbered = {str(number): name for number, name in enumerate(names, start=1)}
            if name := (numbered | {name.casefold().strip(): name for name in names}).get(
                wanted.casefold().strip()
            ):
                return name
            raise unreadable(f"--sheet: {path} has no sheet {wanted!r}. Its sheets are {listed(names)}.")
        samples = {
            sheet.title: records
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
            and (records := grids.sample(map(Record._make, _numbered_values(sheet)), options))
        }
    likely = [name for name in samples if grids.recognised_header(samples[name], options)] or list(samples)
    if len(likely) > 1:
        raise unreadable(f"{path} has tables on the sheets {listed(likely)}. Say which with --sheet.")
    if not likely:
        raise unreadable(f"{path} is empty.")
    return likely[0]


def _numbered_values(sheet: Any) -> Iterator[tuple[int, list[Any], None]]:
    return ((number, [cell.value for cell in row], None) for number, row in _numbered_cells(sheet))


def _numbered_cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs declare a wrong size, and the rows beyond it would be dropped.
    sheet.reset_dimensions()
    return enumerate(sheet.iter_rows(), start=1)


def _records(path: Path, sheet: str) -> Iterator[Record]:
    """A formula gives its saved result, or its own text where no spreadsheet has calculated it."""
    with _open_book(path) as book, contextlib.closing(_results(path, sheet)) as results:
        for number, cells in _numbered_cells(book[sheet]):
            values = [cell.value for cell in cells]
            if any(cell.data_type == "f" for cell in cells):
                saved = next(row for at, row in results if at == number)
                values = [_result(cell, result) for cell, result in zip(cells, saved, strict=True)]
            yield Record(number, [_unspell(value) if isinstance(value, str) else value for value in values])


def _results(path: Path, sheet: str) -> Generator[tuple[int, Any], None, None]:
    with _open_book(path, data_only=True) as book:
        yield from _numbered_cells(book[sheet])


def _result(cell: Any, saved: Any) -> Any:
    # A formula that gave the empty string has no value either, but its type says so.
    if cell.data_type == "f" and saved.value is None and saved.data_type == "n":
        return getattr(cell.value, "text", cell.value)
    return saved.value


def _spell(text: str) -> str:
    return _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", SURROGATES.sub("\ufffd", text))


def _unspell(text: str) -> str:
    return _SPELT.sub(lambda match: chr(int(match[1], 16)), text).replace("\r\n", "\n")
