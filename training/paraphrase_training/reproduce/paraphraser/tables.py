"""The shared task's results with our figures beside them."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import get_args

import numpy as np

from paraphrase.inference.models import Models
from paraphrase_training import metrics
from paraphrase_training.disk_cache import DiskCache
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import score_pairs, served_grades
from paraphrase_training.reproduce.paraphraser.organisers import Learner, Organisers
from paraphrase_training.reproduce.paraphraser.task import (
    NON,
    Task,
    classes_of,
    overlap_baseline,
    random_baseline,
    read_task,
)
from paraphrase_training.reproduce.spread import mean_and_spread, seeds_note

_PUBLISHED: dict[str, dict[Task, str]] = {
    "random": {"three": "34.39 / 33.41", "two": "49.66 / 54.03"},
    "baseline 2": {"three": "53.25 / 50.96", "two": "58.58 / 50.94"},
    "standard": {"three": "59.01 / 56.92", "two": "74.48 / 80.78"},
    "non-standard": {"three": "58.53 / 56.42", "two": "73.43 / 78.27"},
    "best entry": {"three": "61.81 / 58.38", "two": "77.39 / 81.10"},
}
_F1: dict[Task, tuple[str, metrics.Measure]] = {
    "three": ("macro F1", metrics.macro_f1),
    "two": ("F1", metrics.f1),
}


def reproduce(data: Path, work: Path, models: Models, n_seeds: int) -> str:
    training, test = read_task(data)
    organisers = Organisers(training, test, models, work)
    with closing(DiskCache(work)) as cache:
        grades = score_pairs(models, cache, test, "the bundle's models").grades

    def systems(task: Task) -> Iterator[tuple[str, str, list[np.ndarray]]]:
        """Each row's name, its published figures and its answers for each seed."""
        published = {name: figures[task] for name, figures in _PUBLISHED.items()}
        yield (
            "random",
            published["random"],
            [random_baseline(len(test), task, seed) for seed in range(n_seeds)],
        )
        yield "baseline 2", published["baseline 2"], [overlap_baseline(test, task)]
        for run in ("standard", "non-standard"):
            for learner in get_args(Learner):
                seeds = range(1 if learner == "SVM" else n_seeds)  # an SVM draws nothing at random
                answers = [
                    organisers.answers(learner, task, seed, is_standard=run == "standard") for seed in seeds
                ]
                yield f"organisers, {run}: {learner}", published[run], answers
        yield "best entry, non-standard", published["best entry"], []
        for model in models.names:
            served = served_grades(grades[model])
            yield (
                f"`{model}`, non-standard",
                "-",
                [served if task == "three" else (served != NON).astype(int)],
            )

    tables = []
    for task, (f1_name, f1) in _F1.items():
        truth, rows = classes_of(test, task), []
        for name, published, runs in systems(task):
            figures = ([measure(truth, each) for each in runs] for measure in (metrics.class_accuracy, f1))
            rows.append([name, published, *(mean_and_spread(each) if each else "-" for each in figures)])
        title = f"ParaPhraser, {task} classes: {len(test):,} test pairs, {seeds_note(n_seeds)}"
        tables.append(
            table(title, ["system", f"paper: accuracy / {f1_name}", "our accuracy", f"our {f1_name}"], rows)
        )
    return "\n".join(tables)
