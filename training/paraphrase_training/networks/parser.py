"""The built-in parser's network."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_training.fitting import Section
from paraphrase_training.networks.layers import BiLSTM, mask_of


class ParserShape(Section):
    spelling_buckets: int = 12_000
    spelling_width: int = 32
    width: int = 64
    dropout: float = 0.15


class GapScorer(nn.Module):
    """Scores, for each edge of a phrase, each gap between words as the place where the phrase splits."""

    def __init__(self, shape: ParserShape, word_width: int) -> None:
        super().__init__()
        self.shape = shape
        self.project = nn.Linear(word_width, shape.width)
        self.spellings = nn.Embedding(shape.spelling_buckets, shape.spelling_width)
        nn.init.normal_(self.spellings.weight, std=0.05)
        self.first = BiLSTM(shape.width + shape.spelling_width, shape.width)
        self.second = BiLSTM(2 * shape.width, shape.width)
        # A gap's role as a left edge, as a right edge, and as the split seen from either.
        self.roles = nn.Linear(4 * shape.width, 4 * shape.width)
        self.dropout = nn.Dropout(shape.dropout)

    def forward(self, vectors: Tensor, spellings: Tensor, length: Tensor) -> Tensor:
        """vectors [batch, n, width], spellings [batch, n, hashes] -> [batch, n + 1 edges, n + 1 gaps]"""
        spelled = self.spellings(spellings % self.shape.spelling_buckets).sum(2)
        words = self.dropout(torch.cat([self.project(vectors * 4), spelled], 2))
        words = self.first(words, length)
        words = (words + self.second(self.dropout(words), length)) * mask_of(vectors, length)
        gaps = torch.cat([functional.pad(words, (0, 0, 1, 0)), functional.pad(words, (0, 0, 0, 1))], 2)
        left, right, from_left, from_right = functional.leaky_relu(self.roles(gaps), 0.2).chunk(4, 2)
        steps = torch.arange(gaps.size(1), device=gaps.device)
        is_left_edge = steps[:, None] < steps[None]
        return torch.where(is_left_edge, left @ from_left.transpose(1, 2), right @ from_right.transpose(1, 2))
