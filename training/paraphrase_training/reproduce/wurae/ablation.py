"""Training the paper's classifier with some of its branches, as the paper trains it."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase.inference.runtime import Feeds
from paraphrase_training.fitting import DEVICE, Schedule, fit, shuffled_batches, to_tensors
from paraphrase_training.networks.classifier import ClassifierShape, PairClassifier

_PREDICTED_AT_ONCE = 64


class Branches(NamedTuple):
    unit_similarity: bool = False
    phrase_similarity: bool = False
    context: bool = False
    other_features: bool = False

    def of(self, shape: ClassifierShape) -> ClassifierShape:
        """The project's own cues stay off: they are not in the paper."""
        return shape.model_copy(update=self._asdict() | {"cues": False})


class Example(NamedTuple):
    """A side has `units`, `length` and, for a sentence, `phrases`."""

    a: Feeds
    b: Feeds
    is_paraphrase: bool
    features: np.ndarray

    def swapped(self) -> "Example":
        return self._replace(a=self.b, b=self.a)


def fit_classifier(
    shape: ClassifierShape,
    training: Sequence[Example],
    validation: Sequence[Example],
    *,
    schedule: Schedule,
    checkpoint: Path,
    seed: int,
) -> PairClassifier:
    """Each training pair is also swapped. The epoch with the lowest validation loss is kept."""
    both_ways = [*training, *(each.swapped() for each in training)]
    lengths = _lengths(both_ways)
    torch.manual_seed(seed)
    network = PairClassifier(shape, training[0].a["units"].shape[1], len(training[0].features))
    _initialise(network)

    def loss(rows: list[int]) -> Tensor:
        batch = [both_ways[row] for row in rows]
        return _cross_entropy(_logits(network, batch), batch)

    fit(
        network,
        batches=lambda rng: shuffled_batches(lengths, schedule.batch_size, rng),
        loss=loss,
        validate=lambda: _cross_entropy(logits_of(network, validation), validation).item(),
        schedule=schedule,
        checkpoint=checkpoint,
        # `fit` seeds an epoch with seed + epoch, so neighbouring seeds would share their batches.
        seed=seed * schedule.epochs,
    )
    return network


@torch.no_grad()
def logits_of(network: PairClassifier, examples: Sequence[Example]) -> Tensor:
    logits = torch.zeros(len(examples), device=DEVICE)
    for rows in shuffled_batches(_lengths(examples), _PREDICTED_AT_ONCE, random.Random(0)):
        logits[rows] = _logits(network, [examples[row] for row in rows])
    return logits


@torch.no_grad()
def _initialise(network: PairClassifier) -> None:
    """Start so that the signal keeps its size through the layers.

    From torch's default it fades, and Adadelta spends a short run's epochs on getting it back.
    """
    for layer in network.modules():
        if isinstance(layer, nn.Linear | nn.Conv1d | nn.Conv2d) and layer is not network.head[-1]:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
        elif isinstance(layer, nn.LSTM):
            nn.init.kaiming_normal_(layer.get_parameter("weight_ih_l0"), nonlinearity="linear")
            layer.get_parameter("bias_ih_l0").chunk(4)[1].fill_(2)  # the forget gates start open
    if network.shape.context:
        nn.init.normal_(network.context.project.weight)  # its input has unit length


def _logits(network: PairClassifier, batch: Sequence[Example]) -> Tensor:
    """Both sides are padded to one length, which lets the network read them in one pass."""
    inputs = {"features": torch.tensor(np.array([each.features for each in batch]), device=DEVICE)}
    for name, both in to_tensors([each.a for each in batch] + [each.b for each in batch]).items():
        inputs[f"{name}_a"], inputs[f"{name}_b"] = both.chunk(2)
    return network.logits(**inputs)[:, 0]


def _cross_entropy(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    truth = logits.new_tensor([each.is_paraphrase for each in examples])
    return functional.binary_cross_entropy_with_logits(logits, truth)


def _lengths(examples: Sequence[Example]) -> list[int]:
    return [int(max(each.a["length"], each.b["length"])) for each in examples]
