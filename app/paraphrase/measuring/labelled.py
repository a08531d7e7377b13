"""A user's table of labelled pairs."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from paraphrase.errors import InputError
from paraphrase.measuring.labels import Label, read_labels
from paraphrase.tables import TableOptions, find_column, find_label_column, find_pair_columns, open_table

_MOST_NAMED = 3
_SIDES = {"text_a": "the first text", "text_b": "the second text"}


class Columns(NamedTuple):
    """As the user named them. The first three are otherwise found by their usual names."""

    text_a: str | None = None
    text_b: str | None = None
    label: str | None = None
    group: str | None = None


class LabelledPair(NamedTuple):
    text_a: str
    text_b: str
    label: Label
    place: str  # such as "row 7"
    group: str


def read_pairs(path: Path, options: TableOptions, columns: Columns) -> tuple[list[LabelledPair], str]:
    """The pairs, and a sentence that says how the labels were read."""
    table = open_table(path, options)
    text_a, text_b = find_pair_columns(table, columns.text_a, columns.text_b)
    label = find_label_column(table, columns.label)
    group = find_column(table, (), columns.group, "--group")
    rows = list(table)
    if not rows:
        raise InputError("invalid_request", f"{path} has no rows under its header.")
    for row in rows:
        if row.error:
            raise InputError("unreadable_file", f"{table.place(row)}: {row.error}")
    labels, reading = read_labels([row.text(label) for row in rows], list(map(table.place, rows)))
    pairs = [
        LabelledPair(
            row.text(text_a),
            row.text(text_b),
            label,
            f"{table.row_word} {row.number}",
            row.text(group).strip() if group else "",
        )
        for row, label in zip(rows, labels, strict=True)
    ]
    return pairs, reading


def note_refusals(path: Path, errors: Mapping[str, InputError], n_pairs: int, **advice: str) -> list[str]:
    """Names the pairs that the service would refuse, by their places. Raises if that is all of them."""
    refused = [
        f"{place}: {error.worded(_SIDES.get(error.field or ''), **advice)}" for place, error in errors.items()
    ]
    if len(refused) == n_pairs:
        raise InputError("invalid_request", f"{path} has no row that can be used. {refused[0]}")
    notes = [f"Left out {each}" for each in refused[:_MOST_NAMED]]
    if len(refused) > _MOST_NAMED:
        notes.append(f"Left out {len(refused) - _MOST_NAMED:,} more that the service would refuse.")
    return notes
