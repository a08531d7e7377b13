"""The paper's tables with our figures beside its own, and the comparisons that it did not make."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraphrase.inference.models import Models
from paraphrase_training import metrics
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.reproduce.spread import mean_and_spread, seeds_note
from paraphrase_training.reproduce.wurae.ablation import Branches
from paraphrase_training.reproduce.wurae.corpus import cnpa_style, msrpc
from paraphrase_training.reproduce.wurae.experiment import Experiment
from paraphrase_training.reproduce.wurae.phrases import Composition
from paraphrase_training.run import Run

logger = logging.getLogger(__name__)


class Ablation(NamedTuple):
    name: str
    branches: Branches | None  # None answers "yes" to every pair
    published: str  # accuracy / F1


_WORDS = Branches(unit_similarity=True)
_CONTEXT = Branches(context=True)
_PHRASES = _WORDS._replace(phrase_similarity=True)
_ALL = _PHRASES._replace(context=True)
_SENTENCE_ABLATIONS = (
    Ablation('always "yes"', None, "66.5 / 79.9"),
    Ablation("words, similarity", _WORDS, "71.94 / 79.13"),
    Ablation("words, context", _CONTEXT, "71.42 / 80.73"),
    Ablation("words and phrases, similarity", _PHRASES, "72.70 / 81.35"),
    Ablation("words and phrases, similarity and context", _ALL, "73.91 / 81.99"),
    Ablation("words, similarity + other", _WORDS._replace(other_features=True), "75.01 / 82.23"),
    Ablation("words, context + other", _CONTEXT._replace(other_features=True), "73.80 / 81.58"),
    Ablation(
        "words and phrases, similarity + other", _PHRASES._replace(other_features=True), "75.48 / 82.38"
    ),
    Ablation(
        "words and phrases, similarity and context + other",
        _ALL._replace(other_features=True),
        "76.70 / 83.44",
    ),
)
_ARTICLE_ABLATIONS = (
    Ablation('always "yes"', None, "56.15 / 71.92"),
    Ablation("sentence similarity", Branches(unit_similarity=True), "96.15 / 96.57"),
    Ablation("context", _CONTEXT, "96.91 / 97.23"),
    Ablation("both", Branches(unit_similarity=True, context=True), "97.46 / 97.72"),
    Ablation(
        "both + numbers", Branches(unit_similarity=True, context=True, other_features=True), "99.31 / 99.39"
    ),
)
_COMPOSITIONS = (
    Composition(),
    Composition("urae"),
    Composition("average"),
    Composition(trees="right-branching"),
)
_METHODS = {"wurae": "WURAE", "urae": "unweighted URAE", "average": "averaged word vectors"}


def reproduce(run: Run, models: Models, n_seeds: int) -> str:
    """Seeds run one after another, and `wurae.md` in the work folder has the tables of those finished."""
    recipe, vectors = run.recipe, models.word_vectors
    sentences, articles = (
        Experiment(
            run, read(run, models), vectors, part.shape, part.schedule, has_articles=read is cnpa_style
        )
        for read, part in ((msrpc, recipe.classifier), (cnpa_style, recipe.articles))
    )
    seeds: list[int] = []
    for seed in range(recipe.seed, recipe.seed + n_seeds):
        seeds.append(seed)
        logger.info("Seed %s of %s", len(seeds), n_seeds)
        tables = "\n".join(
            [
                _ablations("MSRPC", "paper", sentences, _SENTENCE_ABLATIONS, seeds),
                _compositions(sentences, models.parser_name, seeds),
                _ablations(
                    "Generated CNPA-style articles, not CNPA",
                    "paper, on CNPA",
                    articles,
                    _ARTICLE_ABLATIONS,
                    seeds,
                ),
            ]
        )
        run.write(run.work / "wurae.md", tables.encode())
    return tables


def _ablations(
    title: str, source: str, experiment: Experiment, ablations: Sequence[Ablation], seeds: Sequence[int]
) -> str:
    truth, rows = experiment.truth, []
    for name, branches, published in ablations:
        runs = [np.ones(len(truth))]
        if branches is not None:
            runs = [experiment.probabilities(branches, Composition(), seed) for seed in seeds]
        rows.append([name, published, *_figures(truth, runs)])
    header = ["features", f"{source}: accuracy / F1", "our accuracy", "our F1"]
    return table(f"{title}: {len(truth):,} test pairs, {seeds_note(len(seeds))}", header, rows)


def _compositions(experiment: Experiment, parser: str, seeds: Sequence[int]) -> str:
    """The classifier reads the phrase matrix alone, so that no other branch makes up for poor phrases."""
    rows = []
    for composition in _COMPOSITIONS:
        runs = [
            experiment.probabilities(Branches(phrase_similarity=True), composition, seed) for seed in seeds
        ]
        trees = parser if composition.trees == "parsed" else composition.trees
        figures = *_figures(experiment.truth, runs), experiment.root_auc(composition)
        rows.append([_METHODS[composition.method], trees, *figures])
    header = ["phrase vectors", "trees", "accuracy", "F1", "AUC of the roots' cosine"]
    return table(
        f"Not in the paper: MSRPC by phrase similarity alone, {seeds_note(len(seeds))}", header, rows
    )


def _figures(truth: np.ndarray, runs: Sequence[np.ndarray]) -> list[str]:
    return [
        mean_and_spread([measure(truth, each) for each in runs]) for measure in (metrics.accuracy, metrics.f1)
    ]
