"""Pieces that the networks share. Padding is on the right, and no result depends on it."""

import torch
from torch import Tensor, nn

from paraphrase_training.networks.lean import is_exporting, lstm_node


def mask_of(units: Tensor, length: Tensor) -> Tensor:
    """[batch, steps, 1]: 1 for a real unit, 0 for padding."""
    steps = torch.arange(units.size(1), device=units.device)
    return (steps[None] < length[:, None]).to(torch.float32)[..., None]


def unit(vectors: Tensor) -> Tensor:
    return vectors * torch.rsqrt((vectors * vectors).sum(-1, keepdim=True) + 1e-12)


def take_steps(units: Tensor, steps: Tensor) -> Tensor:
    """units [batch, n, width], steps [batch, m] -> [batch, m, width]"""
    return units.gather(1, steps[..., None].expand(-1, -1, units.size(2)))


class Convolution(nn.Module):
    """A 1-D convolution over [batch, steps, width] that keeps the length."""

    def __init__(self, in_width: int, out_width: int, window: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(in_width, out_width, window, padding=window // 2)
        self.is_even = window % 2 == 0

    def forward(self, units: Tensor) -> Tensor:
        result = self.convolution(units.transpose(1, 2)).transpose(1, 2)
        return result[:, 1:] if self.is_even else result


class BiLSTM(nn.Module):
    """Reverses each row within its own length, which trains several times faster than packing."""

    def __init__(self, in_width: int, width: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(in_width, width, batch_first=True)
        self.backward = nn.LSTM(in_width, width, batch_first=True)

    def forward(self, units: Tensor, length: Tensor) -> Tensor:
        if is_exporting():
            return lstm_node([self.onward, self.backward], units, length)
        steps = torch.arange(units.size(1), device=units.device)
        mirrored = (length[:, None] - 1 - steps[None]).clamp(min=0)
        backward = take_steps(self.backward(take_steps(units, mirrored))[0], mirrored)
        return torch.cat([self.onward(units)[0], backward], 2)
