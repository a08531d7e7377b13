"""Build a labelled corpus: collect headlines, choose pairs for voters, and count their votes."""

import argparse

from paraphrase.cli.corpus_steps import aggregate, candidates, collect
from paraphrase.cli.terminal import printable

STEPS = {"collect": collect, "candidates": candidates, "aggregate": aggregate}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")
    for name, module in STEPS.items():
        step = steps.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(step)


def run(arguments: argparse.Namespace) -> None:
    for line in STEPS[arguments.step].run(arguments):
        print(printable(line))
