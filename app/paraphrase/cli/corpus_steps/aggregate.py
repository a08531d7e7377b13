"""Turn filled sheets into labelled pairs, and tell how far the voters agree."""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from paraphrase.cli.table_flags import add_table_flags, table_options
from paraphrase.cli.wording import count
from paraphrase.corpus.agreement import Agreement, agreements
from paraphrase.errors import InputError
from paraphrase.tables import check_output, open_table, write_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sheets",
        nargs="+",
        metavar="SHEET",
        type=Path,
        help="one voter's sheet; or one with a column for each voter (vote_anna), or with a voter column",
    )
    parser.add_argument(
        "--output",
        required=True,
        metavar="OUT",
        type=Path,
        help="a .jsonl, .csv, .tsv, .xlsx or .parquet file",
    )
    add_table_flags(parser, pair=True, label=True)


def run(arguments: argparse.Namespace) -> Iterator[str]:
    from paraphrase.corpus.votes import GRADE_OF, MIN_VOTES, Ballots, label_of

    check_output(arguments.output, arguments.sheets)
    tables = [open_table(path, table_options(arguments)) for path in arguments.sheets]
    for first, second in combinations(arguments.sheets, 2):
        if first.samefile(second):
            raise InputError("invalid_request", f"{second} is given twice, and a voter counts once.")
    ballots = Ballots()
    for table in tables:
        if not ballots.add_sheet(table, arguments.text_a, arguments.text_b, arguments.label):
            yield f"{table.path} has no votes."

    pairs = list(ballots.pairs.values())
    labels = [label_of(pair.votes.values()) for pair in pairs]
    rows = [
        {"text_a": pair.text_a, "text_b": pair.text_b, "label": label, "votes": len(pair.votes)}
        for pair, label in zip(pairs, labels, strict=True)
        if label in GRADE_OF.values()
    ]
    tally = Counter[str](labels)
    dropped = (
        f"Dropped {tally['too few']:,} with under {MIN_VOTES} votes, "
        f"and {tally['opposed']:,} with both a 1 and a -1."
    )
    if not rows:
        raise InputError("invalid_request", f"No pair has a label yet. {dropped}")
    write_table(arguments.output, list(rows[0]), rows, inputs=arguments.sheets)
    grades = ", ".join(f"{tally[grade]:,} {grade}" for grade in GRADE_OF.values())
    yield f"Wrote {count(len(rows), 'pair')} to {arguments.output}: {grades}."
    yield dropped
    yield from _describe_agreement(agreements(pair.votes for pair in pairs))


def _describe_agreement(found: list[Agreement]) -> Iterator[str]:
    for each in found:
        kappa = "undefined" if each.kappa is None else f"{each.kappa:.2f}"
        yield f"Cohen's kappa of {each.voter_a} and {each.voter_b}: {kappa} on {count(each.pairs, 'pair')}."
    if defined := [each for each in found if each.kappa is not None]:
        mean = statistics.fmean([each.kappa or 0 for each in defined], [each.pairs for each in defined])
        yield f"Mean kappa, weighted by shared pairs: {mean:.2f}."
