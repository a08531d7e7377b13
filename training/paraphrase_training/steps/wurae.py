"""WURAE, unsupervised, on the news corpora."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from paraphrase.inference.models import Models
from paraphrase.inference.tree_encoder import Forest
from paraphrase.inference.word_vectors import TABLE_FILE, WordVectors
from paraphrase.syntax.tree import Tree
from paraphrase.text.sentence import Sentence
from paraphrase_training.exporting import to_onnx
from paraphrase_training.fitting import DEVICE, fit, shuffled_batches
from paraphrase_training.networks.wurae import Wurae
from paraphrase_training.recipe import WuraeRecipe
from paraphrase_training.run import Run
from paraphrase_training.sentences import news_texts, read_all

_VALIDATION_SHARE = 0.02
_PARSED_AT_ONCE = 256


def train(run: Run) -> None:
    recipe = run.recipe.wurae
    models = run.models()
    sentences = read_all(news_texts(run)[: recipe.sentences], "reading")
    sentences = [each for each in sentences if 2 <= len(each.words) <= recipe.max_words]
    trees = parse_all(models, sentences)
    origin = models.parser_name, models.bundle.fingerprint(TABLE_FILE, "parser.onnx")
    network = fit_wurae(
        [[word.key for word in sentence.words] for sentence in sentences],
        trees,
        models.word_vectors,
        recipe=recipe,
        checkpoint=run.scratch("wurae", recipe, run.recipe.news, *origin),
        seed=run.recipe.seed,
    )
    leaves = np.concatenate([models.word_vectors.embed(sentence) for sentence in sentences[-2:]])
    example = forest_inputs(Forest.of(trees[-2:]), leaves)
    run.add_to_bundle({"wurae.onnx": to_onnx(network, example, {}, ["phrases"])})


def fit_wurae(
    sentences: Sequence[Sequence[str]],
    trees: Sequence[Tree],
    word_vectors: WordVectors,
    *,
    recipe: WuraeRecipe,
    checkpoint: Path,
    seed: int,
) -> Wurae:
    """A sentence is its words' keys. The last few are held out to choose the epoch."""
    counts = Counter(key for sentence in sentences for key in sentence)
    rows = {key: row for row, key in enumerate(counts)}
    table = np.array([word_vectors.vector(key) for key in counts])
    weights = np.array([1 / count if recipe.weighted else 1 for count in counts.values()], np.float32)
    words = [np.array([rows[key] for key in sentence]) for sentence in sentences]
    n_training = len(trees) - max(2, round(len(trees) * _VALIDATION_SHARE))
    torch.manual_seed(seed)
    network = Wurae(word_vectors.width)

    def loss(indexes: Sequence[int]) -> Tensor:
        leaves = np.concatenate([words[index] for index in indexes])
        arrays = forest_inputs(Forest.of([trees[index] for index in indexes]), table[leaves])
        arrays["weights"] = weights[leaves]
        return network.unfolding_error(
            **{name: torch.tensor(each, device=DEVICE) for name, each in arrays.items()}
        )

    # Batches of like length would give L-BFGS a different problem at each step.
    fit(
        network,
        batches=lambda rng: shuffled_batches([0] * n_training, recipe.schedule.batch_size, rng),
        loss=loss,
        validate=lambda: loss(range(n_training, len(trees))).item(),
        schedule=recipe.schedule,
        checkpoint=checkpoint,
        seed=seed,
    )
    return network


def forest_inputs(forest: Forest, leaves: np.ndarray) -> dict[str, np.ndarray]:
    return {"words": leaves, "children": forest.children, "level_ends": forest.level_ends}


def parse_all(models: Models, sentences: Sequence[Sentence]) -> list[Tree]:
    starts = tqdm(range(0, len(sentences), _PARSED_AT_ONCE), "parsing", leave=False, mininterval=2)
    return [
        tree for start in starts for tree in models.parser.parse(sentences[start : start + _PARSED_AT_ONCE])
    ]
