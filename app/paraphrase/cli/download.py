"""Fetch optional weights. Nothing else ever downloads."""

import argparse
import sys
from functools import partial
from pathlib import Path

from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="`languages` or `deep` (default: both)")
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help="take the makers' files from FOLDER/NAME or FOLDER, with no network",
    )


def run(arguments: argparse.Namespace) -> None:
    from paraphrase.downloads import DOWNLOADS, downloads_folder
    from paraphrase.downloads.installing import install
    from paraphrase.settings import load_settings

    if unknown := [name for name in arguments.names if name not in DOWNLOADS]:
        choices = "; ".join(f"{each.name}, for {each.summary}" for each in DOWNLOADS.values())
        raise InputError("invalid_request", f"There is no download named {unknown[0]!r}. Choose: {choices}.")
    if arguments.source and not arguments.source.is_dir():
        raise InputError("invalid_request", f"--from {arguments.source} is not a folder.")
    folder = downloads_folder(load_settings().downloads)
    for name in dict.fromkeys(arguments.names or DOWNLOADS):
        _report(name, DOWNLOADS[name].summary)
        install(DOWNLOADS[name], folder, arguments.source, partial(_report, name))
    print("A service that is running needs a restart to use it.", file=sys.stderr)


def _report(name: str, step: str) -> None:
    print(printable(f"{name}: {step}"), file=sys.stderr)
