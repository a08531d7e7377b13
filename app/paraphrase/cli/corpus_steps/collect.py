"""Add the headlines of RSS and Atom feeds to a file, without repeats."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from paraphrase.cli.terminal import printable
from paraphrase.cli.wording import count
from paraphrase.errors import InputError
from paraphrase.files.opening import read_text_file

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "feeds", nargs="+", metavar="FEEDS", help="a feed's address, or a file with an address on each line"
    )
    parser.add_argument(
        "--output", required=True, metavar="OUT", type=Path, help="a .jsonl, .csv, .tsv or .parquet file"
    )
    parser.add_argument(
        "--timeout", type=float, default=20, metavar="SECONDS", help="for each feed (default: 20)"
    )
    parser.add_argument(
        "--max-bytes", type=int, default=5_000_000, metavar="N", help="of each feed (default: 5000000)"
    )


def run(arguments: argparse.Namespace) -> Iterator[str]:
    from paraphrase.corpus.feeds import public_address, read_feeds
    from paraphrase.corpus.fetching import FeedError, Limits
    from paraphrase.corpus.headlines import add_headlines, check_headlines_file

    if not (arguments.timeout > 0 and arguments.max_bytes > 0):
        raise InputError("invalid_request", "--timeout and --max-bytes must be more than 0.")
    lists = [Path(name) for name in arguments.feeds if not _ADDRESS.match(name)]
    check_headlines_file(arguments.output, lists)
    addresses = list(dict.fromkeys(address for name in arguments.feeds for address in _addresses(name)))
    if not addresses:
        raise InputError("invalid_request", f"{lists[0]} lists no feed. Put an address on each line.")

    headlines, failures = [], 0
    outcomes = read_feeds(addresses, Limits(arguments.timeout, arguments.max_bytes))
    for address, outcome in zip(addresses, outcomes, strict=True):
        if isinstance(outcome, FeedError):
            failures += 1
            print(printable(f"paraphrase: {public_address(address)[:200]}: {outcome}."), file=sys.stderr)
        else:
            headlines += outcome
    if failures == len(addresses):
        raise OSError("No feed could be read.")
    new, total = add_headlines(arguments.output, headlines)
    yield (
        f"Read {len(addresses) - failures:,} of {count(len(addresses), 'feed')}, and added "
        f"{count(new, 'headline')} to {arguments.output}, which has {total:,}."
    )


def _addresses(name: str) -> list[str]:
    if _ADDRESS.match(name):
        return [name]
    lines = (re.split(r"(?:^|\s)#", line)[0].strip() for line in read_text_file(name).split("\n"))
    return [line for line in lines if line]
