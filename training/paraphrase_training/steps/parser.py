"""The built-in parser."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from paraphrase.inference.batching import by_token_budget, pad
from paraphrase.inference.builtin_parser import decode, parser_inputs
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.inference.word_vectors import TABLE_FILE
from paraphrase.syntax.tree import Tree
from paraphrase_training.corpora.gold_trees import GoldTree, bracket_f1, read_gold_trees
from paraphrase_training.exporting import to_onnx
from paraphrase_training.fitting import DEVICE, fit, shuffled_batches, to_tensors
from paraphrase_training.networks.parser import GapScorer
from paraphrase_training.run import Run

_MAX_WORDS = 70
# English has far more trees than the others; this many of each language make an epoch.
_TREES_PER_LANGUAGE = 9000


def train(run: Run) -> None:
    recipe = run.recipe.parser
    models = Models(Bundle(run.bundle_folder), Runtime())
    vectors = models.word_vectors
    gold = [each for each in read_gold_trees(run.data, recipe.train) if each.tree.n_words <= _MAX_WORDS]
    held_out = read_gold_trees(run.data, recipe.validation)
    examples = [parser_inputs(each.sentence, vectors) for each in gold]
    splits = [_splits(each.tree) for each in gold]
    torch.manual_seed(run.recipe.seed)
    network = GapScorer(recipe.shape, vectors.width)

    def batches(rng: random.Random) -> list[list[int]]:
        chosen = _balanced(gold, rng)
        lengths = [gold[index].tree.n_words for index in chosen]
        return [
            [chosen[i] for i in each] for each in shuffled_batches(lengths, recipe.schedule.batch_size, rng)
        ]

    def loss(indexes: list[int]) -> Tensor:
        scores = network(**to_tensors([examples[index] for index in indexes]))
        rows = np.repeat(np.arange(len(indexes)), [len(splits[index]) for index in indexes])
        start, middle, end = torch.tensor(
            np.concatenate([splits[index] for index in indexes]), device=DEVICE
        ).T
        gaps = torch.arange(scores.size(2), device=DEVICE)
        is_outside = (gaps <= start[:, None]) | (gaps >= end[:, None])
        return functional.cross_entropy(
            (scores[rows, start] + scores[rows, end]).masked_fill(is_outside, -1e4), middle
        )

    def validate() -> float:
        expected, found = [], []
        for indexes in by_token_budget([each.tree.n_words for each in held_out]):
            trees = [held_out[index] for index in indexes]
            scores = (
                network(**to_tensors([parser_inputs(each.sentence, vectors) for each in trees])).cpu().numpy()
            )
            expected += [each.tree for each in trees]
            found += [decode(rows, each.tree.n_words) for rows, each in zip(scores, trees, strict=True)]
        return 100 - bracket_f1(expected, found)

    checkpoint = run.scratch("parser", recipe, models.bundle.fingerprint(TABLE_FILE))
    fit(
        network,
        batches=batches,
        loss=loss,
        validate=validate,
        schedule=recipe.schedule,
        checkpoint=checkpoint,
        seed=run.recipe.seed,
    )
    graph = to_onnx(network, pad(examples[:2]), {"vectors": 2, "spellings": 2}, ["scores"])
    run.add_to_bundle({"parser.onnx": graph})


def _splits(tree: Tree) -> np.ndarray:
    """[phrases, 3]: where each phrase starts, splits and ends."""
    spans = tree.spans()
    return np.array([(spans[left][0], *spans[right]) for left, right in tree.merges])


def _balanced(gold: Sequence[GoldTree], rng: random.Random) -> list[int]:
    """A sample of a large language's trees, and a small one's twice."""
    chosen = []
    for language in sorted({each.sentence.language for each in gold}):
        indexes = 2 * [index for index, each in enumerate(gold) if each.sentence.language == language]
        chosen += rng.sample(indexes, min(len(indexes), _TREES_PER_LANGUAGE))
    return chosen
