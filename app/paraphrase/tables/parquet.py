"""Parquet."""

import contextlib
import datetime
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from paraphrase.files.decoding import unreadable
from paraphrase.files.opening import open_bytes
from paraphrase.tables.cells import SURROGATES, as_text, is_blank
from paraphrase.tables.names import distinct
from paraphrase.tables.table import Row, Table

READ_ROWS = 256
READ_BUFFER_BYTES = 1 << 20
GROUP_ROWS = 16_384
GROUP_CHARS = 8_000_000
ARROW_TYPES = {
    str: pa.string(),
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    bytes: pa.binary(),
    datetime.datetime: pa.timestamp("us"),
    datetime.date: pa.date32(),
    datetime.time: pa.time64("us"),
    datetime.timedelta: pa.duration("us"),
}


def read_parquet(path: Path) -> Table:
    with _open(path) as file:
        schema = file.schema_arrow
    columns = distinct(schema.names)
    count = sum(1 for _ in _rows(path, columns))
    types = dict(zip(columns, schema.types, strict=True))
    return Table(path, columns, count, lambda: _rows(path, columns), types=types)


def write_parquet(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], types: Mapping[str, Any]
) -> None:
    """A column's type depends on its last value too, so the rows wait in a temporary file."""
    kinds: list[set[Any]] = [set() for _ in columns]
    with tempfile.TemporaryFile(dir=path.parent) as waiting:
        groups = 0
        for group in _groups(columns, rows):
            for seen, values in zip(kinds, group, strict=True):
                seen.update(_kind(value) for value in values if value is not None)
            pickle.dump(group, waiting)
            groups += 1
        schema = pa.schema(
            (_sound(name), ARROW_TYPES.get(types[name], types[name]) if name in types else _common_type(seen))
            for name, seen in zip(columns, kinds, strict=True)
        )
        waiting.seek(0)
        with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
            for _ in range(groups):
                arrays = list(map(_array, pickle.load(waiting), schema.types))
                writer.write_table(pa.Table.from_arrays(arrays, schema=schema))


@contextlib.contextmanager
def _open(path: Path) -> Iterator[Any]:
    with open_bytes(path) as file:
        try:
            yield pq.ParquetFile(file, buffer_size=READ_BUFFER_BYTES, pre_buffer=False)
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise unreadable(f"{path} is damaged or not Parquet: {str(error)[:200]}") from None


def _rows(path: Path, columns: Sequence[str]) -> Iterator[Row]:
    with _open(path) as file:
        batches = file.iter_batches(READ_ROWS, use_threads=False)
        rows = (row for batch in batches for row in zip(*map(_values, batch.columns), strict=True))
        for number, values in enumerate(rows, start=1):
            if not all(map(is_blank, values)):
                yield Row(number, dict(zip(columns, values, strict=True)))


def _values(array: Any) -> list[Any]:
    try:
        return list(array.to_pylist())
    except (ValueError, OverflowError):
        # Python's own times hold neither nanoseconds nor the year 10000.
        return list(array.cast(pa.string()).to_pylist())


def _groups(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Iterator[list[tuple[Any, ...]]]:
    """Row groups, column by column."""
    group, size = [], 0
    for row in rows:
        group.append(values := [row.get(column) for column in columns])
        size += sum(len(value) for value in values if isinstance(value, str | bytes | list))
        if len(group) == GROUP_ROWS or size > GROUP_CHARS:
            yield list(zip(*group, strict=True))
            group, size = [], 0
    if group:
        yield list(zip(*group, strict=True))


def _kind(value: Any) -> Any:
    if type(value) is int and abs(value) > 2**53:
        return "long" if abs(value) < 2**63 else str
    return str if getattr(value, "tzinfo", None) else type(value)


def _common_type(kinds: set[Any]) -> Any:
    """Text, unless one type holds every value exactly."""
    if kinds and kinds <= {int, "long"}:
        return pa.int64()
    if kinds == {int, float}:
        return pa.float64()
    return ARROW_TYPES.get(next(iter(kinds)), pa.string()) if len(kinds) == 1 else pa.string()


def _array(values: Sequence[Any], kind: Any) -> Any:
    if not pa.types.is_string(kind):
        with contextlib.suppress(pa.ArrowException):
            return pa.array(values, kind)
    texts = [None if value is None else _sound(as_text(value)) for value in values]
    return pa.array(texts, pa.string()).cast(kind)


def _sound(text: str) -> str:
    return SURROGATES.sub("\ufffd", text)
