"""`paraphrase-train adapt`."""

import argparse
from pathlib import Path

from paraphrase.cli.measure import share
from paraphrase.cli.table_flags import add_table_flags
from paraphrase_training.evaluation.flags import add_precision_flag

_HELP = "Teach a bundle what is a paraphrase in your field, from a table of labelled sentence pairs."


def add_command(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("adapt", help=_HELP, description=_HELP, allow_abbrev=False)
    command.add_argument("pairs", type=Path, metavar="PAIRS", help="a table of two texts and a label")
    command.add_argument(
        "--output", type=Path, required=True, metavar="BUNDLE", help="the new bundle's folder"
    )
    command.add_argument(
        "--models",
        type=Path,
        metavar="BUNDLE",
        help="the bundle to start from (default: PARAPHRASE_MODELS, or the released one)",
    )
    add_precision_flag(command)
    command.add_argument(
        "--positive-share",
        type=_inner_share,
        default=0.5,
        metavar="0..1",
        help="the share of paraphrases that the probabilities should expect (default: 0.5)",
    )
    command.add_argument("--group", metavar="COLUMN", help="rows with one value here stay in one part")
    command.add_argument("--seed", type=_seed, default=0, help="of the split and the training (default: 0)")
    command.add_argument(
        "--work",
        type=Path,
        default=Path("runs/adapt"),
        metavar="FOLDER",
        help="keeps checkpoints and encoded sentences (default: runs/adapt)",
    )
    add_table_flags(command, pair=True, label=True)
    command.set_defaults(run=_adapt)


def _adapt(arguments: argparse.Namespace) -> None:
    from paraphrase_training.adapting.adapt import adapt

    adapt(arguments)


def _inner_share(text: str) -> float:
    if (value := share(text)) == 1:
        raise argparse.ArgumentTypeError("must be under 1")
    return value


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**31 - 1}")
    return int(text)
