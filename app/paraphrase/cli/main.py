"""Parses the command line and turns errors into one line.

A command is a module with `add_arguments(parser)` and `run(arguments)`, listed in `COMMANDS`. Its docstring
is its help, and it imports anything heavy inside `run`, so that `--help` is instant.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from paraphrase import __version__
from paraphrase.cli import collection, compare, corpus, device, download, measure, mine, score, serve
from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError, SetupError

COMMANDS = {
    "serve": serve,
    "compare": compare,
    "score": score,
    "mine": mine,
    "collection": collection,
    "measure": measure,
    "corpus": corpus,
    "download": download,
    "device": device,
}

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {printable(message)}. See `{self.prog} --help`.\n")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except InputError as error:
        return _fail(error, BAD_INPUT)
    except SetupError as error:
        return _fail(error, FAILED)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        return _fail(error, FAILED)
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="paraphrase",
        description="Says whether two texts mean the same, in English, Chinese and Russian.",
        epilog="Settings come from PARAPHRASE_* environment variables.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"paraphrase {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
    return parser


def _fail(error: Exception, status: int) -> int:
    print(f"paraphrase: {printable(str(error))}", file=sys.stderr)
    return status
