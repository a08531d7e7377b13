"""The head of `hybrid`: it aligns two sentences' words, and reads what is left over and what has moved."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from paraphrase.features.cues import N_CELL_CUES, N_WORD_CUES
from paraphrase.features.facts import N_FACTS
from paraphrase.features.lexical import N_FEATURES
from paraphrase_training.fitting import Section
from paraphrase_training.grading import Calibration
from paraphrase_training.networks.layers import BiLSTM, Convolution, mask_of, unit
from paraphrase_training.networks.lean import is_exporting, on_both_sides, squared

_N_ORDER_CUES = 8


class HeadShape(Section):
    width: int = 96
    hidden_width: int = 128
    # Of a BiLSTM that reads each sentence alone, before the alignment, for who does what to whom.
    role_width: int = 0
    dropout: float = 0.1
    # Dropping parts of the states keeps the head from learning a corpus's topics by heart.
    state_dropout: float = 0.2
    # Whether it is told what the literals, opposites and negations come to. Format-1 bundles were not.
    facts: bool = False
    # Heads trained from different seeds, whose logits are averaged.
    members: int = 1


class AlignmentHead(nn.Module):
    """Both sentences take the same path, so the result does not depend on their order."""

    def __init__(self, shape: HeadShape, n_layers: int, state_width: int) -> None:
        super().__init__()
        width, n_channels = shape.width, n_layers + 1 + N_CELL_CUES
        self.state_dropout = nn.Dropout(shape.state_dropout)
        self.dropout = nn.Dropout(shape.dropout)
        self.project = nn.Linear(n_layers * state_width, width)
        # A cell's own score, and what it lends to its neighbours on the diagonal.
        start = torch.zeros(2, n_channels)
        start[0, : n_layers + 1], start[1, : n_layers + 1] = 1.0 / n_layers, 0.1 / n_layers
        self.affinity = nn.Parameter(start)
        self.roles = BiLSTM(width + N_WORD_CUES, shape.role_width) if shape.role_width else None
        word_width = width + 2 * shape.role_width
        self.compare = nn.Linear(2 * word_width, width)
        self.itself = nn.Linear(word_width, width, bias=False)
        self.cues = nn.Linear(2 * n_channels + 2 * N_WORD_CUES + _N_ORDER_CUES, width)
        self.neighbours = Convolution(width, width, 3)
        self.sentence = BiLSTM(width, width // 2)
        self.features = nn.Linear(N_FEATURES + 1, width)
        self.facts = nn.Linear(N_FACTS, width + 2, bias=False) if shape.facts else None
        self.decide = nn.Sequential(
            nn.Linear(7 * width, shape.hidden_width), nn.ReLU(), nn.Linear(shape.hidden_width, 2)
        )
        self.by_cosine = nn.Linear(1, 2)
        with torch.no_grad():
            self.by_cosine.weight.fill_(4.0)
            self.by_cosine.bias.fill_(-3.0)

    def forward(self, **inputs: Tensor) -> Tensor:
        """`PairClassifier`'s inputs, with `states_a` [batch, n, layers, width] and `cosine` [batch, 1]."""
        return self.logits_and_words(**inputs)[0]

    def logits_and_words(self, **inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """With each sentence's words as they were read against the other, [batch, n, width]."""
        if at_once := is_exporting():
            inputs = squared(inputs)
        a, b = (unit(inputs[f"states_{side}"].to(torch.float32)) for side in "ab")
        mask_a, mask_b = mask_of(a, inputs["length_a"]), mask_of(b, inputs["length_b"])
        in_context = a.transpose(1, 2) @ b.permute(0, 2, 3, 1)
        alone = (inputs["units_a"] @ inputs["units_b"].transpose(1, 2))[:, None]
        cells = (
            torch.cat([in_context, alone, inputs["cells"]], 1) * (mask_a * mask_b.transpose(1, 2))[:, None]
        )
        own, lent = (12 * self.affinity @ cells.flatten(2)).reshape(-1, 2, a.size(1), b.size(1)).unbind(1)
        scores = own + _shifted(lent, 1) + _shifted(lent, -1)
        across = torch.softmax(scores + (mask_b.transpose(1, 2) - 1) * 1e4, 2) * mask_a
        back = torch.softmax(scores.transpose(1, 2) + (mask_a.transpose(1, 2) - 1) * 1e4, 2) * mask_b
        # One mask for both sentences, or dropout itself would look like a difference between them.
        kept = self.state_dropout(torch.full_like(a[:, :1], 6.0))
        on_both = partial(on_both_sides, at_once=at_once)
        own_a, own_b = (
            (inputs["cues_a"], mask_a, inputs["length_a"]),
            (inputs["cues_b"], mask_b, inputs["length_b"]),
        )
        a, b = on_both(self._side, (a * kept, *own_a), (b * kept, *own_b))
        words_a, words_b = on_both(
            self._read,
            (cells, across, back, a, *own_a, b, *own_b),
            (cells.transpose(2, 3), back, across, b, *own_b, a, *own_a),
        )
        u, v = on_both(_pooled, (words_a, *own_a[:2]), (words_b, *own_b[:2]))
        features = self.features(torch.cat([inputs["features"], inputs["cosine"]], 1))
        direct = self.by_cosine(inputs["cosine"])
        if self.facts is not None:
            told = self.facts(3 * inputs["facts"])
            features, direct = features + told[:, 2:], direct + told[:, :2]
        joined = torch.cat([u + v, (u - v).abs(), functional.relu(features)], 1)
        return self.decide(self.dropout(joined)) + direct, words_a, words_b

    def _side(self, states: Tensor, cues: Tensor, mask: Tensor, length: Tensor) -> Tensor:
        words = self.project(states.flatten(2))
        if self.roles is not None:
            words = torch.cat([words, 2 * self.roles(torch.cat([words, cues], 2), length)], 2)
        return words

    def _read(self, cells: Tensor, across: Tensor, back: Tensor, *sides: Tensor) -> Tensor:
        """[batch, n, width]: one sentence, word by word, against what each word aligns to."""
        words, word_cues, mask, length, other_words, other_cues, other_mask, other_length = sides
        aligned = across @ other_words
        best = (cells + (other_mask.transpose(1, 2)[:, None] - 1) * 1e4).max(3).values
        cell_cues = torch.cat([(cells * across[:, None]).sum(3), best], 1).transpose(1, 2)
        order_cues = _order_cues(across, back, word_cues[..., :1] * mask, length, other_length)
        cues = torch.cat([cell_cues, word_cues, across @ other_cues, order_cues], 2)
        steps = self.compare(torch.cat([words - aligned, words * aligned], 2)) + self.cues(cues * 3)
        steps = functional.relu(steps + self.itself(words)) * mask
        steps = (steps + functional.relu(self.neighbours(steps))) * mask
        return steps + self.sentence(steps, length)


class Hybrid(nn.Module):
    """The heads' mean and `wurae`'s verdict, weighed against each other on validation pairs."""

    def __init__(self, shape: HeadShape, n_layers: int, state_width: int) -> None:
        super().__init__()
        self.heads = nn.ModuleList(AlignmentHead(shape, n_layers, state_width) for _ in range(shape.members))
        self.calibration = Calibration(n_branches=2)
        self.head_calibration = Calibration()

    def logits(self, **inputs: Tensor) -> Tensor:
        return torch.stack([head(**inputs) for head in self.heads]).mean(0)

    def branches(self, **inputs: Tensor) -> Tensor:
        """[batch, 4]: the heads' two logits, then `wurae`'s."""
        heads = self.logits(**inputs)
        precise, near, non = inputs["wurae_grades"].clamp(min=1e-4).unbind(1)
        return torch.cat([heads, torch.stack([(precise + near) / non, precise / near], 1).log()], 1)

    def calibrate(self, branches: Tensor, allowed: Tensor, weights: Tensor | None = None) -> None:
        self.calibration.fit(branches, allowed, weights)
        self.head_calibration.fit(branches[:, :2], allowed, weights)

    def forward(self, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Calibrated grades [batch, 3]: joined, and from the heads alone."""
        branches = self.branches(**inputs)
        return self.calibration(branches), self.head_calibration(branches[:, :2])


def _pooled(words: Tensor, cues: Tensor, mask: Tensor) -> Tensor:
    """[batch, 3 * width]: their mean, their sum by rarity, and their maximum."""
    total, count = (words * mask).sum(1), mask.sum(1)
    weighted = (words * cues[..., :1] * mask).sum(1) / count.sqrt()
    return torch.cat([total / count, weighted, (words + (mask - 1) * 1e4).max(1).values], 1)


def _shifted(matrix: Tensor, steps: int) -> Tensor:
    """Moved one step along the diagonal: cell (i, j) takes the value of (i - steps, j - steps)."""
    if steps > 0:
        return functional.pad(matrix, (1, 0, 1, 0))[:, :-1, :-1]
    return functional.pad(matrix, (0, 1, 0, 1))[:, 1:, 1:]


def _order_cues(across: Tensor, back: Tensor, rarity: Tensor, length: Tensor, other_length: Tensor) -> Tensor:
    """[batch, n, _N_ORDER_CUES]: how sure each word's alignment is, and how it breaks the order."""
    rows = torch.arange(across.size(1), device=across.device).to(torch.float32)[None, :, None]
    columns = torch.arange(across.size(2), device=across.device).to(torch.float32)[:, None]
    target = across @ columns
    mutual = (across * back.transpose(1, 2)).sum(2, keepdim=True)
    place = (rows + 0.5) / length[:, None, None]
    moved = (target + 0.5) / other_length[:, None, None] - place
    # Pairs of words that stand one way here and the other way there.
    sides = torch.tanh(rows.transpose(1, 2) - rows)
    crossed = functional.relu(-sides * torch.tanh(target.transpose(1, 2) - target))
    weights = mutual * rarity
    return torch.cat(
        [
            mutual,
            (across * across).sum(2, keepdim=True),
            (across * _shifted(across, 1)).sum(2, keepdim=True),
            (across * _shifted(across, -1)).sum(2, keepdim=True),
            place,
            moved * mutual,
            torch.tanh((crossed * functional.relu(sides)) @ weights) * mutual,
            torch.tanh((crossed * functional.relu(-sides)) @ weights) * mutual,
        ],
        2,
    )
