"""Trains the article classifier without each corpus in turn, and scores that corpus's test groups.

python -m paraphrase_training.articles.left_out --data DATA --work WORK
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from paraphrase_training.articles import hybrid
from paraphrase_training.articles.evaluation import Row, as_table
from paraphrase_training.articles.examples import ArticlePair
from paraphrase_training.articles.feature_network import fit_features
from paraphrase_training.articles.reading import pairs_of
from paraphrase_training.articles.tasks import FURTHER_TASKS, MAIN_TASKS, Task
from paraphrase_training.fitting import DEVICE
from paraphrase_training.recipe import load_recipe
from paraphrase_training.run import Run


def left_out(run: Run) -> list[Row]:
    """The `hybrid` classifier on each corpus that a task has to itself, with and without training on it."""
    models, schedule = run.models(), run.recipe.articles.feature_schedule
    parts = [hybrid.study(run, hybrid.training_pairs(run, split)) for split in ("train", "validation")]
    networks, rows = {}, []
    for task in (*MAIN_TASKS, FURTHER_TASKS[0]):
        pairs = _pairs_for([task], run)
        if len({pair.source for pair in pairs}) != 1:
            continue
        test = hybrid.study(run, pairs)
        features = torch.tensor(hybrid.grade_examples(models, test, translated=False).features, device=DEVICE)
        rows.append(Row(f"{task.name} (`{pairs[0].source}`)", len(test)))
        for name, source in (("trained on it", None), ("left out", pairs[0].source)):
            if source not in networks:
                kept = ([each for each in part if each.pair.source != source] for part in parts)
                examples = [
                    hybrid.grade_examples(models, hybrid.repeated(run, part), translated=True)
                    for part in kept
                ]
                networks[source] = fit_features(run, "hybrid", examples[0], examples[1], schedule)
            grades = networks[source](features).detach().cpu().numpy()
            rows[-1].figures[name] = _figure(task, [each.pair for each in test], grades)
    return rows


def _pairs_for(tasks: Sequence[Task], run: Run) -> list[ArticlePair]:
    pairs = pairs_of(run, "test")
    return list(dict.fromkeys(pair for task in tasks for pair in task.pairs(pairs)))


def _figure(task: Task, pairs: list[ArticlePair], grades: np.ndarray) -> float:
    rows = [row for row, pair in enumerate(pairs) if task.pairs([pair])]
    return task.measure(task.truth([pairs[row] for row in rows]), task.probabilities(grades[rows]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--work", type=Path, required=True, help="the folder where training left its work")
    parser.add_argument("--recipe", default="released")
    arguments = parser.parse_args()
    run = Run(load_recipe(arguments.recipe), arguments.data, arguments.work)
    print(as_table(left_out(run)))


if __name__ == "__main__":
    main()
