"""Reads a collection of texts: a file's lines, a table's column, or a folder's files."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from paraphrase.errors import InputError
from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import read_text_file, suffix_of
from paraphrase.resources import available_cpus
from paraphrase.tables import Table, TableOptions, find_text_column, open_table
from paraphrase.tables.columns import find_pair_columns
from paraphrase.tables.names import TEXT_NAMES, plain, usual_pairs

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx", ".xls", ".parquet", ".xml")
TEXT_SUFFIXES = (".txt", ".text", ".md", "")
DOCUMENT_SUFFIXES = (".docx", ".doc", ".pdf", ".odt", ".rtf", ".html", ".htm", ".xhtml", ".mhtml", ".mht")
# Hidden files, the lock that Word keeps beside an open file, and what macOS adds to an archive.
_NOT_THE_USERS = re.compile(r"\.|~\$|__MACOSX")
_QUOTED = re.compile('"(?:[^"]|"")*+"')
_CELL = re.compile(f"^(?:{_QUOTED.pattern}$|.*)", re.MULTILINE)
_NEEDED_QUOTES = re.compile('"[^"\\n]*+(""|\\n)')


@dataclass
class Source:
    """A place is what the user would look for: a line's or a row's number, or a file's name."""

    path: Path
    place_word: str
    texts: list[str] = field(default_factory=list)
    places: list[int | str] = field(default_factory=list)
    # A line for each text that could not be read.
    problems: list[str] = field(default_factory=list)
    # A line for each doubt about a text that was read.
    notes: list[str] = field(default_factory=list)
    # For a table: itself, and its columns of texts.
    table: Table | None = None
    columns: tuple[str, ...] = ()

    def add(self, place: int | str, text: str) -> None:
        if text.strip():
            self.places.append(place)
            self.texts.append(text)

    def refuse(self, place: int | str, cause: str) -> None:
        self.problems.append(f"{self.path}, {self.place_word} {place}: {cause}")

    def require(self, n_readable: int) -> None:
        if not n_readable:
            cause = f" {self.problems[0]}" if self.problems else ""
            raise unreadable(f"{self.path} has no text that can be read.{cause}")


def read_source(path: Path, options: TableOptions, column: str | None, flag: str = "--column") -> Source:
    """`column` is for a table, and `flag` is how the user gives it."""
    if path.is_dir():
        return _read_folder(path, options.encoding)
    if suffix_of(path) in DOCUMENT_SUFFIXES:
        return _read_documents(Source(path, "file"), {_writable(Path(path.name)): path}, options.encoding)
    if suffix_of(path) not in TABLE_SUFFIXES and not options.delimiter:
        text = read_text_file(path, options.encoding).strip("\x1a")
        if not _is_header(text.lstrip().partition("\n")[0], column):
            return _read_lines(path, text, options.quotes, flag)
    return _read_table(open_table(path, options), column, flag)


def _read_lines(path: Path, text: str, quotes: str | None, flag: str) -> Source:
    """A spreadsheet saves one column as lines too, but quotes the cells that hold a line break or a quote."""
    cells = _CELL.findall(text)
    is_column = all(not cell.count('"') or _QUOTED.fullmatch(cell) for cell in cells)
    is_quoted = quotes == "csv" or (not quotes and is_column and any(map(_NEEDED_QUOTES.match, cells)))
    source = Source(path, "row" if is_quoted else "line")
    for number, line in enumerate(cells if is_quoted else text.split("\n"), start=1):
        if is_quoted and _QUOTED.fullmatch(line):
            line = line[1:-1].replace('""', '"')
        source.add(number, line.strip("\ufeff\x1a").strip())
    if 2 * sum("\t" in line for line in source.texts) > len(source.texts):
        raise unreadable(
            f"{path} has columns separated by tabs. Say which holds the texts with {flag}, by number, "
            "and add --no-header if the first line is data."
        )
    return source


def _is_header(line: str, column: str | None) -> bool:
    """Excel and MSRPC both keep tab-separated tables in `.txt` files."""
    names = [plain(name) for name in line.split("\t")]
    if len(names) == 1:
        return column is not None and plain(column) in map(plain, re.split("[,;]", line))
    return column is not None or bool(usual_pairs(names)) or not set(TEXT_NAMES).isdisjoint(names)


def _read_table(table: Table, column: str | None, flag: str) -> Source:
    """A table of pairs gives the texts of both its columns."""
    is_of_pairs = column is None and usual_pairs(table.columns) and "text" not in map(plain, table.columns)
    columns = find_pair_columns(table) if is_of_pairs else (find_text_column(table, column, flag),)
    source = Source(table.path, table.row_word, table=table, columns=tuple(columns))
    for row in table:
        if row.error:
            source.refuse(row.number, row.error)
            continue
        for name in columns:
            place = f"{row.number}, {name}" if is_of_pairs else row.number
            if isinstance(row.cells.get(name), list | dict | bool):
                source.refuse(place, f"{name} is not a text.")
            else:
                source.add(place, row.text(name))
    return source


def _read_documents(source: Source, paths: dict[str, Path], encoding: str | None) -> Source:
    from tqdm import tqdm

    from paraphrase.documents.reading import Document, read_document

    def read(path: Path) -> Document | InputError:
        try:
            return read_document(path, encoding)
        except InputError as error:
            return error

    # Each PDF is read by a process of its own, so threads fill the cores.
    with ThreadPoolExecutor(available_cpus()) as threads:
        outcomes = tqdm(
            threads.map(read, paths.values()), "Opening", len(paths), leave=False, delay=1, disable=None
        )
        for name, outcome in zip(paths, outcomes, strict=True):
            if isinstance(outcome, InputError):
                source.problems.append(outcome.detail)
            else:
                source.add(name, outcome.text)
                source.notes += [warning.message for warning in outcome.warnings]
    return source


def _read_folder(folder: Path, encoding: str | None) -> Source:
    source, paths = Source(folder, "file"), {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if not path.is_file() or any(map(_NOT_THE_USERS.match, relative.parts)) or _is_part_of_a_page(path):
            continue
        if suffix_of(path) in TEXT_SUFFIXES + DOCUMENT_SUFFIXES:
            paths[_writable(relative)] = path
        else:
            source.refuse(_writable(relative), "Only text, Word, PDF, ODT, RTF and web pages are read.")
    return _read_documents(source, paths, encoding)


def _is_part_of_a_page(path: Path) -> bool:
    """A browser saves the pictures, scripts and frames of `page.html` in `page_files`."""
    name = path.parent.name.removesuffix("_files")
    return name != path.parent.name and any(
        (path.parents[1] / f"{name}.{end}").exists() for end in ("html", "htm")
    )


def _writable(name: Path) -> str:
    """A name that is not UTF-8 could not be written to the output."""
    return name.as_posix().encode(errors="backslashreplace").decode()
