"""The small network behind the link, check and hybrid graphs, and its training."""

import hashlib
import random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_training.exporting import to_onnx
from paraphrase_training.fitting import DEVICE, Schedule, fit
from paraphrase_training.grading import Calibration, grade_loss
from paraphrase_training.run import Run

_NOISE = 0.2  # of a feature's spread: no verdict should hang on one feature's exact value
_FARTHEST = 5.0


class Examples(NamedTuple):
    """Targets are the allowed grades [n, 3], or [n] with 1 for a link."""

    features: np.ndarray
    targets: np.ndarray


class FeatureNetwork(nn.Module):
    """The mean of several one-layer networks, each beside a linear one. Gives log-odds, or grades."""

    centre: Tensor
    spread: Tensor

    def __init__(self, n_features: int, width: int, members: int, *, is_graded: bool) -> None:
        super().__init__()
        self.members, self.width, self.n_outputs = members, width, 2 if is_graded else 1
        self.register_buffer("centre", torch.zeros(n_features))
        self.register_buffer("spread", torch.ones(n_features))
        self.hidden = nn.Linear(n_features, members * width)
        self.output = nn.Parameter(torch.randn(members, width, self.n_outputs) / width)
        self.direct = nn.Linear(n_features, members * self.n_outputs)
        self.calibration = Calibration() if is_graded else nn.Identity()

    def forward(self, features: Tensor, course: Tensor | None = None) -> Tensor:
        if course is not None:
            features = torch.cat([features, course], 1)
        return self.calibration(self.member_logits(features).mean(0))

    def member_logits(self, features: Tensor) -> Tensor:
        """[members, batch, outputs]"""
        inputs = ((features - self.centre) / self.spread).clamp(-_FARTHEST, _FARTHEST)
        if self.training:
            inputs = inputs + _NOISE * torch.randn_like(inputs)
        hidden = functional.relu(self.hidden(inputs)).reshape(-1, self.members, self.width).transpose(0, 1)
        direct = self.direct(inputs).reshape(-1, self.members, self.n_outputs).transpose(0, 1)
        return hidden @ self.output + direct


def fit_features(
    run: Run, name: str, train: Examples, validation: Examples, schedule: Schedule
) -> FeatureNetwork:
    recipe, is_graded = run.recipe.articles, train.targets.ndim == 2
    if not len(validation.features):
        validation = train
    torch.manual_seed(run.recipe.seed)
    network = FeatureNetwork(train.features.shape[1], recipe.width, recipe.members, is_graded=is_graded)
    network.centre.copy_(torch.tensor(train.features.mean(axis=0)))
    network.spread.copy_(torch.tensor(np.maximum(train.features.std(axis=0), 0.05)))
    features, targets, held_features, held_targets = (
        torch.tensor(array, device=DEVICE) for array in (*train, *validation)
    )

    def misfit(logits: Tensor, targets: Tensor) -> Tensor:
        if is_graded:
            return grade_loss(logits, targets).mean()
        return functional.binary_cross_entropy_with_logits(logits[:, 0], targets.float())

    def loss(rows: Tensor) -> Tensor:
        logits = network.member_logits(features[rows]).flatten(0, 1)
        return misfit(logits, torch.cat([targets[rows]] * network.members))

    def batches(_: random.Random) -> list[Tensor]:
        return list(torch.randperm(len(features)).split(schedule.batch_size))

    content = hashlib.sha256(b"".join(array.tobytes() for array in (*train, *validation))).hexdigest()
    fit(
        network,
        batches=batches,
        loss=loss,
        validate=lambda: misfit(network.member_logits(held_features).mean(0), held_targets).item(),
        schedule=schedule,
        checkpoint=run.scratch(f"articles/{name}", content, schedule, recipe.width, recipe.members),
        seed=run.recipe.seed,
    )
    if isinstance(network.calibration, Calibration):
        network.calibration.fit(network.member_logits(held_features).mean(0), held_targets)
    return network


def add_graph(run: Run, name: str, network: FeatureNetwork, n_course: int = 0) -> None:
    """The last `n_course` features are the graph's second input."""
    widths = {"features": len(network.centre) - n_course, "course": n_course}
    example = {name: np.zeros((2, width), np.float32) for name, width in widths.items() if width}
    output = "grades" if network.n_outputs == 2 else "logits"
    run.add_to_bundle({f"{name}.onnx": to_onnx(network, example, {}, [output])})
