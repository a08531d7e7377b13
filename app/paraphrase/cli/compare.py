"""Compare two sentences, or two articles in files."""

import argparse
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from paraphrase.cli import html_report
from paraphrase.cli.flags import add_encoding_flag, add_option_flags, chosen_options
from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "a", metavar="TEXT_A", help="a sentence; with --article a file, or - for standard input"
    )
    parser.add_argument("b", metavar="TEXT_B", help="the same for the other text")
    parser.add_argument(
        "--article", action="store_true", help="compare two documents: text, Word, PDF, ODT, RTF or web pages"
    )
    parser.add_argument("--json", action="store_true", help="print the verdict as the HTTP service gives it")
    parser.add_argument("--output", metavar="NAME.html", type=Path, help="also write a report, in one file")
    add_encoding_flag(parser)
    add_option_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    files = [Path(arguments.a), Path(arguments.b)] if arguments.article else []
    if arguments.output:
        html_report.check_report(arguments.output, files)
    a, b, notes = _read_articles(arguments) if arguments.article else (*_take_sentences(arguments), [])
    options: dict[str, Any] = chosen_options(arguments) | ({"explain": True} if arguments.output else {})

    from paraphrase.cli.report import as_json, describe
    from paraphrase.detector import Detector

    with Detector() as detector:
        compare = detector.compare_articles if arguments.article else detector.compare
        try:
            verdict = compare(a, b, **options)
        except InputError as error:
            raise _in_command_terms(error, arguments) from None
    if arguments.output:
        html_report.write_pair(arguments.output, files, (a, b), verdict, options, notes)
    print(
        as_json(verdict) if arguments.json else describe(verdict, shutil.get_terminal_size((100, 24)).columns)
    )


def _read_articles(arguments: argparse.Namespace) -> tuple[str, str, list[str]]:
    from paraphrase.documents.reading import read_document

    if arguments.a == arguments.b == "-":
        raise InputError("invalid_request", "Only one of the two articles can come from standard input.")
    a, b = (read_document(name, arguments.encoding) for name in (arguments.a, arguments.b))
    for warning in a.warnings + b.warnings:
        print(f"paraphrase: {printable(warning.message)}", file=sys.stderr)
    return a.text, b.text, [warning.message for warning in a.warnings + b.warnings]


def _take_sentences(arguments: argparse.Namespace) -> tuple[str, str]:
    # Unlike Path.is_file, this takes a sentence too long to be a file name.
    if os.path.isfile(arguments.a) and os.path.isfile(arguments.b):  # noqa: PTH113
        print("paraphrase: comparing the two names. Add --article to compare the files.", file=sys.stderr)
    return arguments.a, arguments.b


def _in_command_terms(error: InputError, arguments: argparse.Namespace) -> InputError:
    """The detector speaks of fields and routes; here they are files and flags."""
    files = {"text_a": arguments.a, "text_b": arguments.b} if arguments.article else {}
    advice = "Put the texts in files and add --article."
    return InputError(error.code, error.worded(files.get(error.field or ""), sentence_too_long=advice))
