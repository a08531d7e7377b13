"""Training a finished, calibrated network on, and calibrating it again."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from torch import Tensor, nn

from paraphrase_training.adapting.parts import is_paraphrase
from paraphrase_training.examples import Example
from paraphrase_training.fitting import DEVICE, Schedule, fit, shuffled_batches, to_tensors
from paraphrase_training.grading import Calibration
from paraphrase_training.pair_training import allowed_by, predict

# Gives a batch's calibrated grades [batch, 3].
Grader = Callable[..., Tensor]

_FAINT = 1e-6
# With this many tuning pairs, the new calibration and the old one count the same.
_PAIRS_TO_TRUST = 100


def targets_for(grader: Grader, field: Sequence[Example], general: Sequence[Example]) -> Tensor:
    """[field + general, 3]: what the labels say, and the unadapted network's grades wherever they are silent.

    So a two-way "yes" keeps its old odds of precise against near, and a general pair its old grades.
    """
    grades = predict(grader, [*field, *general]) + _FAINT
    grades[: len(field)] *= allowed_by(field)
    return grades / grades.sum(1, keepdim=True)


def even_weights(examples: Sequence[Example]) -> Tensor:
    """Paraphrases and the rest weigh the same in all. The mean weight is 1."""
    counts = Counter(is_paraphrase(each.pair) for each in examples)
    return torch.tensor(
        [len(examples) / (len(counts) * counts[is_paraphrase(each.pair)]) for each in examples]
    )


def teach(
    network: nn.Module,
    grader: Grader,
    *,
    field: Sequence[Example],
    general: Sequence[Example],
    targets: Tensor,
    tuning: Sequence[Example],
    schedule: Schedule,
    checkpoint: Path,
    seed: int,
) -> None:
    """The loss is taken after the calibration, so the network's scale stays the one that it was fitted to."""
    examples = [*field, *general]
    weights = torch.cat([even_weights(field), torch.ones(len(general))])
    weighted_targets = (targets * weights[:, None]).to(DEVICE)
    lengths = [each.length for each in examples]

    def batches(rng: random.Random) -> list[list[tuple[int, bool]]]:
        batched = shuffled_batches(lengths, schedule.batch_size, rng)
        return [[(row, rng.random() < 0.5) for row in rows] for rows in batched]

    def loss(batch: list[tuple[int, bool]]) -> Tensor:
        inputs = to_tensors(
            [examples[row].swapped() if swap else examples[row].inputs for row, swap in batch]
        )
        wanted = weighted_targets[[row for row, _ in batch]]
        return -(wanted * (grader(**inputs) + _FAINT).log()).sum(1).mean()

    def validate() -> float:
        allowed = (predict(grader, tuning) * allowed_by(tuning)).sum(1)
        return -float(((allowed + _FAINT).log() * even_weights(tuning)).mean())

    fit(
        network,
        batches=batches,
        loss=loss,
        validate=validate,
        schedule=schedule,
        checkpoint=checkpoint,
        seed=seed,
    )


@contextmanager
def tempered_calibration(network: nn.Module, tuning: Sequence[Example]) -> Iterator[None]:
    """A calibration fitted inside moves from the old one only as far as the labels warrant.

    Two-way labels say nothing of precise against near, so that half of it stays as it was.
    """
    labels = Counter(each.pair.label for each in tuning)
    evidence = torch.tensor([len(tuning), 2 * min(labels["precise"], labels["near"])], device=DEVICE)
    trust = evidence / (evidence + _PAIRS_TO_TRUST)
    values = [value for each in _calibrations(network) for value in (each.scale, each.shift)]
    old_values = [value.clone() for value in values]
    yield
    for value, old in zip(values, old_values, strict=True):
        value.copy_(old.lerp(value, trust))


def expect_share(network: nn.Module, share: float, already_moved: float = 0) -> None:
    """From even odds to a service in which `share` of the pairs are paraphrases."""
    for calibration in _calibrations(network):
        calibration.shift[0] += math.log(share / (1 - share)) - already_moved


def _calibrations(network: nn.Module) -> list[Calibration]:
    return [module for module in network.modules() if isinstance(module, Calibration)]
