"""`hybrid`: a head that aligns the words of a frozen encoder, joined with `wurae` where it is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.features.inputs import shared_inputs, state_inputs
from paraphrase.graders.hybrid_articles import HybridArticles
from paraphrase.graders.protocol import Model, SentencePair
from paraphrase.graders.wurae import WuraeSentences, run_grader
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

# `wurae` is asked only when the head's probability lies this near a half: further out it has little to add.
_DOUBT = 0.15
_UNASKED = np.full(3, 1 / 3, np.float32)
_HEAD_ALONE = 1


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
        models = self.wurae.models
        # The encoder takes longest, so its threads start first.
        wait_for_states = encodings.start_states([sentence for pair in pairs for sentence in pair])
        with stage("features"):
            examples = [shared_inputs(models, *pair) | {"wurae_grades": _UNASKED} for pair in pairs]
        states = wait_for_states()
        for example, a, b in zip(examples, states[::2], states[1::2], strict=True):
            example |= state_inputs(a, b)
        # Format-1 bundles were calibrated, and adapted, with `wurae` always asked.
        grades = np.full((len(pairs), 3), 0.5, np.float32)
        if models.bundle.manifest.format > 1:
            with stage("head"):
                grades = run_grader(models, "sentence_hybrid", examples, output=_HEAD_ALONE)
        # The join fades in, so that no answer jumps at the edge of doubt.
        shares = np.clip(2 - 2 * np.abs(grades[:, 2:] - 0.5) / _DOUBT, 0, 1)
        rows = np.flatnonzero(shares).tolist()
        if rows:
            doubtful = [examples[row] for row in rows]
            opinions = self.wurae.classify([pairs[row] for row in rows], doubtful, encodings)
            with stage("head"):
                joined = [each | {"wurae_grades": own} for each, own in zip(doubtful, opinions, strict=True)]
                grades[rows] += shares[rows] * (run_grader(models, "sentence_hybrid", joined) - grades[rows])
        return grades


def embed(sentences: Sequence[Sentence], encodings: Encodings) -> np.ndarray:
    return np.array([states.embedding for states in encodings.states(sentences)])
