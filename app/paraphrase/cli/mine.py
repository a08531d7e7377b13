"""Find the paraphrases in a collection: lines of text, a table's column, or a folder of articles."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.cli import html_report
from paraphrase.cli.flags import add_option_flags, chosen_options
from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count, first_few
from paraphrase.documents.sources import Source, read_source
from paraphrase.errors import InputError
from paraphrase.tables import VerdictColumns, check_output, write_table

if TYPE_CHECKING:
    from paraphrase.mining.results import Findings

PAIR_COLUMNS = ("text_a", "text_b", "place_a", "place_b")
# Half of what a spreadsheet's cell holds, since an emoji counts twice there.
CUT_CELL_CHARS = 16_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="a text file with a text on each line (- for standard input), a table, or a folder of articles",
    )
    parser.add_argument(
        "--output",
        required=True,
        metavar="OUT",
        type=Path,
        help="the pairs, as a .csv, .tsv, .jsonl, .xlsx or .parquet file, or as an .html report",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--groups", metavar="OUT", type=Path, help="also write the groups, a text a row")
    either.add_argument(
        "--against", metavar="OTHER", type=Path, help="look for FILE's texts in this collection instead"
    )
    parser.add_argument(
        "--against-column", metavar="COLUMN", help="the texts of OTHER (default: as for FILE)"
    )
    parser.add_argument(
        "--unit",
        choices=["sentence", "article"],
        help="what a text is (default: article with a folder, else sentence)",
    )
    add_table_flags(parser, text=True)
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    inputs = [path for path in (arguments.file, arguments.against) if path]
    _check_outputs(arguments, inputs)
    own, archive = _read_sources(arguments)
    unit: Any = arguments.unit or ("article" if any(path.is_dir() for path in inputs) else "sentence")
    is_report = html_report.is_report(arguments.output)
    options = chosen_options(arguments) | ({"explain": True} if is_report else {})

    from paraphrase.detector import Detector

    with Detector() as detector:
        against = archive.texts if archive else None
        findings = detector.mine(own.texts, against, unit=unit, progress=True, **options)
    for side, source in (("texts", own), ("against", archive)):
        if source:
            _note_skipped(source, side, findings, unit)

    if is_report:
        html_report.write_findings(arguments.output, own, archive, findings, unit, False, options)
    else:
        verdicts = VerdictColumns(arguments.output, articles=unit == "article", explain=arguments.explain)
        columns = [*PAIR_COLUMNS, *(() if archive else ("group",)), *verdicts.names]
        rows = _pair_rows(findings, own, archive or own, verdicts, arguments.output)
        write_table(arguments.output, columns, rows, inputs=inputs, types=verdicts.types)
    if arguments.groups:
        rows = _group_rows(findings, own, arguments.groups)
        write_table(arguments.groups, ["group", "place", "text"], rows, inputs=inputs)
    for line in _describe(findings, own, archive, arguments.output):
        print(printable(line))


def _check_outputs(arguments: argparse.Namespace, inputs: list[Path]) -> None:
    check = html_report.check_report if html_report.is_report(arguments.output) else check_output
    check(arguments.output, inputs)
    if arguments.groups:
        check_output(arguments.groups, inputs)
        if arguments.groups.resolve() == arguments.output.resolve():
            raise InputError("invalid_request", "--groups and --output name one file. Name two.")


def _read_sources(arguments: argparse.Namespace) -> tuple[Source, Source | None]:
    options = table_options(arguments)
    own = read_source(arguments.file, options, arguments.column)
    own.require(len(own.texts))
    if arguments.against is None:
        if arguments.against_column:
            raise InputError("invalid_request", "--against-column needs --against.")
        return own, None
    column = arguments.against_column or arguments.column
    options = replace(options, names=(column,) if column else ())
    archive = read_source(arguments.against, options, column, "--against-column")
    archive.require(len(archive.texts))
    return own, archive


def _note_skipped(source: Source, side: str, findings: "Findings", unit: str) -> None:
    skipped = [each for each in findings.skipped if each.field == side]
    for each in skipped:
        advice = " The flag is --unit article." * (each.code == "text_too_long" and unit == "sentence")
        source.refuse(source.places[each.index], each.detail + advice)
    source.require(len(source.texts) - len(skipped))


def _pair_rows(
    findings: "Findings", own: Source, other: Source, verdicts: VerdictColumns, output: Path
) -> Iterator[dict[str, Any]]:
    numbers = {index: number for number, group in enumerate(findings.groups, start=1) for index in group}
    for pair in findings.pairs:
        a, b = pair.index_a, pair.index_b
        yield {
            "text_a": _fitted(own.texts[a], output),
            "text_b": _fitted(other.texts[b], output),
            "place_a": own.places[a],
            "place_b": other.places[b],
            "group": numbers.get(a) if numbers.get(a) == numbers.get(b) else None,
            **verdicts.cells(pair.model_dump(mode="json")),
        }


def _group_rows(findings: "Findings", source: Source, output: Path) -> Iterator[dict[str, Any]]:
    for number, group in enumerate(findings.groups, start=1):
        for index in group:
            yield {
                "group": number,
                "place": source.places[index],
                "text": _fitted(source.texts[index], output),
            }


def _fitted(text: str, output: Path) -> str:
    """The place leads to the whole text, so one long article need not cost the whole output."""
    if len(text) <= CUT_CELL_CHARS or output.suffix.lower() != ".xlsx":
        return text
    from paraphrase.tables.xlsx import fits_cell

    return text if fits_cell(text) else f"{text[:CUT_CELL_CHARS]}… [too long for a cell]"


def _describe(findings: "Findings", own: Source, archive: Source | None, output: Path) -> Iterator[str]:
    texts = count(len(own.texts) - sum(each.field == "texts" for each in findings.skipped), "text")
    if archive:
        found = f"a match in {archive.path} for {len({pair.index_a for pair in findings.pairs}):,} of {texts}"
    else:
        found = f"{count(len(findings.groups), 'group')} among {texts}"
    yield f"Wrote {count(len(findings.pairs), 'pair')} to {output}: {found}."
    yield from first_few("Skipped", own.problems + (archive.problems if archive else []))
