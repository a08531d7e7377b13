"""`paraphrase-train reproduce`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from paraphrase_training.corpora.files import CorpusError

if TYPE_CHECKING:
    from paraphrase.inference.bundle import Bundle

_HELP = "Run a paper's experiments again, and print its figures beside ours."
_SEEDS = 3


def add_command(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("reproduce", help=_HELP, description=_HELP, allow_abbrev=False)
    papers = command.add_subparsers(required=True, metavar="PAPER")
    wurae = _add_paper(papers, "wurae", "Zhou, Liu and Sun (2018): the ablations on MSRPC and articles.")
    wurae.add_argument(
        "--recipe", default="paper-narrow", help="a TOML file or a packaged recipe (%(default)s)"
    )
    wurae.set_defaults(run=_wurae)
    paraphraser = _add_paper(papers, "paraphraser", "Pivovarova et al. (2017): the ParaPhraser shared task.")
    paraphraser.set_defaults(run=_paraphraser)


def _add_paper(papers: argparse._SubParsersAction, name: str, help_text: str) -> argparse.ArgumentParser:
    paper = papers.add_parser(name, help=help_text, description=help_text, allow_abbrev=False)
    paper.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    paper.add_argument("--models", type=Path, help="the bundle (by default the released one)")
    paper.add_argument(
        "--work", type=Path, default=Path("runs/reproduce"), help="checkpoints and results (%(default)s)"
    )
    paper.add_argument(
        "--quick", action="store_const", const=1, default=_SEEDS, dest="seeds", help="one seed, not three"
    )
    return paper


def _wurae(arguments: argparse.Namespace) -> None:
    bundle = _open_bundle(arguments)

    from paraphrase.inference.models import Models
    from paraphrase.inference.runtime import Runtime
    from paraphrase.syntax import open_parser
    from paraphrase_training.recipe import load_recipe
    from paraphrase_training.reproduce.wurae.tables import reproduce
    from paraphrase_training.run import Run

    recipe = load_recipe(arguments.recipe)
    steps = ["vectors"] if recipe.parser.name == "stanza" else ["vectors", "parser"]
    has_vectors = bundle.manifest.recipe["vectors"]["source"] == recipe.vectors.source
    if not has_vectors or ("parser" in steps and "parser.onnx" not in bundle):
        raise CorpusError(
            f"The bundle in {bundle.folder} lacks this recipe's {' or '.join(steps)}. Run "
            + " and ".join(f"`paraphrase-train {step}`" for step in steps)
            + " with the same --recipe, and give that work folder's bundle as --models."
        )
    models = Models(bundle, Runtime(batched=True), open_parser(recipe.parser.name))
    print(reproduce(Run(recipe, arguments.data, arguments.work), models, arguments.seeds))


def _paraphraser(arguments: argparse.Namespace) -> None:
    bundle = _open_bundle(arguments)

    from paraphrase.loading import load_models
    from paraphrase.settings import load_settings
    from paraphrase_training.reproduce.paraphraser.tables import reproduce

    models = load_models(load_settings(models=bundle.folder, parser=bundle.manifest.parser))
    print(reproduce(arguments.data, arguments.work, models, arguments.seeds))


def _open_bundle(arguments: argparse.Namespace) -> "Bundle":
    from paraphrase.inference.bundle import Bundle
    from paraphrase.settings import load_settings

    if not arguments.data.is_dir():
        raise CorpusError(f"--data: {arguments.data} is not a folder. docs/corpora.md shows its layout.")
    return Bundle(arguments.models or load_settings().models)
