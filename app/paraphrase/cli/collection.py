"""Keep texts in a standing collection, and check new ones against it."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase.cli import collection_files
from paraphrase.cli.flags import add_option_flags, chosen_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count
from paraphrase.errors import InputError
from paraphrase.tables import check_output, write_table

if TYPE_CHECKING:
    from paraphrase.detector import Detector
    from paraphrase.store.collection import Collection

Step = Callable[["Detector", argparse.Namespace], Iterator[str]]

SHOWN_CHARS = 160


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "PARAPHRASE_STORE names the database. A running service sees each change at once."
    steps = parser.add_subparsers(required=True, metavar="STEP")

    def add_step(
        name: str, step: Step, *, is_named: bool = True, json: bool = False
    ) -> argparse.ArgumentParser:
        flags = steps.add_parser(name, help=step.__doc__, description=step.__doc__, allow_abbrev=False)
        flags.set_defaults(step=step)
        if is_named:
            flags.add_argument("name", metavar="NAME", help="the collection")
        if json:
            flags.add_argument("--json", action="store_true", help="print JSON")
        return flags

    collection_files.add_arguments(add_step("add", collection_files.add, json=True))

    search = add_step("search", _search, json=True)
    search.add_argument("text", metavar="TEXT", help="a text, or - for standard input; with --file, a file")
    search.add_argument("--file", action="store_true", help="TEXT names a document")
    search.add_argument("--scope", help="search this scope (default: the texts that have none)")
    search.add_argument("--top-k", type=int, default=5, metavar="N", help="how many results (default: 5)")
    add_option_flags(search)

    groups = add_step("groups", _groups, json=True)
    groups.add_argument("--output", metavar="OUT", type=Path, help="write them as a table, a text a row")
    add_option_flags(groups)

    export = add_step("export", collection_files.export)
    export.add_argument("--output", metavar="OUT", type=Path, help="a .jsonl file (default: standard output)")

    add_step("list", _list, is_named=False, json=True)
    add_step("delete", _delete).add_argument(
        "--id", action="append", help="delete only this text; may be repeated"
    )
    add_step("rebuild", _rebuild)


def run(arguments: argparse.Namespace) -> None:
    from paraphrase.detector import Detector

    with Detector() as detector:
        for line in arguments.step(detector, arguments):
            print(line)


def _search(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Find the stored texts nearest to a new one."""
    from paraphrase.cli.report import as_json, describe
    from paraphrase.documents.reading import read_document
    from paraphrase.service.collections import SearchReply

    collection, text = _named(detector, arguments), arguments.text
    if arguments.file or text == "-":
        document = read_document(text)
        text = document.text
        for warning in document.warnings:
            print(f"paraphrase: {printable(warning.message)}", file=sys.stderr)
    elif os.path.isfile(text):  # noqa: PTH113 (Path.is_file fails on a long text)
        print("paraphrase: searching for the name. Add --file to search for the file.", file=sys.stderr)
    hits = collection.search(text, scope=arguments.scope, top_k=arguments.top_k, **chosen_options(arguments))
    if arguments.json:
        yield as_json(SearchReply(results=list(hits)))
        return
    if not hits:
        yield f"The collection has no text {'of that scope' if arguments.scope else 'without a scope'}."
    for hit in hits:
        answer = hit.grade if hit.is_paraphrase else "no"
        yield f"{hit.probability:.2f}  {answer:7}  {printable(hit.id)}  {_shown(hit.text)}"
        if arguments.explain:
            yield describe(hit, 100) + "\n"
        else:
            yield from (f"      Warning: {printable(warning.message)}" for warning in hit.warnings)


def _groups(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Find the duplicates within a collection, and say which of each group to keep."""
    from paraphrase.cli.report import as_json

    if arguments.output:
        check_output(arguments.output)
    groups = _named(detector, arguments).groups(progress=True, **chosen_options(arguments))
    numbered = list(enumerate(groups, start=1))
    if arguments.output:
        rows = (
            {"group": number, "keep": stored.id == group.keep, **dict(stored)}
            for number, group in numbered
            for stored in group.texts
        )
        write_table(arguments.output, ["group", "keep", "id", "text", "scope", "data"], rows)
    if arguments.json:
        yield from map(as_json, groups)
    elif arguments.output:
        yield printable(f"Wrote {count(len(groups), 'group')} to {arguments.output}.")
    else:
        for number, group in numbered:
            yield f"Group {number}" + ("" if group.scope is None else f", of the scope {_shown(group.scope)}")
            for stored in group.texts:
                mark = "keep" if stored.id == group.keep else ""
                yield f"  {mark:4}  {printable(stored.id)}  {_shown(stored.text)}"
        yield f"{count(len(groups), 'group')}."


def _list(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """List the collections."""
    from paraphrase.cli.report import as_json
    from paraphrase.service.collections import CollectionList

    collections = detector.collections()
    if arguments.json:
        yield as_json(CollectionList(collections=collections))
    else:
        lines = [f"{printable(each.name)}: {count(each.size, each.unit)}" for each in collections]
        yield from lines or ["There are no collections."]


def _delete(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Delete a collection with all its texts, or with --id some of them."""
    collection = _named(detector, arguments)
    if arguments.id:
        if absent := [id_ for id_ in arguments.id if not collection.get(id_)]:
            raise InputError("not_found", f"No text has the id {absent[0]!r}, so nothing was deleted.")
        yield f"Deleted {count(collection.delete(arguments.id), 'text')}."
    else:
        size = collection.info().size
        collection.drop()
        yield f"Deleted {printable(collection.name)}, with {count(size, 'text')}."


def _rebuild(detector: "Detector", arguments: argparse.Namespace) -> Iterator[str]:
    """Rebuild the vectors after a change of bundle, so that the first search need not."""
    _named(detector, arguments).rebuild()
    yield f"{printable(arguments.name)} is ready for this bundle."


def _named(detector: "Detector", arguments: argparse.Namespace) -> "Collection":
    return detector.collection(arguments.name, create=False)


def _shown(text: str) -> str:
    line = printable(text)
    return line if len(line) <= SHOWN_CHARS else f"{line[:SHOWN_CHARS]}…"
