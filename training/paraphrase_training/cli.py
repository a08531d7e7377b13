"""`paraphrase-train`: each step of a recipe, all of them in turn, and the commands of other modules."""

import argparse
import io
import logging
import os
import sqlite3
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase.cli.main import BAD_INPUT, FAILED, INTERRUPTED, Parser
from paraphrase.cli.terminal import printable
from paraphrase.errors import InputError, SetupError
from paraphrase_training.adapting import command as adapt
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.evaluation import command as evaluate
from paraphrase_training.reproduce import command as reproduce

if TYPE_CHECKING:
    from paraphrase_training.run import Run

# In the order in which they depend on each other: the help, and the modules whose `train` does the work.
STEPS = {
    "vectors": ("word vectors, word rarity and the thesaurus", ["steps.vectors"]),
    "parser": ("the built-in parser", ["steps.parser"]),
    "wurae": ("the tree autoencoder", ["steps.wurae"]),
    "classifier": ("the paper's sentence and article classifiers", ["steps.classifier", "articles.paper"]),
    "hybrid": (
        "the frozen encoder and what is built on it",
        ["steps.encoder", "steps.hybrid", "articles.hybrid"],
    ),
    "deep": ("the join of hybrid with the downloaded entailment model", ["steps.deep"]),
}
_MADE_BY = {
    "vectors": "vectors.npy",
    "parser": "parser.onnx",
    "wurae": "wurae.onnx",
    "classifier": "sentence.onnx",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("paraphrase_training").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments.run(arguments)
        sys.stdout.flush()
        return 0
    except ModuleNotFoundError as error:
        message, status = f"{error}. Training needs the `train` extra: pip install '.[train]'", FAILED
    except (CorpusError, InputError) as error:
        message, status = str(error), BAD_INPUT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (SetupError, OSError) as error:
        message, status = str(error), FAILED
    except sqlite3.Error as error:
        message, status = f"--work: its encodings.sqlite cannot be used ({error}). It may be deleted.", FAILED
    except KeyboardInterrupt:
        message, status = "stopped. The same command goes on from the last checkpoint.", INTERRUPTED
    # Only here is the traceback gone, and with it any progress bar that would write over the message.
    print(f"paraphrase-train: {printable(message)}", file=sys.stderr)
    return status


def _parser() -> Parser:
    parser = Parser(
        prog="paraphrase-train", description="Trains, adapts and measures model bundles.", allow_abbrev=False
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (what, _) in STEPS.items():
        _add_run_command(commands, name, f"Train {what}.").set_defaults(run=_train, steps=[name], output=None)
    for name, help_text, steps in (
        ("export", "Check the working bundle and publish it.", []),
        ("all", "Run every step that is not finished, then export.", list(STEPS)),
    ):
        command = _add_run_command(commands, name, help_text, needs_data=bool(steps))
        command.add_argument("--output", type=Path, required=True, help="the bundle's folder")
        command.set_defaults(run=_train, steps=steps, skip_finished=True)
    for module in (evaluate, adapt, reproduce):
        module.add_command(commands)
    return parser


def _add_run_command(
    commands: argparse._SubParsersAction, name: str, help_text: str, *, needs_data: bool = True
) -> argparse.ArgumentParser:
    command = commands.add_parser(name, help=help_text, description=help_text, allow_abbrev=False)
    command.add_argument(
        "--data", type=Path, required=needs_data, default=Path(), help="the folder of corpora"
    )
    command.add_argument("--recipe", default="released", help="a TOML file or a packaged recipe (released)")
    command.add_argument("--work", type=Path, help="checkpoints and the working bundle (runs/RECIPE)")
    command.set_defaults(skip_finished=False)
    return command


def _train(arguments: argparse.Namespace) -> None:
    from paraphrase_training.recipe import load_recipe
    from paraphrase_training.run import Run
    from paraphrase_training.steps.export import check_replaceable, export

    if not arguments.data.is_dir():
        raise CorpusError(f"--data: {arguments.data} is not a folder. docs/training.md shows its layout.")
    work = arguments.work or Path("runs") / Path(arguments.recipe).stem
    run = Run(load_recipe(arguments.recipe), arguments.data, work)
    if arguments.output:
        check_replaceable(arguments.output)
    for step in arguments.steps:
        if not arguments.skip_finished or _applies(run, step):
            _run_step(run, step, skip_finished=arguments.skip_finished)
    if arguments.output:
        export(run, arguments.output)
        print(f"Wrote {arguments.output}. Serve it with PARAPHRASE_MODELS={arguments.output}")


def _applies(run: "Run", step: str) -> bool:
    from paraphrase_training.steps.deep import obstacle

    if step == "deep" and (cause := obstacle(run)):
        logging.getLogger(__name__).info("Fitting no join. %s", cause)
        return False
    return step != "hybrid" or run.recipe.hybrid is not None


def _run_step(run: "Run", step: str, *, skip_finished: bool) -> None:
    for earlier, file in list(_MADE_BY.items())[: list(STEPS).index(step)]:
        if not (run.bundle_folder / file).exists():
            raise CorpusError(
                f"{run.bundle_folder} has no {file} yet. Run `paraphrase-train {earlier}` first."
            )
    for module in STEPS[step][1]:
        finished = run.scratch(f"finished-{module}", run.recipe, suffix="")
        if not (skip_finished and finished.exists()):
            import_module(f"paraphrase_training.{module}").train(run)
            # Only the last recipe that a step ran with has its files in the working bundle.
            for stale in run.work.glob(f"finished-{module}-*"):
                stale.unlink()
            finished.touch()
