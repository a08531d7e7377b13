"""Phrase vectors made in each of the ways that are compared, and frozen for the classifiers."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from paraphrase.inference.tree_encoder import Forest
from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.syntax.tree import Tree
from paraphrase_training.fitting import DEVICE
from paraphrase_training.networks.wurae import Wurae
from paraphrase_training.reproduce.wurae.corpus import Corpus
from paraphrase_training.run import Run
from paraphrase_training.steps.wurae import fit_wurae, forest_inputs

_TREES_AT_ONCE = 64


class Composition(NamedTuple):
    """How words become phrases."""

    method: Literal["wurae", "urae", "average"] = "wurae"
    trees: Literal["parsed", "right-branching"] = "parsed"


class Encoded(NamedTuple):
    words: np.ndarray
    phrases: np.ndarray  # the sentence's own vector last; a sentence of one word stands as its own phrase


def encode(
    run: Run, corpus: Corpus, vectors: WordVectors, composition: Composition, indexes: Sequence[int]
) -> Iterator[Encoded]:
    """Trains the autoencoder, or takes it from its checkpoint, and encodes the sentences at `indexes`."""
    trees = corpus.trees
    if composition.trees == "right-branching":
        trees = [Tree.right_branching(tree.n_words) for tree in trees]
    network = None
    if composition.method != "average":
        recipe = run.recipe.wurae.model_copy(update={"weighted": composition.method == "wurae"})
        network = fit_wurae(
            [corpus.words[index] for index in corpus.unlabelled],
            [trees[index] for index in corpus.unlabelled],
            vectors,
            recipe=recipe,
            checkpoint=run.scratch("-".join(composition), corpus.name, recipe),
            seed=run.recipe.seed,
        )
    for first in tqdm(range(0, len(indexes), _TREES_AT_ONCE), "phrases", leave=False, mininterval=2):
        chosen = indexes[first : first + _TREES_AT_ONCE]
        words = [np.array([vectors.vector(key) for key in corpus.words[index]]) for index in chosen]
        forest = [trees[index] for index in chosen]
        phrases = _composed(network, forest, words) if network else map(averaged, forest, words)
        for own_words, own_phrases in zip(words, phrases, strict=True):
            yield Encoded(own_words, own_phrases if len(own_phrases) else own_words)


def averaged(tree: Tree, words: np.ndarray) -> np.ndarray:
    """Each phrase as the mean of its words, at unit length."""
    starts, ends = np.array(tree.spans())[tree.n_words :].T
    sums = np.cumsum(np.vstack([np.zeros_like(words[0]), words]), axis=0)
    return unit(sums[ends] - sums[starts])


@torch.no_grad()
def _composed(network: Wurae, trees: Sequence[Tree], words: Sequence[np.ndarray]) -> list[np.ndarray]:
    forest = Forest.of(trees)
    inputs = forest_inputs(forest, np.concatenate(words))
    phrases = network(**{name: torch.tensor(each, device=DEVICE) for name, each in inputs.items()})
    return np.split(phrases.cpu().numpy()[forest.rows], np.cumsum([len(tree.merges) for tree in trees])[:-1])
