"""Labelled sentence pairs as the inputs that serving would give the networks."""

from collections.abc import Sequence
from dataclasses import dataclass

from tqdm import tqdm

from paraphrase.cache.protocol import Cache
from paraphrase.features.inputs import Inputs, phrase_inputs, shared_inputs, state_inputs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.sentences import read_pair

_PAIRS_AT_ONCE = 2000


@dataclass(frozen=True)
class Example:
    pair: Pair
    inputs: Inputs

    @property
    def length(self) -> int:
        return int(max(self.inputs["length_a"], self.inputs["length_b"]))

    def swapped(self) -> Inputs:
        other = {"a": "b", "b": "a"}
        inputs = {
            name[:-1] + other[name[-1]] if name[-2:] in ("_a", "_b") else name: array
            for name, array in self.inputs.items()
        }
        return inputs | {"cells": self.inputs["cells"].transpose(0, 2, 1)}


def make_examples(
    models: Models, cache: Cache | None, pairs: Sequence[Pair], *, phrases: bool, states: bool
) -> list[Example]:
    """Pairs that never reach a network in service (refused or identical texts) are left out."""
    examples = []
    for first in tqdm(range(0, len(pairs), _PAIRS_AT_ONCE), "encoding", leave=False, mininterval=2):
        read = []
        for pair in pairs[first : first + _PAIRS_AT_ONCE]:
            both = read_pair(models, pair)
            if both and both[0].text != both[1].text:
                read.append((pair, *both))
        sentences = [sentence for _, a, b in read for sentence in (a, b)]
        encodings = Encodings(models, cache, sentences, ["phrases"] * phrases + ["states"] * states)
        # Asking for all of them first, by length, fills the encoder's batches.
        sentences.sort(key=models.count_pieces)
        if phrases:
            encodings.phrases(sentences)
        if states:
            encodings.states(sentences)
        for pair, a, b in read:
            inputs = shared_inputs(models, a, b)
            if phrases:
                inputs |= phrase_inputs(*encodings.phrases([a, b]))
            if states:
                inputs |= state_inputs(*encodings.states([a, b]))
            examples.append(Example(pair, inputs))
    return examples
