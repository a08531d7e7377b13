"""`wurae`: the paper's system."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.features.inputs import Inputs, phrase_inputs, shared_inputs
from paraphrase.graders.paper_articles import PaperArticles
from paraphrase.graders.protocol import Model, SentencePair
from paraphrase.inference.batching import run_each
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.timing import stage

# These graphs are hundreds of tiny steps, so a few pairs cost hardly more than one.
_WORDS_AT_ONCE = 256


def open_wurae(models: Models) -> Model | None:
    return Model("wurae", WuraeSentences(models), PaperArticles()) if "wurae" in models.names else None


@dataclass(frozen=True)
class WuraeSentences:
    models: Models
    encodings = ("phrases",)

    def fits(self, pair: SentencePair) -> bool:
        return not any(map(self.models.is_too_long, pair))

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        with stage("features"):
            shared = [shared_inputs(self.models, *pair) for pair in pairs]
        return self.classify(pairs, shared, encodings)

    def classify(
        self, pairs: Sequence[SentencePair], shared: Sequence[Inputs], encodings: Encodings
    ) -> np.ndarray:
        phrases = encodings.phrases([sentence for pair in pairs for sentence in pair])
        examples = [
            each | phrase_inputs(a, b) for each, a, b in zip(shared, phrases[::2], phrases[1::2], strict=True)
        ]
        with stage("classifier"):
            return run_grader(self.models, "sentence", examples)


def run_grader(models: Models, graph: str, examples: Sequence[Inputs], output: int = 0) -> np.ndarray:
    lengths = [int(example["length_b"]) for example in examples]
    loaded = models.graph(graph)
    outputs = run_each(loaded, loaded.runtime, examples, lengths, _WORDS_AT_ONCE)
    return np.array([each[output] for each in outputs])
