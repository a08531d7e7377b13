"""Grading sentence pairs."""

from collections.abc import Sequence

import numpy as np

from paraphrase.features.cues import cell_cues, word_cues
from paraphrase.features.figures import have_conflict
from paraphrase.features.lexical import lexical_features
from paraphrase.features.marks import conflicting_marks, differ_only_in
from paraphrase.inference.batching import run_each
from paraphrase.inference.context_encoder import States
from paraphrase.inference.encodings import Encodings, Phrases
from paraphrase.inference.models import Models
from paraphrase.options import ModelName
from paraphrase.results import GRADES
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

SentencePair = tuple[Sentence, Sentence]
Inputs = dict[str, np.ndarray]

_IDENTICAL = (1.0, 0.0, 0.0)
# Bounds the memory of a large batch, and lets its caller give up between parts.
_PAIRS_AT_ONCE = 64


def grade_pairs(encodings: Encodings, pairs: Sequence[SentencePair], model: ModelName) -> np.ndarray:
    """[pairs, 3]: the probabilities of precise, near and non."""
    return grade_with_branches(encodings, pairs, model)[model]


def grade_with_branches(
    encodings: Encodings, pairs: Sequence[SentencePair], model: ModelName
) -> dict[str, np.ndarray]:
    """The model's grades, and for `hybrid` those of its two branches too: `wurae` and `head`."""
    names = ["wurae", "hybrid", "head"] if model == "hybrid" else ["wurae"]
    grades = np.tile(np.array(_IDENTICAL), (len(pairs), len(names), 1))
    differing = [row for row, (a, b) in enumerate(pairs) if a.text != b.text]
    for first in range(0, len(differing), _PAIRS_AT_ONCE):
        rows = differing[first : first + _PAIRS_AT_ONCE]
        grades[rows] = _grade(encodings, [in_canonical_order(*pairs[row]) for row in rows], model)
    return {name: grades[:, index] for index, name in enumerate(names)}


def in_canonical_order(a: Sentence, b: Sentence) -> SentencePair:
    """One pass in a fixed order makes the answer the same both ways round."""
    return (a, b) if (len(a.words), a.text) <= (len(b.words), b.text) else (b, a)


def shared_inputs(models: Models, a: Sentence, b: Sentence) -> Inputs:
    """What both classifiers read."""
    vectors = models.word_vectors
    rarity_a, rarity_b = vectors.weights(a), vectors.weights(b)
    return {
        "units_a": vectors.embed(a),
        "units_b": vectors.embed(b),
        "length_a": np.array(len(a.words), np.int64),
        "length_b": np.array(len(b.words), np.int64),
        "cues_a": word_cues(a, rarity_a),
        "cues_b": word_cues(b, rarity_b),
        "cells": cell_cues(a, b, models.lexicon),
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


def _grade(encodings: Encodings, pairs: Sequence[SentencePair], model: ModelName) -> np.ndarray:
    """[pairs, outputs, 3]"""
    models = encodings.models
    sentences = [sentence for pair in pairs for sentence in pair]
    lengths = [len(b.words) for _, b in pairs]
    # The encoder takes longest, so its threads start before `wurae` does.
    wait_for_states = encodings.start_states(sentences) if model == "hybrid" else None
    phrases = encodings.phrases(sentences)
    with stage("features"):
        examples = [
            shared_inputs(models, *pair) | phrase_inputs(a, b)
            for pair, a, b in zip(pairs, phrases[::2], phrases[1::2], strict=True)
        ]
    with stage("classifier"):
        outputs = run_each(models.graph("sentence"), models.runtime, examples, lengths)
    if wait_for_states:
        states = wait_for_states()
        for example, (wurae_grades,), a, b in zip(examples, outputs, states[::2], states[1::2], strict=True):
            example |= state_inputs(a, b) | {"wurae_grades": wurae_grades}
        with stage("head"):
            joined = run_each(models.graph("sentence_hybrid"), models.runtime, examples, lengths)
        outputs = [first + second for first, second in zip(outputs, joined, strict=True)]
    grades = np.array(outputs, np.float64)
    for row, pair in enumerate(pairs):
        if best := _best_grade(models, *pair):
            grades[row, :, best] += grades[row, :, :best].sum(axis=1)
            grades[row, :, :best] = 0
    return grades


def _best_grade(models: Models, a: Sentence, b: Sentence) -> int:
    """The index of the highest grade that the pair may have, whatever a model says."""
    marks = conflicting_marks(a, b, models.tokenizer)
    if marks and differ_only_in(marks, a, b):
        return GRADES.index("non")
    # News calls an updated count a paraphrase, so the model decides between near and non.
    if marks or have_conflict((each.value for each in a.numbers), (each.value for each in b.numbers)):
        return GRADES.index("near")
    return GRADES.index("precise")
