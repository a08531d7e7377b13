"""Score a table of pairs: its rows, with the verdict's fields added."""

import argparse
import functools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase.cli.flags import add_option_flags, chosen_options
from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count
from paraphrase.tables import check_output, find_pair_columns, open_table

if TYPE_CHECKING:
    from paraphrase.scoring.run import Summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="CSV, TSV, JSON Lines, XLSX or Parquet, or an original MSRPC or ParaPhraser file",
    )
    parser.add_argument(
        "--output",
        required=True,
        metavar="OUT",
        type=Path,
        help="a .csv, .tsv, .jsonl, .xlsx or .parquet file; a run that was stopped goes on where it was",
    )
    parser.add_argument(
        "--unit",
        choices=["sentence", "article"],
        default="sentence",
        help="what a text is (default: sentence)",
    )
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="score on a Ray cluster: its head node's HOST:PORT, or auto"
    )
    add_table_flags(parser, pair=True)
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, [arguments.file])
    table = open_table(arguments.file, table_options(arguments))
    texts = find_pair_columns(table, arguments.text_a, arguments.text_b)

    from paraphrase.scoring.job import Job
    from paraphrase.scoring.on_cores import score_on_cores
    from paraphrase.scoring.on_ray import check_cluster, score_on_ray
    from paraphrase.scoring.progress import progress_path
    from paraphrase.scoring.run import score_table
    from paraphrase.settings import load_settings

    settings = load_settings()
    job = Job.plan(arguments.unit, chosen_options(arguments), settings)
    if arguments.ray is None:
        runner = functools.partial(score_on_cores, job, settings)
    else:
        check_cluster(arguments.ray, settings)
        runner = functools.partial(score_on_ray, job, arguments.ray)
    try:
        summary = score_table(table, texts, arguments.output, job, runner)
    except KeyboardInterrupt:
        if progress_path(arguments.output).exists():
            print("paraphrase: stopped. The same command goes on from here.", file=sys.stderr)
        raise
    for line in _describe(summary, texts, arguments.output):
        print(printable(line))


def _describe(summary: "Summary", texts: tuple[str, str], output: Path) -> Iterator[str]:
    others = summary.rows - summary.paraphrases - summary.errors
    yield (
        f"Wrote {count(summary.rows, 'row')} to {output}, comparing {texts[0]!r} with {texts[1]!r}: "
        f"{count(summary.paraphrases, 'paraphrase')}, {others:,} not, {count(summary.errors, 'error')}."
    )
    if summary.resumed:
        yield f"Resumed: an earlier run had scored {count(summary.resumed, 'row')}."
    if summary.warned:
        yield f"Warnings: in {count(summary.warned, 'row')}."
    if summary.renamed:
        changes = ", ".join(f"{usual} is in {name}" for usual, name in summary.renamed.items())
        yield f"The table's own columns keep their names, so the verdict's {changes}."
    yield from (f"Error in {error}" for error in summary.first_errors)
    if summary.errors > len(summary.first_errors):
        yield f"The other errors are in the column {summary.renamed.get('error', 'error')!r}."
