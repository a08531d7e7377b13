import numpy as np
import torch

from paraphrase_training.causes import Pointing, with_causes
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.examples import make_examples
from paraphrase_training.fitting import to_tensors
from paraphrase_training.networks.alignment import AlignmentHead, HeadShape

BASE, REWORDED, FLIPPED = (
    "The shop opens early today",
    "Doors are unlocked at dawn",
    "The shop opens late today",
)


def family(detector):
    pairs = [(BASE, REWORDED, "precise"), (BASE, FLIPPED, "non"), (REWORDED, FLIPPED, "non")]
    pairs = [Pair(a, b, label, "written/en", BASE) for a, b, label in pairs]
    return with_causes(make_examples(detector._comparer.models, None, pairs, phrases=False, states=True))


def test_a_small_edit_shows_the_cause_against_a_free_rewording_too(detector):
    same, edited, reworded = (each.inputs for each in family(detector))
    assert set(same["causes_a"]) == set(same["causes_b"]) == {-1}
    assert edited["causes_b"].tolist() == reworded["causes_b"].tolist() == [-1, -1, -1, 1, -1]
    assert not np.any(reworded["causes_a"])


def test_pointing_trains_the_head_and_leaves_its_logits_alone(detector):
    inputs = to_tensors([each.inputs for each in family(detector)])
    head = AlignmentHead(HeadShape(), *inputs["states_a"].shape[2:]).eval()
    logits, loss = Pointing(head, 1.0)(**inputs)
    loss.backward()
    assert torch.equal(logits, head(**inputs))
    assert head.compare.weight.grad.abs().sum() > 0
