"""Flags that `evaluate` and `adapt` share."""

import argparse

from paraphrase.cli.measure import share


def add_precision_flag(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--precision",
        type=share,
        default=0.9,
        metavar="0..1",
        help="suggest a threshold for this precision (default: 0.9)",
    )
