"""From a table to its scored copy: score what has no verdict yet, then write every row with its own."""

import contextlib
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from paraphrase.errors import InputError
from paraphrase.scoring.job import Job, Pair, Runner
from paraphrase.scoring.progress import Progress, open_progress
from paraphrase.tables import Row, Table, VerdictColumns, check_output, write_table

CHUNK_PAIRS = 64
CHUNK_CHARS = 40_000
LISTED_ERRORS = 5
# A log file gets the bar this seldom.
LOG_SECONDS = 30


@dataclass
class Summary:
    rows: int = 0
    paraphrases: int = 0
    warned: int = 0
    errors: int = 0
    first_errors: list[str] = field(default_factory=list)
    # Rows that an earlier run had scored.
    resumed: int = 0
    renamed: dict[str, str] = field(default_factory=dict)

    def add(self, place: str, verdict: dict[str, Any]) -> None:
        self.rows += 1
        self.paraphrases += bool(verdict.get("is_paraphrase"))
        self.warned += bool(verdict.get("warnings"))
        if "error" in verdict:
            self.errors += 1
            if self.errors <= LISTED_ERRORS:
                self.first_errors.append(f"{place}: {verdict['error']}")


def score_table(table: Table, texts: tuple[str, str], output: Path, job: Job, runner: Runner) -> Summary:
    added = VerdictColumns(
        output,
        articles=job.unit == "article",
        explain=job.options.get("explain", False),
        errors=True,
        taken=table.columns,
    )
    columns = [*table.columns, *added.names]
    check_output(output, [table.path])
    if output.suffix.lower() == ".xlsx":
        from paraphrase.tables.xlsx import check_fits

        check_fits(table, len(columns))
    summary = Summary(renamed=added.renamed)

    def pairs() -> Iterator[tuple[Row, Pair | str]]:
        return ((row, _pair_or_error(position, row, texts, job)) for position, row in enumerate(table))

    def scored_rows(progress: Progress) -> Iterator[dict[str, Any]]:
        for row, pair in _bar("Writing", iterable=pairs(), total=table.row_count):
            verdict = {"error": pair} if isinstance(pair, str) else _saved_verdict(progress, pair, table)
            summary.add(f"{table.row_word} {row.number}", verdict)
            yield row.cells | added.cells(verdict)
        if summary.rows != table.row_count:
            raise _changed(table)
        if summary.rows and summary.errors == summary.rows:
            progress.clear()
            cause = f"so nothing was written. The first error is in {summary.first_errors[0]}"
            raise InputError("invalid_request", f"No row of {table.path} could be scored, {cause}")

    with open_progress(output) as progress:

        def sound_pairs() -> Iterator[Pair]:
            return (pair for _, pair in pairs() if isinstance(pair, Pair))

        if not progress.is_empty():
            summary.resumed = sum(progress.verdict(pair) is not None for pair in sound_pairs())
        waiting = _chunks(pair for pair in sound_pairs() if progress.verdict(pair) is None)
        with (
            _bar("Scoring", total=table.row_count, initial=summary.resumed) as bar,
            contextlib.closing(runner(waiting)) as finished,
        ):
            for results in finished:
                progress.save(results)
                bar.update(len(results))
        types = {**table.types, **added.types}
        write_table(output, columns, scored_rows(progress), inputs=[table.path], types=types)
    return summary


def _pair_or_error(position: int, row: Row, texts: tuple[str, str], job: Job) -> Pair | str:
    if row.error:
        return f"malformed_row: {row.error}"
    for column in texts:
        if isinstance(row.cells.get(column), list | dict | bool):
            return f"invalid_request: {column} is not a text."
    return job.pair(position, row.text(texts[0]), row.text(texts[1]))


def _chunks(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    chunk, size = [], 0
    for pair in pairs:
        chunk.append(pair)
        size += len(pair.text_a) + len(pair.text_b)
        if len(chunk) == CHUNK_PAIRS or size >= CHUNK_CHARS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _saved_verdict(progress: Progress, pair: Pair, table: Table) -> dict[str, Any]:
    if (verdict := progress.verdict(pair)) is None:
        raise _changed(table)
    return dict(json.loads(verdict))


def _changed(table: Table) -> InputError:
    return InputError("unreadable_file", f"{table.path} changed while it was scored. Run the command again.")


def _bar(title: str, **arguments: Any) -> Any:
    if not sys.stderr.isatty():
        arguments |= {"delay": LOG_SECONDS, "mininterval": LOG_SECONDS, "maxinterval": LOG_SECONDS}
    return tqdm(desc=title, unit=" rows", leave=False, smoothing=0.05, **arguments)
