"""From a user's file into a collection, and from a collection into a file that `add` takes back."""

import argparse
import hashlib
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count, first_few
from paraphrase.documents.sources import Source, read_source
from paraphrase.errors import InputError
from paraphrase.tables import Row, Table, find_column, write_table
from paraphrase.tables.cells import as_json, is_blank

if TYPE_CHECKING:
    from paraphrase.detector import Detector
    from paraphrase.store.results import NewText

# The one key of an export's first line.
EXPORT_MARK = "paraphrase_collection"
ID_NAMES = ("id", "ticket_id", "issue_key", "text_id", "question_id")

# A place in the file, and the fields of a text to store.
Entries = Iterator[tuple[int | str, Any]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="a table, a text on each line (- for standard input), a document, a folder, or an export",
    )
    parser.add_argument(
        "--unit",
        choices=["sentence", "article"],
        help="of a new collection (default: article for documents, else sentence)",
    )
    parser.add_argument(
        "--ignore", action="append", metavar="FILE", help="a new collection's template; may be repeated"
    )
    parser.add_argument("--id-column", metavar="COLUMN", help="the ids (default: by their usual name)")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--scope", help="the scope of all these texts")
    either.add_argument("--scope-column", metavar="COLUMN", help="each text's scope (default: scope, if any)")
    parser.add_argument("--expires-in", type=float, metavar="SECONDS", help="for all these texts")
    add_table_flags(parser, text=True)


def add(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Store a file's texts, making the collection if it is new."""
    from tqdm import tqdm

    from paraphrase.cli import report
    from paraphrase.documents.reading import read_document

    source = read_source(arguments.file, table_options(arguments), arguments.column)
    shape: dict[str, Any] = {"unit": "article"} if source.place_word == "file" else {}
    if export := _as_export(source):
        shape, entries = export
    else:
        source.require(len(source.texts))
        entries = _entries(source, arguments)
    if arguments.unit:
        shape["unit"] = arguments.unit
    if arguments.ignore:
        shape["ignore"] = [read_document(path).text for path in arguments.ignore]
    texts, places = _checked(source, entries, arguments)

    collection = detector.collection(arguments.name, **shape)
    added = collection.add(tqdm(texts, desc="Adding", unit=" texts", delay=2, disable=None))
    for skipped in added.skipped:
        source.refuse(places.get(skipped.id, "?"), skipped.detail)
    if source.problems:
        source.require(added.stored)
    if arguments.json:
        yield report.as_json(added)
        return
    replaced = f", {added.replaced:,} of them in place of one with the same id" if added.replaced else ""
    size = collection.info().size
    yield printable(f"Stored {count(added.stored, 'text')}{replaced}. {collection.name} has {size:,}.")
    if scopes := {text.scope for text in texts} - {None}:
        yield f"They are in {count(len(scopes), 'scope')}, so search with --scope."
    yield from map(printable, first_few("Skipped", source.problems))
    yield from map(printable, first_few("Note:", source.notes))


def export(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Write all of a collection as JSON Lines, which `add` takes back."""
    collection = detector.collection(arguments.name, create=False)
    info = collection.info()
    mark = {EXPORT_MARK: {"unit": info.unit, "ignore": info.ignore}}
    rows = chain([mark], map(dict, collection.texts()))
    if not arguments.output:
        # ASCII is safe in any terminal, and through any shell's redirection.
        yield from map(json.dumps, rows)
    elif arguments.output.suffix.lower() == ".jsonl":
        write_table(arguments.output, [EXPORT_MARK, "id", "text", "scope", "data", "expires_at"], rows)
        yield printable(f"Wrote {count(info.size, 'text')} to {arguments.output}.")
    else:
        raise InputError("unwritable_file", "--output must end in .jsonl: other formats would lose data.")


def _as_export(source: Source) -> tuple[dict[str, Any], Entries] | None:
    """Under any name, and on standard input too."""
    if source.table and EXPORT_MARK in source.table.columns:
        source.problems.clear()
        lines = [(row.number, row.error or row.cells) for row in source.table]
    elif not source.table and source.texts and source.texts[0].startswith(f'{{"{EXPORT_MARK}"'):
        lines = [(int(place), _parsed(line)) for place, line in zip(source.places, source.texts, strict=True)]
    else:
        return None
    for place, line in lines:
        if isinstance(line, str):
            raise InputError("unreadable_file", f"{source.path}, line {place}: the export is damaged. {line}")
    (_, first), *rest = lines
    if not isinstance(first, dict) or not isinstance(shape := first.get(EXPORT_MARK), dict):
        raise InputError("unreadable_file", f"{source.path}: an export starts with its {EXPORT_MARK} line.")
    return {"unit": shape.get("unit"), "ignore": shape.get("ignore")}, iter(rest)


def _parsed(line: str) -> Any:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    return fields if isinstance(fields, dict) else "It is not a JSON object."


def _entries(source: Source, arguments: argparse.Namespace) -> Entries:
    if source.table:
        yield from _table_entries(source, source.table, arguments)
        return
    if arguments.id_column or arguments.scope_column:
        raise InputError("invalid_request", f"{source.path} is no table, so it has no columns to name.")
    # Next year's folder may have the same file names.
    folder = source.path.resolve() if source.path.is_dir() else source.path.resolve().parent
    for place, text in zip(source.places, source.texts, strict=True):
        id_ = f"{folder.name}/{place}" if source.place_word == "file" else None
        yield place, {"id": id_, "text": text}


def _table_entries(source: Source, table: Table, arguments: argparse.Namespace) -> Entries:
    """The other columns come back with a search, as `data`."""
    if len(source.columns) > 1:
        raise InputError(
            "invalid_request", f"{table.path} holds pairs. Say which texts to store with --column."
        )
    named = {
        "text": source.columns[0],
        "id": find_column(table, ID_NAMES, arguments.id_column, "--id-column"),
        "scope": None
        if arguments.scope
        else find_column(table, ["scope"], arguments.scope_column, "--scope-column"),
        **{name: name if name in table.columns else None for name in ("expires_in", "expires_at")},
    }
    others = [column for column in table.columns if column not in named.values()]
    readable = set(source.places)
    for row in table:
        if row.number not in readable:
            continue
        cells = {field: row.text(column) for field, column in named.items() if column}
        fields: dict[str, Any] = {"id": cells["id"].strip() if "id" in cells else None, "text": cells["text"]}
        fields |= {"scope": cells.get("scope", "").strip() or None, "data": _data(row, others)}
        for name in ("expires_in", "expires_at"):
            if cell := cells.get(name, "").strip():
                fields[name] = _number(cell)
        if fields["id"] == "":
            source.refuse(row.number, f"{named['id']} is empty.")
        else:
            yield row.number, fields


def _data(row: Row, columns: list[str]) -> Any:
    filled = json.loads(
        as_json({name: row.cells[name] for name in columns if not is_blank(row.cells.get(name))})
    )
    return filled.get("data") if columns == ["data"] else filled or None


def _number(cell: str) -> float | str:
    try:
        return float(cell)
    except ValueError:
        return cell


def _checked(
    source: Source, entries: Entries, arguments: argparse.Namespace
) -> tuple[list["NewText"], dict[str, int | str]]:
    """All of the file is checked before any of it is stored."""
    from paraphrase.service.bodies import validate
    from paraphrase.store.results import NewText

    flags = {
        name: value for name in ("scope", "expires_in") if (value := getattr(arguments, name)) is not None
    }
    texts: dict[str, NewText] = {}
    places: dict[str, int | str] = {}
    for place, entry in entries:
        fields, where = entry | flags, f"{source.path}, {source.place_word} {place}"
        if fields.get("id") is None:
            # From the content, so that adding a file twice stores it once, and two files never collide.
            content = json.dumps([fields.get(name) for name in ("text", "scope", "data")])
            fields["id"] = hashlib.sha256(content.encode()).hexdigest()[:16]
        try:
            text = validate(fields, NewText)
        except InputError as error:
            raise error.within(where) from None
        if texts.setdefault(text.id, text) != text:
            raise InputError(
                "invalid_request",
                f"{where}: {source.place_word} {places[text.id]} has the id {text.id[:40]!r} too. "
                "Give each text its own id, or name another column with --id-column.",
            )
        places.setdefault(text.id, place)
    return list(texts.values()), places
