"""Trains the `wurae` article model, after the link graph that it needs."""

import random
from contextlib import closing
from typing import NamedTuple

import torch
from torch import Tensor

from paraphrase.features.articles.links import LINKS_GRAPH, link_articles
from paraphrase.graders.paper_articles import PAPER_GRAPH, paper_feeds, sentence_vectors
from paraphrase.inference.batching import pad
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.runtime import Feeds
from paraphrase_training.articles import links
from paraphrase_training.articles.examples import ArticlePair, Split, thinned
from paraphrase_training.articles.reading import pairs_of, read_pairs
from paraphrase_training.exporting import to_onnx
from paraphrase_training.fitting import fit, shuffled_batches, to_tensors
from paraphrase_training.grading import allowed_grades, grade_loss
from paraphrase_training.networks.classifier import ClassifierShape, PairClassifier
from paraphrase_training.run import Run

_FREE_AXES = {"units_a": 2, "units_b": 2, "cues_a": 2, "cues_b": 2, "cells": 4}


class Example(NamedTuple):
    pair: ArticlePair
    feeds: Feeds


def train(run: Run) -> None:
    links.train(run)
    training, validation = (examples_of(run, training_pairs(run, split)) for split in ("train", "validation"))
    network = fit_paper(run, run.recipe.articles.shape, training, validation or training)
    example = pad([training[0].feeds, training[-1].feeds])
    run.add_to_bundle({f"{PAPER_GRAPH}.onnx": to_onnx(network, example, _FREE_AXES, ["grades"])})


def training_pairs(run: Run, split: Split) -> list[ArticlePair]:
    return thinned(pairs_of(run, split), run.recipe.articles.paper_shares)


def examples_of(run: Run, pairs: list[ArticlePair]) -> list[Example]:
    models, examples = run.models(), []
    with closing(run.cache()) as cache:
        for read in read_pairs(models, pairs, "sentence vectors"):
            encodings = Encodings(models, cache, read.a.sentences + read.b.sentences, ["phrases"])
            vectors = sentence_vectors(encodings, read.a), sentence_vectors(encodings, read.b)
            examples.append(Example(read.pair, paper_feeds(link_articles(models, read.a, read.b), *vectors)))
    return examples


def paper_network(shape: ClassifierShape, example: Feeds) -> PairClassifier:
    return PairClassifier(
        shape.model_copy(update={"phrase_similarity": False}),
        unit_width=example["units_a"].shape[1],
        n_features=len(example["features"]),
        n_unit_cues=example["cues_a"].shape[1],
        n_cell_cues=len(example["cells"]),
    )


def fit_paper(
    run: Run, shape: ClassifierShape, training: list[Example], validation: list[Example]
) -> PairClassifier:
    """Serving always puts the shorter article first, so no pair needs to be swapped."""
    recipe = run.recipe.articles
    torch.manual_seed(run.recipe.seed)
    network = paper_network(shape, training[0].feeds)
    allowed, held_allowed = (
        allowed_grades([each.pair.label for each in part]) for part in (training, validation)
    )

    def loss(rows: list[int]) -> Tensor:
        logits = network.logits(**to_tensors([training[row].feeds for row in rows]))
        return grade_loss(logits, allowed[rows]).mean()

    inputs = run.models().bundle.fingerprint("wurae.onnx", "parser.onnx", f"{LINKS_GRAPH}.onnx")
    settings = recipe.pair_settings(), len(training), shape, recipe.schedule
    fit(
        network,
        batches=lambda rng: _batches(training, recipe.schedule.batch_size, rng),
        loss=loss,
        validate=lambda: grade_loss(logits_of(network, validation), held_allowed).mean().item(),
        schedule=recipe.schedule,
        checkpoint=run.scratch("articles/paper", inputs, *settings),
        seed=run.recipe.seed,
    )
    network.calibration.fit(logits_of(network, validation), held_allowed)
    return network


@torch.no_grad()
def logits_of(network: PairClassifier, examples: list[Example]) -> Tensor:
    logits = torch.zeros(len(examples), 2)
    for rows in _batches(examples, 64, random.Random(0)):
        logits[rows] = network.logits(**to_tensors([examples[row].feeds for row in rows])).cpu()
    return logits


def _batches(examples: list[Example], size: int, rng: random.Random) -> list[list[int]]:
    return shuffled_batches([each.feeds["cells"].size for each in examples], size, rng)
