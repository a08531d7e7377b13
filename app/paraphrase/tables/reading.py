"""Opens a table. Its content tells the format, since a file's name often does not."""

import re
from pathlib import Path

from paraphrase.files.decoding import find_encoding, unreadable
from paraphrase.files.opening import TextSource, open_bytes, read_file, suffix_of
from paraphrase.tables.delimited import read_delimited
from paraphrase.tables.json_lines import read_json_array, read_json_lines
from paraphrase.tables.table import Table, TableOptions

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


def open_table(path: str | Path, options: TableOptions | None = None) -> Table:
    """Reads the file through once, so that a file which cannot be read fails here and not halfway."""
    path, options = Path(path), options or TableOptions()
    if path.is_dir():
        raise unreadable(f"{path} is a folder, not a table.")
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise unreadable(f"A table is read more than once, and {path} cannot be. Save it to a file first.")
    start = read_file(path, 4)
    if start == b"PK\x03\x04":
        from paraphrase.tables.xlsx import read_xlsx

        return read_xlsx(path, options)
    if start == b"PAR1":
        from paraphrase.tables.parquet import read_parquet

        return read_parquet(path)
    if start == _OLD_OFFICE_MARK:
        raise unreadable(
            f"{path} is an old .xls workbook, or has a password. Save it as plain .xlsx or .csv."
        )
    return _open_text(path, options)


def _open_text(path: Path, options: TableOptions) -> Table:
    with open_bytes(path) as file:
        source = TextSource(path, find_encoding(file, str(path), options.encoding))
    first = next((line.strip() for line in source.lines() if line.strip()), "")
    suffix = suffix_of(path)
    if not first:
        raise unreadable(f"{path} is empty.")
    if first.startswith(("<?xml", "<data>")) or (suffix == ".xml" and first.startswith("<")):
        from paraphrase.tables.paraphraser import read_paraphraser

        return read_paraphraser(source)
    if re.match(r'\[\s*([{"]|$)', first):
        return read_json_array(source)
    if re.match(r'\{\s*"', first) or suffix in JSON_SUFFIXES:
        return read_json_lines(source)
    return read_delimited(source, options)
