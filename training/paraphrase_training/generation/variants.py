"""Turns the variants of one base sentence into labelled pairs."""

import random
from dataclasses import dataclass, field
from typing import NamedTuple

from paraphrase_training.corpora.pair import Label


class Variant(NamedTuple):
    text: str
    kind: str


class Draft(NamedTuple):
    text_a: str
    text_b: str
    label: Label
    kind: str


@dataclass
class Family:
    """A base sentence and what was made of it. Everything but the base may be missing."""

    base: str
    rewording: Variant | None = None
    flips: list[Variant] = field(default_factory=list)
    # The first flip in other words, so that edited text is seen in both classes.
    reworded_flip: Variant | None = None
    near: Variant | None = None
    # A corpus's two-way "yes" does not say whether its pair is precise or near.
    rewording_label: Label = "precise"


def draw_pairs(family: Family, rng: random.Random) -> list[Draft]:
    """Pairs of both classes that share their sentences; none unless both can be had."""
    base, same, again = family.base, family.rewording, family.reworded_flip
    if not same or not family.flips:
        return []
    flip = family.flips[0]
    positives = [Draft(base, same.text, family.rewording_label, same.kind)]
    negatives = [Draft(base, other.text, "non", other.kind) for other in family.flips]
    negatives.append(Draft(same.text, flip.text, "non", flip.kind))
    if again:
        positives.append(Draft(flip.text, again.text, "precise", again.kind))
        negatives.append(Draft(rng.choice([base, same.text]), again.text, "non", flip.kind))
    drafts = positives + rng.sample(negatives, 2 if again or rng.random() < 0.5 else 1)
    if near := family.near:
        partners = rng.sample([base, same.text], 1 + (rng.random() < 0.8))
        drafts += [Draft(partner, near.text, "near", near.kind) for partner in partners]
    return [draft for draft in drafts if draft.text_a != draft.text_b]
