"""Three grades from two logits, the loss for partly known labels, and calibration.

The first logit is "precise or near" against "non"; the second is "precise" against "near".
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_training.corpora.pair import Label

# Which of precise, near and non each label allows.
_ALLOWED: dict[Label, tuple[bool, bool, bool]] = {
    "precise": (True, False, False),
    "near": (False, True, False),
    "non": (False, False, True),
    "yes": (True, True, False),
    "inexact": (False, True, True),
}


def allowed_grades(labels: Sequence[Label]) -> Tensor:
    """bool [pairs, 3]"""
    return torch.tensor([_ALLOWED[label] for label in labels], dtype=torch.bool).reshape(-1, 3)


def log_grades(logits: Tensor) -> Tensor:
    """[pairs, 2] -> [pairs, 3]"""
    yes, no = functional.logsigmoid(logits), functional.logsigmoid(-logits)
    return torch.stack([yes[:, 0] + yes[:, 1], yes[:, 0] + no[:, 1], no[:, 0]], 1)


def grade_loss(logits: Tensor, allowed: Tensor, ordinal_weight: float = 0) -> Tensor:
    """[pairs]: minus the log probability of the grades that each label allows.

    With an `ordinal_weight`, a `non` also teaches near over precise, so that a missed flip lands on near.
    """
    allowed = allowed.to(logits.device)
    loss = -log_grades(logits).masked_fill(~allowed, -1e4).logsumexp(1)
    return loss + ordinal_weight * ~allowed[:, :2].any(1) * functional.softplus(logits[:, 1])


class Calibration(nn.Module):
    """Platt scaling of each logit. With several branches, their logits are weighed against each other."""

    scale: Tensor
    shift: Tensor

    def __init__(self, n_branches: int = 1) -> None:
        super().__init__()
        self.register_buffer("scale", torch.full((n_branches, 2), 1 / n_branches))
        self.register_buffer("shift", torch.zeros(2))

    def forward(self, logits: Tensor) -> Tensor:
        """[pairs, branches * 2] -> probabilities [pairs, 3]"""
        yes, precise = torch.sigmoid(_scaled(logits, self.scale, self.shift)).unbind(1)
        return torch.stack([yes * precise, yes * (1 - precise), 1 - yes], 1)

    def fit(self, logits: Tensor, allowed: Tensor, weights: Tensor | None = None) -> None:
        """Fit on validation pairs. A faint pull to the start keeps a small, separable set finite."""
        logits = logits.detach().to(self.scale.device)
        weights = (torch.ones(len(logits)) if weights is None else weights).to(logits.device)
        start = torch.full_like(self.scale, 1 / len(self.scale))
        scale, shift = start.clone().requires_grad_(), torch.zeros_like(self.shift).requires_grad_()
        optimiser = torch.optim.LBFGS([scale, shift], max_iter=100, line_search_fn="strong_wolfe")

        def evaluate() -> float:
            optimiser.zero_grad()
            misfit = (grade_loss(_scaled(logits, scale, shift), allowed) * weights).sum() / weights.sum()
            value = misfit + ((scale - start).square().sum() + shift.square().sum()) / len(logits)
            value.backward()
            return value.item()

        optimiser.step(evaluate)
        self.scale.copy_(scale.detach())
        self.shift.copy_(shift.detach())


@torch.enable_grad()
def calibrated_loss(logits: Tensor, allowed: Tensor, weights: Tensor) -> float:
    """The mean loss that is left after the best Platt scaling."""
    calibration = Calibration()
    calibration.fit(logits, allowed, weights)
    losses = grade_loss(_scaled(logits.detach(), calibration.scale, calibration.shift), allowed)
    return float((losses * weights).sum() / weights.sum())


def _scaled(logits: Tensor, scale: Tensor, shift: Tensor) -> Tensor:
    return (logits.reshape(-1, scale.size(0), 2) * scale).sum(1) + shift
