"""A verdict for a person, or for a program."""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pydantic import BaseModel

from paraphrase.cli.terminal import UNSAFE, pad, printable, wrap
from paraphrase.results import GRADES, Alignment, ArticleVerdict, Difference, Span, Verdict

MIN_COLUMN = 16
MARGIN = " " * len("0.00  ")
DIVIDER = " | "


def as_json(result: BaseModel) -> str:
    """One line of JSON, valid whatever the encoding of standard output."""
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(result.model_dump(mode="json"), ensure_ascii=not is_utf8)
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def describe(verdict: Verdict, columns: int) -> str:
    grades = ", ".join(f"{grade} {verdict.grades[grade]:.2f}" for grade in GRADES)
    answer = "Paraphrase" if verdict.is_paraphrase else "Not a paraphrase"
    lines = [
        f"{answer}: probability {verdict.probability:.2f}",
        f"Grade: {verdict.grade} ({grades})",
        *([f"Relation: {verdict.relation}"] if verdict.relation else []),
        f"Language: {verdict.language}; model: {verdict.model}",
        *(f"Warning: {printable(warning.message)}" for warning in verdict.warnings),
        *_left_out(verdict),
    ]
    if isinstance(verdict, ArticleVerdict):
        lines += _passages(verdict, columns)
    elif evidence := verdict.evidence:
        if evidence.matches:
            lines += ["", "Matches:"]
            lines += [
                f"  {match.similarity:.2f}  {_quote(match.a)} = {_quote(match.b)}"
                for match in evidence.matches
            ]
        if evidence.differences:
            lines += ["", "Differences:", *_differences(evidence.differences, "  ")]
    return "\n".join(lines)


def _left_out(verdict: Verdict) -> Iterator[str]:
    sides = {"first": verdict.left_out.a, "second": verdict.left_out.b} if verdict.left_out else {}
    for name, spans in sides.items():
        sizes: Counter[str] = Counter()
        for span in spans:
            sizes[span.kind] += len(span.text)
        if kinds := ", ".join(f"{kind} ({size:,} characters)" for kind, size in sizes.items()):
            yield f"Left out of the {name} text: {kinds}"


def _passages(verdict: ArticleVerdict, columns: int) -> Iterator[str]:
    yield f"Coverage: {verdict.coverage.a:.0%} of the first text, {verdict.coverage.b:.0%} of the second"
    if not verdict.alignments:
        yield "No passages match."
    for alignment in verdict.alignments:
        yield ""
        yield from _side_by_side(alignment, max(MIN_COLUMN, (columns - len(MARGIN + DIVIDER)) // 2))
        yield from _differences(alignment.differences or [], MARGIN + "! ")


def _side_by_side(alignment: Alignment, column: int) -> Iterator[str]:
    margin = pad(f"{alignment.probability:.2f}", len(MARGIN))
    for left, right in zip_longest(
        wrap(alignment.a.text, column), wrap(alignment.b.text, column), fillvalue=""
    ):
        yield f"{margin}{pad(left, column)}{DIVIDER}{right}".rstrip()
        margin = MARGIN


def _differences(differences: Sequence[Difference], margin: str) -> list[str]:
    return [f"{margin}{found.kind}: {_quote(found.a)} / {_quote(found.b)}" for found in differences]


def _quote(span: Span | None) -> str:
    return f'"{printable(span.text)}"' if span else "(nothing)"
