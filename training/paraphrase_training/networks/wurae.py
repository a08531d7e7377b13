"""The weighted unfolding recursive autoencoder (Zhou, Liu and Sun, 2018)."""

import warnings

import torch
from torch import Tensor, nn

from paraphrase_training.networks.layers import unit


def _encode(words: Tensor, children: Tensor, level_ends: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    nodes = words
    start = 0
    for level in range(level_ends.size(0)):
        end = int(level_ends[level])
        parents = torch.tanh(torch.addmm(bias, nodes[children[start:end]].flatten(1), weight))
        nodes = torch.cat([nodes, unit(parents)])
        start = end
    return nodes[words.size(0) :]


with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)
    # Traced, the loop would be unrolled to the depth of the example.
    _scripted_encode = torch.jit.script(_encode)


class Wurae(nn.Module):
    """Inputs are laid out as `paraphrase.inference.tree_encoder.Forest` describes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # Starting near "a parent is the sum of its children" keeps roots apart; from a random start
        # they drift to one point.
        identity = torch.eye(width)
        self.encoder_weight = nn.Parameter(
            torch.cat([identity, identity]) + 0.02 * torch.randn(2 * width, width)
        )
        self.encoder_bias = nn.Parameter(torch.zeros(width))
        self.decoder = nn.Linear(width, 2 * width)
        with torch.no_grad():
            self.decoder.weight.copy_(self.encoder_weight)
            self.decoder.bias.zero_()

    def forward(self, words: Tensor, children: Tensor, level_ends: Tensor) -> Tensor:
        """[phrases, width]: p = tanh(We [c1; c2] + be), at unit length."""
        encode = _scripted_encode if torch.jit.is_tracing() else _encode
        return encode(words, children, level_ends, self.encoder_weight, self.encoder_bias)

    def unfolding_error(self, words: Tensor, children: Tensor, level_ends: Tensor, weights: Tensor) -> Tensor:
        """Unfold every phrase down to its words; the weighted mean of their squared errors.

        All phrases go down together, one level a step.
        """
        n_words = len(words)
        vectors = self(words, children, level_ends)
        phrases = torch.arange(len(children), device=words.device)
        error, total_weight = words.new_zeros(()), words.new_zeros(())
        while len(phrases):
            decoded = unit(torch.tanh(self.decoder(vectors)).reshape(-1, words.size(1)))
            nodes = children[phrases].flatten()
            is_word = nodes < n_words
            reached = nodes[is_word]
            error = error + (weights[reached] * (decoded[is_word] - words[reached]).square().sum(1)).sum()
            total_weight = total_weight + weights[reached].sum()
            vectors, phrases = decoded[~is_word], nodes[~is_word] - n_words
        return error / total_weight
