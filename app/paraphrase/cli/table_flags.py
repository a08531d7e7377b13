"""Flags that say how to read a table, shared by every command that reads one."""

import argparse

from paraphrase.cli.flags import add_encoding_flag
from paraphrase.tables import TableOptions

DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}
COLUMN_FLAGS = ("text_a", "text_b", "column", "label")


def add_table_flags(
    parser: argparse.ArgumentParser, *, pair: bool = False, text: bool = False, label: bool = False
) -> None:
    """Adds `--encoding` too. `pair`, `text` and `label` say which columns the command reads."""
    flags = parser.add_argument_group("reading a table", "A COLUMN is a name, or a number from 1.")
    if pair:
        flags.add_argument("--text-a", metavar="COLUMN", help="the first text (default: by its usual name)")
        flags.add_argument("--text-b", metavar="COLUMN", help="the second text")
    if text:
        flags.add_argument("--column", metavar="COLUMN", help="the texts (default: by their usual name)")
    if label:
        flags.add_argument("--label", metavar="COLUMN", help="the labels (default: by their usual name)")
    flags.add_argument("--sheet", help="of a workbook, by name or number (default: the one with the table)")
    flags.add_argument("--delimiter", type=_delimiter, help="one character, or tab (default: recognised)")
    flags.add_argument(
        "--quotes",
        choices=["csv", "text"],
        help="whether quotes enclose cells or belong to the text (default: recognised)",
    )
    header = flags.add_mutually_exclusive_group()
    header.add_argument(
        "--header-row", type=_row, metavar="N", help="the row with the columns' names (default: recognised)"
    )
    header.add_argument(
        "--no-header", dest="header_row", action="store_const", const=0, help="the first row is data"
    )
    add_encoding_flag(parser)


def table_options(arguments: argparse.Namespace) -> TableOptions:
    return TableOptions(
        encoding=arguments.encoding,
        delimiter=arguments.delimiter,
        quotes=arguments.quotes,
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        names=tuple(name for flag in COLUMN_FLAGS if (name := getattr(arguments, flag, None))),
    )


def _delimiter(text: str) -> str:
    delimiter = DELIMITER_NAMES.get(text.lower(), text)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} cannot separate cells. Give one character, or tab")
    return delimiter


def _row(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row's number, counted from 1")
    return int(text)
