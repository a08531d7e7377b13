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


def open_wurae(models: Models) -> Model | None:
    return Model("wurae", WuraeSentences(models), PaperArticles()) if "wurae" in models.names else None


@dataclass(frozen=True)
class WuraeSentences:
    models: Models
    encodings = ("phrases",)

    def fits(self, pair: SentencePair) -> bool:
        return not any(map(self.models.is_too_long, pair))

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        return self.classify(self.inputs(pairs, encodings))

    def inputs(self, pairs: Sequence[SentencePair], encodings: Encodings) -> list[Inputs]:
        phrases = encodings.phrases([sentence for pair in pairs for sentence in pair])
        with stage("features"):
            return [
                shared_inputs(self.models, *pair) | phrase_inputs(a, b)
                for pair, a, b in zip(pairs, phrases[::2], phrases[1::2], strict=True)
            ]

    def classify(self, examples: Sequence[Inputs]) -> np.ndarray:
        with stage("classifier"):
            return run_grader(self.models, "sentence", examples)


def run_grader(models: Models, graph: str, examples: Sequence[Inputs]) -> np.ndarray:
    lengths = [int(example["length_b"]) for example in examples]
    return np.array([each[0] for each in run_each(models.graph(graph), models.runtime, examples, lengths)])
