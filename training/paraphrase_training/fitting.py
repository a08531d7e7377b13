"""The training loop that every step shares."""

import copy
import logging
import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

import torch
from pydantic import BaseModel, ConfigDict, Field
from torch import Tensor, nn
from tqdm import tqdm

from paraphrase.inference.batching import pad
from paraphrase.inference.runtime import Feeds

Batch = TypeVar("Batch")

logger = logging.getLogger(__name__)
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_WARM_UP_SHARE = 0.06
_BATCHES_SORTED_TOGETHER = 50


class Section(BaseModel):
    """A part of a recipe. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Schedule(Section):
    epochs: int = Field(default=5, ge=1)
    batch_size: int = Field(default=64, ge=1)
    optimiser: Literal["adamw", "adadelta", "lbfgs"] = "adamw"
    learning_rate: float = Field(default=1e-3, gt=0)
    weight_decay: float = Field(default=0.01, ge=0)
    lbfgs_iterations: int = Field(default=8, ge=1)


def fit(
    network: nn.Module,
    *,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    validate: Callable[[], float],
    schedule: Schedule,
    checkpoint: Path,
    seed: int,
) -> float:
    """Train, and leave the network at the epoch where `validate` was lowest. Returns that value.

    A checkpoint follows each epoch, and each epoch has its own seed, so a resumed run ends as an
    unbroken one would.
    """
    # Gradients that fade to almost nothing would otherwise slow the CPU several times over.
    torch.set_flush_denormal(True)
    network.to(DEVICE)
    optimiser = _optimiser(network, schedule)
    state: dict[str, Any] = {"epochs": 0, "lowest": math.inf, "best": copy.deepcopy(network.state_dict())}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        logger.info("%s: resuming after epoch %s", checkpoint.stem, state["epochs"])
    for epoch in range(state["epochs"], schedule.epochs):
        torch.manual_seed(seed + epoch)
        network.train()
        todo = batches(random.Random(seed + epoch))
        title = f"{checkpoint.stem} {epoch + 1}/{schedule.epochs}"
        for step, batch in enumerate(tqdm(todo, title, leave=False, mininterval=2)):
            if schedule.optimiser == "adamw":
                progress = (epoch + (step + 1) / len(todo)) / schedule.epochs
                rate = min(progress / _WARM_UP_SHARE, (1 - progress) / (1 - _WARM_UP_SHARE))
                optimiser.param_groups[0]["lr"] = schedule.learning_rate * max(rate, 0.01)
            _step(network, optimiser, loss, batch)
        network.eval()
        with torch.no_grad():
            value = validate()
        logger.info("%s: validation %.4f", title, value)
        if value < state["lowest"]:
            state |= {"lowest": value, "best": copy.deepcopy(network.state_dict())}
        state |= {"epochs": epoch + 1, "network": network.state_dict(), "optimiser": optimiser.state_dict()}
        partial = checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(checkpoint)
    network.load_state_dict(state["best"])
    network.eval()
    return float(state["lowest"])


def shuffled_batches(lengths: Sequence[int], batch_size: int, rng: random.Random) -> list[list[int]]:
    """Indexes in batches of like length, in random order."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = []
    for first in range(0, len(order), batch_size * _BATCHES_SORTED_TOGETHER):
        block = sorted(order[first : first + batch_size * _BATCHES_SORTED_TOGETHER], key=lengths.__getitem__)
        batches += [block[start : start + batch_size] for start in range(0, len(block), batch_size)]
    rng.shuffle(batches)
    return batches


def to_tensors(examples: Sequence[Feeds]) -> dict[str, Tensor]:
    """Pad the examples as serving does, onto the training device."""
    return {name: torch.tensor(array, device=DEVICE) for name, array in pad(examples).items()}


def _optimiser(network: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    rate, decay = schedule.learning_rate, schedule.weight_decay
    if schedule.optimiser == "lbfgs":
        iterations = schedule.lbfgs_iterations
        return torch.optim.LBFGS(weights, rate, iterations, history_size=10, line_search_fn="strong_wolfe")
    if schedule.optimiser == "adadelta":
        return torch.optim.Adadelta(weights, rate, rho=0.95, weight_decay=decay)
    return torch.optim.AdamW(weights, rate, weight_decay=decay, fused=True)


def _step(
    network: nn.Module, optimiser: torch.optim.Optimizer, loss: Callable[[Batch], Tensor], batch: Batch
) -> None:
    def evaluate() -> float:
        optimiser.zero_grad()
        value = loss(batch)
        value.backward()
        # L-BFGS's line search needs the true gradient.
        if not isinstance(optimiser, torch.optim.LBFGS):
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        return value.item()

    optimiser.step(evaluate)
