"""Finds the columns that a command needs, by their usual names or as the user named them."""

import re
from collections.abc import Iterable, Sequence

from paraphrase.errors import InputError
from paraphrase.tables.names import LABEL_NAMES, TEXT_NAMES, plain, usual_pairs
from paraphrase.tables.table import Table

MAX_LISTED = 12
MAX_NAME_CHARS = 30


def find_pair_columns(table: Table, text_a: str | None = None, text_b: str | None = None) -> tuple[str, str]:
    """The columns of the two texts. `text_a` and `text_b` are the values of the flags."""
    flags = "--text-a and --text-b"
    a = None if text_a is None else _named(table, text_a, "--text-a")
    b = None if text_b is None else _named(table, text_b, "--text-b")
    if a is None or b is None:
        pairs = usual_pairs(table.columns)
        if not pairs and not table.has_header and len(table.columns) == 2:
            pairs = [(plain(table.columns[0]), plain(table.columns[1]))]
        if not pairs:
            raise _not_found(table, "no two columns with usual names, such as text_a and text_b", flags)
        # `a` and `b`, or `source` and `target`, beside a pair such as `text_a` are not rivals.
        rivals = [pair for pair in pairs if len(pair[0]) > 2 and pair[0] != "source"]
        if len(rivals) > 1 and pairs[0] != ("texta", "textb"):
            raise _not_found(table, "more than one pair of text columns", flags)
        a = _only(table, pairs[0][0], "--text-a") if a is None else a
        b = _only(table, pairs[0][1], "--text-b") if b is None else b
    if a == b:
        raise InputError("invalid_request", f"{flags} both mean the column {a!r}. Name two columns.")
    return a, b


def find_text_column(table: Table, chosen: str | None = None, flag: str = "--column") -> str:
    """The one column of texts."""
    if chosen is not None:
        return _named(table, chosen, flag)
    if len(table.columns) == 1:
        return table.columns[0]
    present = [name for name in TEXT_NAMES if name in map(plain, table.columns)]
    if not present:
        raise _not_found(table, "no column with a usual name, such as text", flag)
    if len(present) > 1 and present[0] != "text":
        raise _not_found(table, "more than one column of texts", flag)
    return _only(table, present[0], flag)


def find_label_column(table: Table, chosen: str | None = None, flag: str = "--label") -> str:
    if (column := find_column(table, LABEL_NAMES, chosen, flag)) is None:
        raise _not_found(table, "no column with a usual name for labels, such as label", flag)
    return column


def find_column(table: Table, usual: Iterable[str], chosen: str | None = None, flag: str = "") -> str | None:
    """The chosen column, or else the one with the first of the usual names that the table has."""
    if chosen is not None:
        return _named(table, chosen, flag)
    present = set(map(plain, table.columns))
    return next((_only(table, name, flag) for name in map(plain, usual) if name in present), None)


def _named(table: Table, name: str, flag: str) -> str:
    """By its name, or else by its number from 1."""
    if name in table.columns:
        return name
    if plain(name) and plain(name) in map(plain, table.columns):
        return _only(table, plain(name), flag)
    if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(table.columns):
        return table.columns[int(name) - 1]
    raise InputError(
        "invalid_request",
        f"{flag}: {table.path} has no column {name!r}. Its columns are {listed(table.columns)}.",
    )


def _only(table: Table, plain_name: str, flag: str) -> str:
    first, *others = (column for column in table.columns if plain(column) == plain_name)
    if others or f"{first}_2" in table.columns:
        raise _not_found(table, f"more than one column named {first!r}", flag)
    return first


def _not_found(table: Table, cause: str, flags: str) -> InputError:
    advice = f"Say which to use with {flags}, by name or number" if flags else "Rename one"
    return InputError(
        "invalid_request", f"{table.path} has {cause}. {advice}. Its columns are {listed(table.columns)}."
    )


def listed(names: Sequence[str]) -> str:
    shown = [name if len(name) <= MAX_NAME_CHARS else f"{name[:MAX_NAME_CHARS]}…" for name in names]
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(map(repr, shown[:MAX_LISTED])) + more
