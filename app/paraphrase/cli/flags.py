"""Flags that several commands share."""

import argparse
import codecs
import io
from typing import Any

OPTIONS = ("language", "model", "min_grade", "threshold", "explain", "ignore")


def add_option_flags(parser: argparse.ArgumentParser) -> None:
    """One flag for each field of `Options`, which is not imported here because pydantic is slow to load."""
    flags = parser.add_argument_group("comparing")
    flags.add_argument(
        "--language", metavar="CODE", help="en, zh, ru or another ISO 639-1 code (default: auto)"
    )
    flags.add_argument(
        "--model", metavar="NAME", help="wurae, hybrid or deep (default: PARAPHRASE_DEFAULT_MODEL, or hybrid)"
    )
    flags.add_argument(
        "--min-grade",
        choices=["near", "precise"],
        help="the least that counts as a paraphrase (default: near)",
    )
    flags.add_argument(
        "--threshold",
        type=_probability,
        metavar="0..1",
        help="the least probability that counts (default: 0.5)",
    )
    flags.add_argument("--explain", action="store_true", help="add the evidence for the verdict")
    flags.add_argument(
        "--ignore",
        action="append",
        metavar="FILE",
        help="a template to leave out of articles, such as an assignment's header; may be repeated",
    )


def chosen_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    if "ignore" in options:
        from paraphrase.documents.reading import read_document

        encoding = getattr(arguments, "encoding", None)
        options["ignore"] = [read_document(name, encoding).text for name in options["ignore"]]
    return options


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_encoding,
        help="of files that are not Unicode, such as gbk or windows-1251 (default: recognised)",
    )


def _probability(text: str) -> float:
    try:
        if 0 <= (value := float(text.replace(",", "."))) <= 1:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _encoding(name: str) -> str:
    try:
        # Unlike a bare lookup, this also refuses codecs such as base64, which do not make text.
        io.TextIOWrapper(io.BytesIO(), name)
        return codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding") from None
