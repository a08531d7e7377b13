"""`hybrid`: `wurae` joined with a head that aligns the words of a frozen encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.features.inputs import state_inputs
from paraphrase.graders.hybrid_articles import HybridArticles
from paraphrase.graders.protocol import Model, SentencePair
from paraphrase.graders.wurae import WuraeSentences, run_grader
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage


def open_hybrid(models: Models) -> Model | None:
    if "hybrid" not in models.names:
        return None
    sentences = HybridSentences(WuraeSentences(models))
    return Model("hybrid", sentences, HybridArticles(models, sentences), embed)


@dataclass(frozen=True)
class HybridSentences:
    wurae: WuraeSentences
    encodings = ("phrases", "states")

    def fits(self, pair: SentencePair) -> bool:
        return self.wurae.fits(pair)

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        # The encoder takes longest, so its threads start before `wurae` does.
        wait_for_states = encodings.start_states([sentence for pair in pairs for sentence in pair])
        examples = self.wurae.inputs(pairs, encodings)
        wurae_grades = self.wurae.classify(examples)
        states = wait_for_states()
        for example, grades, a, b in zip(examples, wurae_grades, states[::2], states[1::2], strict=True):
            example |= state_inputs(a, b) | {"wurae_grades": grades}
        with stage("head"):
            return run_grader(self.wurae.models, "sentence_hybrid", examples)


def embed(sentences: Sequence[Sentence], encodings: Encodings) -> np.ndarray:
    return np.array([states.embedding for states in encodings.states(sentences)])
