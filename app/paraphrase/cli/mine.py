"""Find the paraphrases in a collection: lines of text, a table's column, or a folder of articles."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.cli import html_report
from paraphrase.cli.flags import add_option_flags, chosen_options
from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.unique import check_unique, write_unique
from paraphrase.cli.wording import count, first_few
from paraphrase.documents.sources import Source, read_source
from paraphrase.errors import InputError
from paraphrase.tables import VerdictColumns, check_output, write_table

if TYPE_CHECKING:
    from paraphrase.mining.results import Findings

PAIR_COLUMNS = ("text_a", "text_b", "place_a", "place_b")
# Half of what a spreadsheet's cell holds, since an emoji counts twice there.
CUT_CELL_CHARS = 16_000
_SHOWN_CHARS = 70


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="a text file with a text on each line (- for standard input), a table, or a folder of articles",
    )
    parser.add_argument(
        "--output",
        metavar="OUT",
        type=Path,
        help="the pairs, as a .csv, .tsv, .jsonl, .xlsx or .parquet file, or as an .html report",
    )
    parser.add_argument(
        "--unique",
        metavar="OUT",
        type=Path,
        help="write FILE without its duplicates, or without the texts that OTHER has",
    )
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--groups", metavar="OUT", type=Path, help="write the groups, a text a row")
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
    parser.add_argument(
        "--passages", action="store_true", help="also list articles that only share a lifted passage"
    )
    add_table_flags(parser, text=True)
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    inputs = [path for path in (arguments.file, arguments.against) if path]
    guarded = [*inputs, *map(Path, arguments.ignore or ())]
    _check_outputs(arguments, guarded)
    own, archive = _read_sources(arguments)
    if arguments.unique:
        check_unique(arguments.unique, own, guarded)
    are_files = any(each and each.place_word == "file" for each in (own, archive))
    unit: Any = arguments.unit or ("article" if are_files or arguments.passages else "sentence")
    is_report = arguments.output and html_report.is_report(arguments.output)
    options: dict[str, Any] = chosen_options(arguments) | ({"explain": True} if is_report else {})

    from paraphrase.detector import Detector

    with Detector() as detector:
        against = archive.texts if archive else None
        findings = detector.mine(
            own.texts, against, unit=unit, passages=arguments.passages, progress=True, **options
        )
    for side, source in (("texts", own), ("against", archive)):
        if source:
            _note_skipped(source, side, findings, unit)

    if is_report:
        html_report.write_findings(
            arguments.output, own, archive, findings, unit, arguments.passages, options
        )
    elif arguments.output:
        verdicts = VerdictColumns(arguments.output, articles=unit == "article", explain=arguments.explain)
        added = ["group"] * (not archive) + verdicts.names + ["shares_passage"] * arguments.passages
        rows = _pair_rows(findings, own, archive or own, verdicts, arguments.output)
        write_table(arguments.output, [*PAIR_COLUMNS, *added], rows, inputs=inputs, types=verdicts.types)
    if arguments.groups:
        rows = _group_rows(findings, own, arguments.groups)
        write_table(arguments.groups, ["group", "place", "text", "keep"], rows, inputs=inputs)
    lines = [_summary(findings, own, archive, arguments.output)]
    if arguments.unique:
        dropped = _duplicates(findings, is_across=archive is not None)
        write_unique(arguments.unique, own, dropped, inputs)
        lines.append(f"Wrote {arguments.unique}, without {count(len(dropped), 'duplicate')}.")
    for line in (*lines, *_remarks(findings, [own, archive] if archive else [own], unit)):
        print(printable(line))


def _check_outputs(arguments: argparse.Namespace, inputs: list[Path]) -> None:
    named = {flag: path for flag in ("groups", "unique", "output") if (path := getattr(arguments, flag))}
    if not named:
        raise InputError("invalid_request", "Say what to write: --output, --groups or --unique.")
    if arguments.output:
        check = html_report.check_report if html_report.is_report(arguments.output) else check_output
        check(arguments.output, inputs)
    if arguments.groups:
        check_output(arguments.groups, inputs)
    for first, second in combinations(named, 2):
        if named[first].resolve() == named[second].resolve():
            raise InputError("invalid_request", f"--{first} and --{second} name one file. Name two.")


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
            "shares_passage": getattr(pair, "shares_passage", None),
            **verdicts.cells(pair.model_dump(mode="json")),
        }


def _group_rows(findings: "Findings", source: Source, output: Path) -> Iterator[dict[str, Any]]:
    for number, (group, kept) in enumerate(zip(findings.groups, findings.keep, strict=True), start=1):
        for index in group:
            yield {
                "group": number,
                "place": source.places[index],
                "text": _fitted(source.texts[index], output),
                "keep": index == kept,
            }


def _duplicates(findings: "Findings", *, is_across: bool) -> set[int]:
    if is_across:
        return {pair.index_a for pair in findings.pairs if pair.is_paraphrase}
    return {index for group in findings.groups for index in group} - set(findings.keep)


def _fitted(text: str, output: Path) -> str:
    """The place leads to the whole text, so one long article need not cost the whole output."""
    if len(text) <= CUT_CELL_CHARS or output.suffix.lower() != ".xlsx":
        return text
    from paraphrase.tables.xlsx import fits_cell

    return text if fits_cell(text) else f"{text[:CUT_CELL_CHARS]}… [too long for a cell]"


def _summary(findings: "Findings", own: Source, archive: Source | None, output: Path | None) -> str:
    texts = count(len(own.texts) - sum(each.field == "texts" for each in findings.skipped), "text")
    if archive:
        found = f"a match in {archive.path} for {len({pair.index_a for pair in findings.pairs}):,} of {texts}"
    else:
        found = f"{count(len(findings.groups), 'group')} among {texts}"
    pairs = count(len(findings.pairs), "pair")
    return f"Wrote {pairs} to {output}: {found}." if output else f"Found {pairs}: {found}."


def _remarks(findings: "Findings", sources: list[Source], unit: str) -> Iterator[str]:
    near = sum(pair.grade == "near" and not getattr(pair, "shares_passage", False) for pair in findings.pairs)
    if near and unit == "article":
        yield (
            f"Only near: {count(near, 'pair')}. Those are about one matter, which is no sign of copying. "
            "--min-grade precise leaves them out."
        )
    templates = [
        f'a template that {each.count:,} texts have: "{_opening(each.text)}"' for each in findings.templates
    ]
    yield from first_few("Left out", templates)
    yield from first_few("Note:", [note for source in sources for note in source.notes])
    yield from first_few("Skipped", [problem for source in sources for problem in source.problems])


def _opening(text: str) -> str:
    line = " ".join(text.split())
    return line[:_SHOWN_CHARS] + "…" * (len(line) > _SHOWN_CHARS)
