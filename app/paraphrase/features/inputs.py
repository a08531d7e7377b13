"""The named arrays that the sentence networks take."""

import numpy as np

from paraphrase.features.cues import cell_cues, word_cues
from paraphrase.features.facts import pair_facts
from paraphrase.features.lexical import lexical_features
from paraphrase.inference.context_encoder import States
from paraphrase.inference.encodings import Phrases
from paraphrase.inference.models import Models
from paraphrase.text.sentence import Sentence

Inputs = dict[str, np.ndarray]


def shared_inputs(models: Models, a: Sentence, b: Sentence) -> Inputs:
    """What both classifiers read."""
    vectors = models.word_vectors
    rarity_a, rarity_b = vectors.weights(a), vectors.weights(b)
    cells = cell_cues(a, b, models.lexicon)
    return {
        "units_a": vectors.embed(a),
        "units_b": vectors.embed(b),
        "length_a": np.array(len(a.words), np.int64),
        "length_b": np.array(len(b.words), np.int64),
        "cues_a": word_cues(a, rarity_a),
        "cues_b": word_cues(b, rarity_b),
        "cells": cells,
        "facts": pair_facts(a, b, cells),
        "features": lexical_features(a, b, rarity_a, rarity_b),
    }


def phrase_inputs(a: Phrases, b: Phrases) -> Inputs:
    """A sentence of one word stands as its own phrase."""
    return {
        "phrases_a": a.phrases if len(a.phrases) else a.words,
        "phrases_b": b.phrases if len(b.phrases) else b.words,
    }


def state_inputs(a: States, b: States) -> Inputs:
    return {"states_a": a.words, "states_b": b.words, "cosine": np.array([a.embedding @ b.embedding])}
