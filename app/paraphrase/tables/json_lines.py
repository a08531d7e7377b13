"""JSON Lines, and a JSON array of objects or of strings."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import BAD_BYTES, TextSource
from paraphrase.tables.cells import as_json
from paraphrase.tables.table import Row, Table

MAX_QUOTED_CHARS = 200
NOT_AN_OBJECT = 'It is not a JSON object, such as {"text_a": "…", "text_b": "…"}'


def read_json_lines(source: TextSource) -> Table:
    return _survey(source, lambda: _line_rows(source), "line")


def read_json_array(source: TextSource) -> Table:
    """Unlike the other formats, this one is held in memory."""
    try:
        items = json.loads("".join(source.lines()), strict=False)
    except (ValueError, RecursionError) as error:
        raise unreadable(f"{source.path} is neither a JSON array nor one object a line: {error}.") from None
    if any(isinstance(item, str) for item in items) and not any(isinstance(item, dict) for item in items):
        items = [{"text": item} for item in items]
    rows = [_row(number, item, as_json(item), source) for number, item in enumerate(items, start=1)]
    return _survey(source, lambda: iter(rows), "item")


def write_json_lines(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    # A lone surrogate becomes its JSON escape.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row in rows:
            line = as_json({column: row[column] for column in columns if column in row})
            # Some readers end a line at these too.
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")


def _survey(source: TextSource, read_rows: Callable[[], Iterator[Row]], row_word: str) -> Table:
    columns: dict[str, None] = {}
    count, first = 0, None
    for row in read_rows():
        columns.update(dict.fromkeys(row.cells))
        count, first = count + 1, first or row
    if not columns:
        cause = f", {row_word} {first.number}: {first.error}" if first and first.error else " is empty."
        raise unreadable(f"{source.path}{cause}")
    return Table(source.path, list(columns), count, read_rows, row_word)


def _line_rows(source: TextSource) -> Iterator[Row]:
    for number, line in enumerate(source.lines(), start=1):
        if not (text := line.strip().removesuffix(",")):
            continue
        try:
            item = json.loads(text.replace(BAD_BYTES, "\ufffd"), strict=False)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            yield Row(number, {}, f"It is not JSON ({cause}): {_quoted(text)}")
        else:
            yield _row(number, item, text, source)


def _row(number: int, item: Any, text: str, source: TextSource) -> Row:
    if not isinstance(item, dict):
        return Row(number, {}, f"{NOT_AN_OBJECT}: {_quoted(text)}")
    return Row(number, item, source.bad_bytes_error if BAD_BYTES in text else None)


def _quoted(text: str) -> str:
    return text[:MAX_QUOTED_CHARS].replace(BAD_BYTES, "\ufffd") + "…" * (len(text) > MAX_QUOTED_CHARS)
