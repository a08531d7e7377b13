"""Flags that `evaluate` and `adapt` share."""

import argparse
import contextlib


def add_precision_flag(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--precision",
        type=share,
        default=0.9,
        metavar="0..1",
        help="suggest a threshold for this precision (default: 0.9)",
    )


def share(text: str) -> float:
    with contextlib.suppress(ValueError):
        value = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
        if 0 < value <= 1:
            return value
    raise argparse.ArgumentTypeError(f"{text!r} is not a share, such as 0.9 or 90%")
