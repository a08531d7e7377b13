"""Phrases of the commands' summaries."""

from collections.abc import Iterator, Sequence

LISTED = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def first_few(verb: str, problems: Sequence[str]) -> Iterator[str]:
    yield from (f"{verb} {problem}" for problem in problems[:LISTED])
    if len(problems) > LISTED:
        yield f"{verb} {len(problems) - LISTED:,} more."
