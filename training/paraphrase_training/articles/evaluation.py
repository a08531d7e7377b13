"""The article figures, measured through the served detector."""

import importlib.util
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from paraphrase.options import ModelName
from paraphrase.results import GRADES, ArticleVerdict
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles import baselines
from paraphrase_training.articles.data import article_pairs
from paraphrase_training.articles.examples import ArticlePair, Split
from paraphrase_training.articles.languages import other_language_pairs
from paraphrase_training.articles.tasks import (
    FURTHER_TASKS,
    MAIN_TASKS,
    Task,
    alignment_counts,
    f1_of,
    is_across_languages,
    is_in_one_language,
)

if TYPE_CHECKING:
    from paraphrase.detector import Detector

logger = logging.getLogger(__name__)

_PLANTED_TASKS = (
    Task("Planted rewrites, F1 of aligned sentences", ("planted",), keeps=is_in_one_language),
    Task("Planted translations, F1 of aligned sentences", ("planted",), keeps=is_across_languages),
)


@dataclass
class Row:
    """A figure in percent for each system that was measured."""

    name: str
    pairs: int
    figures: dict[str, float] = field(default_factory=dict)


def evaluate(
    detector: "Detector",
    data: Path,
    recipe: ArticleRecipe | None = None,
    *,
    work: Path | None = None,
    split: Split = "test",
    models: Sequence[ModelName] | None = None,
    with_baselines: bool = True,
    base_model: str | None = None,
    most: int | None = None,
) -> list[Row]:
    """Prints the table and returns it. `work` keeps the pairs; `base_model` adds sentence-transformers.

    A row takes at most `most` pairs.
    """
    recipe = recipe or ArticleRecipe()
    pairs = article_pairs(data, recipe, split, work)
    if split == "test":
        pairs += other_language_pairs(data, detector.info()["languages"])
    tasks = [task for task in (*MAIN_TASKS, *_PLANTED_TASKS, *FURTHER_TASKS) if task.pairs(pairs)]
    rows = {task: Row(task.name, len(task.pairs(pairs, most))) for task in tasks}
    for model in models or detector.info()["models"][::-1]:
        judge = _judge(detector, model)
        for task, row in tqdm(rows.items(), f"articles, {model}", leave=False):
            row.figures[f"`{model}`"] = _served_figure(task, task.pairs(pairs, most), judge)
    if with_baselines and pairs:
        training = article_pairs(data, recipe, "train", work)
        for name, cosines in _baselines(training + pairs, base_model).items():
            for task, row in tqdm(rows.items(), f"articles, {name}", leave=False):
                tuning, test = task.pairs(training), task.pairs(pairs, most)
                if tuning and task in MAIN_TASKS:
                    row.figures[name] = baselines.task_figure(cosines, task, tuning, test)
                elif tuning and task in _PLANTED_TASKS:
                    row.figures[name] = baselines.planted_figure(cosines, tuning, test)
    print(as_table(list(rows.values())))
    return list(rows.values())


def as_table(rows: Sequence[Row]) -> str:
    systems = list(dict.fromkeys(system for row in rows for system in row.figures))
    lines = [["", "pairs", *systems], ["---", *["--:"] * (len(systems) + 1)]]
    for row in rows:
        figures = (f"{row.figures[system]:.1f}" if system in row.figures else "" for system in systems)
        lines.append([row.name, str(row.pairs), *figures])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _judge(detector: "Detector", model: ModelName) -> Callable[[ArticlePair], ArticleVerdict]:
    return cache(lambda pair: detector.compare_articles(pair.text_a, pair.text_b, model=model))


def _served_figure(
    task: Task, pairs: list[ArticlePair], judge: Callable[[ArticlePair], ArticleVerdict]
) -> float:
    if task in _PLANTED_TASKS:
        reported = (
            [(x.a.start, x.a.end, x.b.start, x.b.end) for x in judge(pair).alignments] for pair in pairs
        )
        return f1_of(list(map(alignment_counts, pairs, reported)))
    grades = np.array([[judge(pair).grades[grade] for grade in GRADES] for pair in pairs])
    return task.measure(task.truth(pairs), task.probabilities(grades))


def _baselines(pairs: list[ArticlePair], base_model: str | None) -> dict[str, baselines.Cosines]:
    found = {"TF-IDF": baselines.tfidf_cosines(pairs)}
    if base_model and importlib.util.find_spec("sentence_transformers"):
        found["sentence-transformers"] = baselines.embedding_cosines(base_model)
    elif base_model:
        logger.warning("The sentence-transformers baseline is left out: install paraphrase[bench].")
    return found
