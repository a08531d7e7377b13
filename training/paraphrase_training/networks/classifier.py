"""The pair classifier of Zhou, Liu and Sun (2018): unit similarity, context correlation, other features."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_training.fitting import Section
from paraphrase_training.grading import Calibration
from paraphrase_training.networks.layers import BiLSTM, Convolution, mask_of, take_steps
from paraphrase_training.networks.lean import is_exporting, lstm_node, on_both_sides, squared


class ClassifierShape(Section):
    # The branches, for ablations. Units are a sentence's words or an article's sentences.
    unit_similarity: bool = True
    phrase_similarity: bool = True
    context: bool = True
    other_features: bool = True
    # Not in the paper: cues such as "same stem" as further channels of the word matrix.
    cues: bool = True
    similarity_widths: tuple[int, int, int] = (12, 48, 16)
    unit_k: int = 15
    phrase_k: int = 17
    context_windows: tuple[int, ...] = (2, 3, 5, 7)
    context_width: int = 24
    lstm_widths: tuple[int, int, int] = (24, 32, 32)
    hidden_widths: tuple[int, ...] = (128, 32)
    dropout: float = 0.1


class UnitSimilarity(nn.Module):
    """Three convolutions over a similarity matrix, max-pooling after the first two, then k-max pooling.

    The first pooling spans a whole row, so no weight is tied to a column's position or to one length.
    """

    def __init__(self, n_channels: int, row_width: int, widths: tuple[int, int, int], k: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(n_channels, widths[0], 3, padding=1)
        self.second = Convolution(widths[0] + n_channels + row_width, widths[1], 3)
        self.third = Convolution(widths[1], widths[2], 3)
        self.k = k
        self.width = (k + 1) * widths[2] + widths[1]

    def forward(self, matrix: Tensor, rows: Tensor, row_mask: Tensor, column_mask: Tensor) -> Tensor:
        """matrix [batch, channels, n, m], zero in the padding; rows [batch, n, row_width]."""
        padding = (column_mask.transpose(1, 2)[:, None] - 1) * 1e4
        patterns = functional.relu((self.first(matrix) + padding).max(3).values)
        best = torch.cat([patterns, (matrix + padding).max(3).values], 1).transpose(1, 2)
        steps = functional.relu(self.second(torch.cat([best, rows], 2) * row_mask)) * row_mask
        length = row_mask.sum(1)
        mean = steps.sum(1) / length
        steps = torch.maximum(steps, functional.pad(steps[:, 1:], (0, 0, 0, 1)))
        steps = functional.relu(self.third(steps)) * row_mask
        largest = functional.pad(steps, (0, 0, 0, self.k)).topk(self.k, 1).values
        return torch.cat([largest.flatten(1), steps.sum(1) / length, mean], 1)

    def both_ways(
        self, matrix: Tensor, rows: Sequence[Tensor], masks: Sequence[Tensor], at_once: bool
    ) -> Tensor:
        matrix = matrix * (masks[0] * masks[1].transpose(1, 2))[:, None]
        across, back = (matrix, rows[0], *masks), (matrix.transpose(2, 3), rows[1], *masks[::-1])
        return torch.cat(list(on_both_sides(self, across, back, at_once=at_once)), 1)


class Context(nn.Module):
    """N-gram convolutions joined with their input, a BiLSTM and two LSTMs; the last state is the text."""

    def __init__(self, unit_width: int, shape: ClassifierShape) -> None:
        super().__init__()
        width, (first, second, third) = shape.context_width, shape.lstm_widths
        self.project = nn.Linear(unit_width, width)
        self.ngrams = nn.ModuleList(Convolution(width, width, window) for window in shape.context_windows)
        self.first = BiLSTM(width * (1 + len(self.ngrams)), first)
        self.second = nn.LSTM(2 * first, second, batch_first=True)
        self.third = nn.LSTM(second, third, batch_first=True)

    def forward(self, units: Tensor, length: Tensor) -> Tensor:
        units = self.project(units) * mask_of(units, length)
        steps = torch.cat([units, *(functional.relu(ngram(units)) for ngram in self.ngrams)], 2)
        steps = self.first(steps, length)
        for lstm in (self.second, self.third):
            steps = lstm_node([lstm], steps, length) if is_exporting() else lstm(steps)[0]
        return take_steps(steps, length[:, None] - 1)[:, 0]


class PairClassifier(nn.Module):
    """Inputs, by name, for sides `a` and `b`:

    `units_a` [batch, n, width] at unit length, `length_a` [batch] and `features` [batch, n_features];
    with phrase similarity, `phrases_a` [batch, max(n - 1, 1), width];
    with cues, `cues_a` [batch, n, n_unit_cues] and `cells` [batch, n_cell_cues, n, m].
    """

    def __init__(
        self,
        shape: ClassifierShape,
        unit_width: int,
        n_features: int,
        n_unit_cues: int = 0,
        n_cell_cues: int = 0,
    ) -> None:
        super().__init__()
        self.shape = shape
        self.n_features = n_features
        width = 0
        if shape.unit_similarity:
            n_channels, row_width = (1 + n_cell_cues, n_unit_cues) if shape.cues else (1, 0)
            self.units = UnitSimilarity(n_channels, row_width, shape.similarity_widths, shape.unit_k)
            width += 2 * self.units.width
        if shape.phrase_similarity:
            self.phrases = UnitSimilarity(1, 0, shape.similarity_widths, shape.phrase_k)
            width += 2 * self.phrases.width
        if shape.context:
            self.context = Context(unit_width, shape)
            width += 5 * shape.lstm_widths[-1]
        if shape.other_features:
            # A layer of their own keeps a few features from drowning among the convolutions' hundreds.
            self.features = nn.Sequential(nn.Linear(n_features, shape.hidden_widths[0]), nn.ReLU())
            width += shape.hidden_widths[0]
        layers: list[nn.Module] = []
        for hidden_width in shape.hidden_widths:
            layers += [nn.Dropout(shape.dropout), nn.Linear(width, hidden_width), nn.ReLU()]
            width = hidden_width
        self.head = nn.Sequential(*layers, nn.Linear(width, 2))
        self.calibration = Calibration()

    def forward(self, **inputs: Tensor) -> Tensor:
        """Calibrated grades [batch, 3]."""
        return self.calibration(self.logits(**inputs))

    def logits(self, **inputs: Tensor) -> Tensor:
        at_once = self.training and inputs["units_a"].shape == inputs["units_b"].shape
        # Only sentences have phrases. Articles may differ too much in length to be padded alike.
        if is_exporting() and self.shape.phrase_similarity:
            inputs, at_once = squared(inputs), True
        a, b = inputs["units_a"], inputs["units_b"]
        length_a, length_b = inputs["length_a"], inputs["length_b"]
        parts = []
        if self.shape.unit_similarity:
            matrix, rows = _cosines(a, b), (a[..., :0], b[..., :0])
            if self.shape.cues:
                matrix, rows = torch.cat([matrix, inputs["cells"]], 1), (inputs["cues_a"], inputs["cues_b"])
            masks = mask_of(a, length_a), mask_of(b, length_b)
            parts.append(self.units.both_ways(matrix, rows, masks, at_once))
        if self.shape.phrase_similarity:
            left, right = inputs["phrases_a"], inputs["phrases_b"]
            masks = mask_of(left, (length_a - 1).clamp(min=1)), mask_of(right, (length_b - 1).clamp(min=1))
            parts.append(
                self.phrases.both_ways(_cosines(left, right), (left[..., :0], right[..., :0]), masks, at_once)
            )
        if self.shape.context:
            u, v = on_both_sides(self.context, (a, length_a), (b, length_b), at_once=at_once)
            parts += [u, v, u * v, u - v, (u - v) * (u - v)]
        if self.shape.other_features:
            parts.append(self.features(inputs["features"][:, : self.n_features]))
        return self.head(torch.cat(parts, 1))


def _cosines(a: Tensor, b: Tensor) -> Tensor:
    return (a @ b.transpose(1, 2))[:, None]
