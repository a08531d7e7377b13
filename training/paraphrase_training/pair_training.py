"""Training a network on graded sentence pairs."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from paraphrase.inference.batching import by_token_budget
from paraphrase_training import metrics
from paraphrase_training.examples import Example
from paraphrase_training.fitting import Schedule, fit, shuffled_batches, to_tensors
from paraphrase_training.grading import allowed_grades, calibrated_loss, grade_loss
from paraphrase_training.recipe import Mix

logger = logging.getLogger(__name__)

# The leading axes that vary in each input of the sentence graphs, where more than the batch does.
FREE_AXES = {
    **{f"{name}_{side}": 2 for name in ("units", "cues", "phrases", "states") for side in "ab"},
    "cells": 4,
}


def fit_pairs(
    network: nn.Module,
    logits: Callable[..., Tensor],
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    mix: Mix,
    schedule: Schedule,
    checkpoint: Path,
    seed: int,
    with_side_loss: Callable[..., tuple[Tensor, Tensor]] | None = None,
) -> None:
    """Train `network`, whose method `logits` gives the two logits of a batch.

    `with_side_loss` stands in for that in training, and also gives the loss on a second task.
    """
    repeated = [each for each in training for _ in range(mix.repeats(each.pair.source))]
    weights = repeat_weights(validation, mix)
    lengths = [each.length for each in repeated]

    def batches(rng: random.Random) -> list[list[tuple[Example, bool]]]:
        batched = shuffled_batches(lengths, schedule.batch_size, rng)
        return [[(repeated[index], rng.random() < 0.5) for index in indexes] for indexes in batched]

    def loss(batch: list[tuple[Example, bool]]) -> Tensor:
        inputs = to_tensors([each.swapped() if swap else each.inputs for each, swap in batch])
        allowed = allowed_by([each for each, _ in batch])
        found, side_loss = with_side_loss(**inputs) if with_side_loss else (logits(**inputs), 0)
        return grade_loss(found, allowed, mix.ordinal_weight).mean() + side_loss

    def validate() -> float:
        found = predict(logits, validation)
        log_by_source(validation, torch.sigmoid(found[:, 0]))
        # Calibration follows, so an epoch is not faulted for being too sure.
        return calibrated_loss(found, allowed_by(validation), weights)

    fit(
        network,
        batches=batches,
        loss=loss,
        validate=validate,
        schedule=schedule,
        checkpoint=checkpoint,
        seed=seed,
    )


@torch.no_grad()
def predict(function: Callable[..., Tensor], examples: Sequence[Example]) -> Tensor:
    """The function's rows for all the examples, in their order, on the CPU."""
    batches = list(by_token_budget([each.length for each in examples], 2048))
    rows = torch.cat(
        [function(**to_tensors([examples[index].inputs for index in batch])) for batch in batches]
    )
    return rows.cpu()[np.argsort(np.concatenate(batches))]


def allowed_by(examples: Sequence[Example]) -> Tensor:
    return allowed_grades([each.pair.label for each in examples])


def repeat_weights(examples: Sequence[Example], mix: Mix) -> Tensor:
    return torch.tensor([float(mix.repeats(each.pair.source)) for each in examples])


def log_by_source(examples: Sequence[Example], probabilities: Tensor) -> None:
    rows = defaultdict(list)
    for row, example in enumerate(examples):
        if example.pair.label != "inexact":
            rows["/".join(example.pair.source.split("/")[:2])].append(row)
    figures = []
    for source, chosen in sorted(rows.items()):
        truth = np.array([examples[row].pair.label != "non" for row in chosen])
        scores = probabilities[chosen].numpy()
        figures.append(f"{source} {metrics.accuracy(truth, scores):.1f}/{metrics.auc(truth, scores):.1f}")
    logger.info("accuracy/AUC: %s", ", ".join(figures).replace("/nan", ""))
