"""MSRPC and ParaPhraser in the formats that their makers publish."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paraphrase.errors import InputError
from paraphrase.tables import find_label_column, find_pair_columns, open_table
from paraphrase_training.corpora.files import CorpusError


def read_msrpc(path: Path) -> list[dict[str, Any]]:
    return _read(path, "label", {"1": 1, "0": 0})


def read_paraphraser(path: Path) -> list[dict[str, Any]]:
    return _read(path, "grade", {"1": "precise", "0": "near", "-1": "non"})


def _read(path: Path, field: str, labels: Mapping[str, Any]) -> list[dict[str, Any]]:
    try:
        table = open_table(path)
        (a, b), label = find_pair_columns(table), find_label_column(table)
    except InputError as error:
        raise CorpusError(error.detail) from error
    rows = []
    for row in table:
        if row.error or row.text(label) not in labels or None in (row.cells.get(a), row.cells.get(b)):
            cause = row.error or f"needs {a}, {b} and a {label} of {' or '.join(labels)}."
            raise CorpusError(f"{table.place(row)}: {cause}")
        rows.append({"text_a": row.text(a), "text_b": row.text(b), field: labels[row.text(label)]})
    return rows
