"""`paraphrase-train evaluate`."""

import argparse
from contextlib import closing
from functools import partial
from pathlib import Path

from paraphrase.cli.measure import share
from paraphrase.cli.table_flags import add_table_flags
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.evaluation.flags import add_precision_flag

TABLES = (
    "everyday",
    "sentences",
    "meaning",
    "languages",
    "unrelated",
    "parser",
    "trees",
    "float",
    "articles",
    "deep",
)
_HELP = "Measure a bundle on your labelled sentence pairs, or on the public test sets."


def add_command(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("evaluate", help=_HELP, description=_HELP, allow_abbrev=False)
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "pairs", type=Path, nargs="?", metavar="PAIRS", help="a table of two texts and a label"
    )
    source.add_argument("--data", type=Path, help="the folder of corpora, for the public test sets")
    command.add_argument(
        "--models", type=Path, metavar="BUNDLE", help="default: PARAPHRASE_MODELS, or the released bundle"
    )
    command.add_argument(
        "--work", type=Path, metavar="FOLDER", help="keeps encoded sentences (with --data: runs/released)"
    )
    command.add_argument("--only", nargs="+", choices=TABLES, help="with --data: the tables to print")
    command.add_argument(
        "--sample", type=int, metavar="N", help="with --data: the most pairs for an article row"
    )
    command.add_argument("--report", type=Path, metavar="FILE.html", help="also write a report with plots")
    add_precision_flag(command)
    command.add_argument("--model", choices=["wurae", "hybrid"], help="default: the bundle's most accurate")
    command.add_argument("--min-grade", choices=["near", "precise"], default="near", help="default: near")
    command.add_argument("--threshold", type=share, default=0.5, metavar="0..1", help="default: 0.5")
    add_table_flags(command, pair=True, label=True)
    command.set_defaults(run=partial(_evaluate, command))


def _evaluate(command: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    if arguments.pairs is not None:
        if arguments.only:
            command.error("--only goes with --data")
        from paraphrase_training.evaluation.user_table import evaluate_table

        evaluate_table(arguments)
        return
    for name, value in vars(arguments).items():
        if name not in ("run", "data", "models", "work", "only", "sample") and value != command.get_default(
            name
        ):
            command.error(f"--{name.replace('_', '-')} goes with a table of pairs, not with --data")
    arguments.only = arguments.only or TABLES
    arguments.work = arguments.work or Path("runs/released")
    _evaluate_corpora(arguments)


def _evaluate_corpora(arguments: argparse.Namespace) -> None:
    from paraphrase import Detector
    from paraphrase.graders import model_names
    from paraphrase.loading import load_models
    from paraphrase.settings import load_settings
    from paraphrase_training.articles import evaluation as articles
    from paraphrase_training.disk_cache import DiskCache
    from paraphrase_training.evaluation import deep, everyday, languages, meaning, public_sets, trees
    from paraphrase_training.recipe import Recipe

    data, wanted = arguments.data, arguments.only
    if not data.is_dir():
        raise CorpusError(f"--data: {data} is not a folder. docs/training.md shows its layout.")
    settings = {"models": arguments.models} if arguments.models else {}
    models = load_models(load_settings(**settings))
    with closing(DiskCache(arguments.work)) as cache:
        if "everyday" in wanted:
            print(everyday.everyday_tables(models, cache), flush=True)
        if "languages" in wanted and models.coverage.is_installed:
            print(languages.languages_table(models, cache, data), flush=True)
        if "sentences" in wanted:
            print(public_sets.accuracy_table(models, cache, data), flush=True)
        if "meaning" in wanted:
            print(meaning.suite_tables(models, cache), flush=True)
        if "unrelated" in wanted:
            print(public_sets.unrelated_table(models, cache, data), flush=True)
        if "float" in wanted and "hybrid" in models.names:
            print(public_sets.float_table(models, cache, data), flush=True)
        if "deep" in wanted and "deep" in model_names(models):
            for each in deep.deep_tables(models, cache, data):
                print(each, flush=True)
    if "parser" in wanted:
        print(trees.parser_table(models, data), flush=True)
    if "trees" in wanted and (data / trees.STANFORD_TREES).exists():
        print(trees.other_trees_table(models, data), flush=True)
    if "articles" in wanted:
        recipe = Recipe.model_validate(models.bundle.manifest.recipe)
        base_model = recipe.base_model if recipe.hybrid else None
        with Detector(**settings) as detector:
            articles.evaluate(
                detector,
                data,
                recipe.articles,
                work=arguments.work,
                base_model=base_model,
                most=arguments.sample,
                # `deep` would take hours over all the pairs.
                models=None if arguments.sample else models.names[::-1],
            )
