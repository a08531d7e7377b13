"""A second task for the head: to point at the words that make two sentences conflict.

A written family's conflicting line is a small edit of one of its other lines, which shows the words at fault.
Those are at fault against a free rewording too, where one label for the whole pair would teach little.
"""

from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from paraphrase.features.cues import SAME_WORD
from paraphrase_training.examples import Example
from paraphrase_training.networks.alignment import AlignmentHead

_SMALL_EDIT_WORDS, _SMALL_EDIT_SHARE = 2, 0.35
_CAUSE_WEIGHT = 3.0
_PRIOR_LOGIT = -2.0
_USUAL_WORDS = 8


def with_causes(examples: Sequence[Example]) -> list[Example]:
    """Adds `causes_a` and `causes_b`, [words]: 1 for a cause, -1 for none, and 0 where it is not known."""
    edits: dict[tuple[str, str], np.ndarray] = {}
    for each in filter(_is_written_conflict, examples):
        is_new, line = each.inputs["cells"][SAME_WORD].max(axis=0) == 0, _line(each)
        is_small = 0 < is_new.sum() <= max(_SMALL_EDIT_WORDS, _SMALL_EDIT_SHARE * len(is_new))
        if is_small and (line not in edits or is_new.sum() < edits[line].sum()):
            edits[line] = is_new
    marked = []
    for each in examples:
        known = -1 if each.pair.label == "precise" else 0
        a, b = (np.full(each.inputs[f"length_{side}"], known, np.int8) for side in "ab")
        # A line may be spelled otherwise beside another partner.
        if _is_written_conflict(each) and len(edit := edits.get(_line(each), ())) == len(b):
            b = np.where(edit, 1, -1).astype(np.int8)
        marked.append(Example(each.pair, each.inputs | {"causes_a": a, "causes_b": b}))
    return marked


class Pointing(nn.Module):
    """A head with a layer that only training uses."""

    def __init__(self, head: AlignmentHead, weight: float) -> None:
        super().__init__()
        self.head, self.weight = head, weight
        self.point = nn.Linear(head.compare.out_features, 1)

    def forward(self, **inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The head's logits, and the batch's loss on this task."""
        logits, words_a, words_b = self.head.logits_and_words(**inputs)
        loss = self._loss(words_a, inputs["causes_a"]) + self._loss(words_b, inputs["causes_b"])
        return logits, self.weight * loss / (len(logits) * _USUAL_WORDS)

    def _loss(self, words: Tensor, causes: Tensor) -> Tensor:
        weights = (causes < 0) + _CAUSE_WEIGHT * (causes > 0)
        return (weights * functional.softplus(-causes * (self.point(words)[..., 0] + _PRIOR_LOGIT))).sum()


def _is_written_conflict(example: Example) -> bool:
    return example.pair.label == "non" and example.pair.source.startswith("written/")


def _line(example: Example) -> tuple[str, str]:
    return example.pair.group, example.pair.text_b
