"""`paraphrase-train evaluate`."""

import argparse
from contextlib import closing
from pathlib import Path

from paraphrase_training.corpora.files import CorpusError

TABLES = ("sentences", "meaning", "unrelated", "parser", "trees", "float", "articles")
_HELP = "Measure a bundle through the code that serves it."


def add_command(commands: argparse._SubParsersAction) -> None:
    command = commands.add_parser("evaluate", help=_HELP, description=_HELP, allow_abbrev=False)
    command.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    command.add_argument("--models", type=Path, help="the bundle (by default the released one)")
    command.add_argument("--only", nargs="+", choices=TABLES, default=TABLES, help="the tables to print")
    command.add_argument("--work", type=Path, default=Path("runs/released"), help="keeps encoded sentences")
    command.set_defaults(run=_evaluate_corpora)


def _evaluate_corpora(arguments: argparse.Namespace) -> None:
    from paraphrase import Detector
    from paraphrase.loading import load_models
    from paraphrase.settings import load_settings
    from paraphrase_training.articles import evaluation as articles
    from paraphrase_training.disk_cache import DiskCache
    from paraphrase_training.evaluation import meaning, public_sets, trees
    from paraphrase_training.recipe import Recipe

    data, wanted = arguments.data, arguments.only
    if not data.is_dir():
        raise CorpusError(f"--data: {data} is not a folder. docs/training.md shows its layout.")
    settings = {"models": arguments.models} if arguments.models else {}
    models = load_models(load_settings(**settings))
    with closing(DiskCache(arguments.work)) as cache:
        if "sentences" in wanted:
            print(public_sets.accuracy_table(models, cache, data), flush=True)
        if "meaning" in wanted:
            print(meaning.suite_tables(models, cache), flush=True)
        if "unrelated" in wanted:
            print(public_sets.unrelated_table(models, cache, data), flush=True)
        if "float" in wanted and "hybrid" in models.names:
            print(public_sets.float_table(models, cache, data), flush=True)
    if "parser" in wanted:
        print(trees.parser_table(models, data), flush=True)
    if "trees" in wanted and (data / trees.STANFORD_TREES).exists():
        print(trees.other_trees_table(models, data), flush=True)
    if "articles" in wanted:
        recipe = Recipe.model_validate(models.bundle.manifest.recipe)
        base_model = recipe.base_model if recipe.hybrid else None
        with Detector(**settings) as detector:
            articles.evaluate(detector, data, recipe.articles, work=arguments.work, base_model=base_model)
