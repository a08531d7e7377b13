"""WURAE, unsupervised, on the news corpora."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from paraphrase.inference.models import Models
from paraphrase.inference.tree_encoder import Forest
from paraphrase.inference.word_vectors import TABLE_FILE
from paraphrase.syntax.tree import Tree
from paraphrase.text.sentence import Sentence
from paraphrase_training.exporting import to_onnx
from paraphrase_training.fitting import DEVICE, fit, shuffled_batches
from paraphrase_training.networks.wurae import Wurae
from paraphrase_training.run import Run
from paraphrase_training.sentences import news_texts, read_all

_VALIDATION_SHARE = 0.02
_PARSED_AT_ONCE = 256


def train(run: Run) -> None:
    recipe = run.recipe.wurae
    models = run.models()
    sentences = read_all(news_texts(run)[: recipe.sentences], "reading")
    sentences = [each for each in sentences if 2 <= len(each.words) <= recipe.max_words]
    counts = Counter(word.key for sentence in sentences for word in sentence.words)
    rows = {key: row for row, key in enumerate(counts)}
    table = np.array([models.word_vectors.vector(key) for key in counts])
    weights = np.array([1 / count if recipe.weighted else 1 for count in counts.values()], np.float32)
    words = [np.array([rows[word.key] for word in sentence.words]) for sentence in sentences]
    trees = _parse(models, sentences)
    n_training = len(trees) - max(2, round(len(trees) * _VALIDATION_SHARE))
    held_out = range(n_training, len(trees))
    torch.manual_seed(run.recipe.seed)
    network = Wurae(models.word_vectors.width)

    def inputs(indexes: Sequence[int]) -> tuple[dict[str, np.ndarray], np.ndarray]:
        forest = Forest.of([trees[index] for index in indexes])
        leaves = np.concatenate([words[index] for index in indexes])
        return {"words": table[leaves], "children": forest.children, "level_ends": forest.level_ends}, leaves

    def loss(indexes: Sequence[int]) -> Tensor:
        arrays, leaves = inputs(indexes)
        arrays["weights"] = weights[leaves]
        return network.unfolding_error(
            **{name: torch.tensor(each, device=DEVICE) for name, each in arrays.items()}
        )

    # Batches of like length would give L-BFGS a different problem at each step.
    fit(
        network,
        batches=lambda rng: shuffled_batches([0] * n_training, recipe.schedule.batch_size, rng),
        loss=loss,
        validate=lambda: loss(held_out).item(),
        schedule=recipe.schedule,
        checkpoint=run.scratch(
            "wurae",
            recipe,
            run.recipe.news,
            models.parser_name,
            models.bundle.fingerprint(TABLE_FILE, "parser.onnx"),
        ),
        seed=run.recipe.seed,
    )
    run.add_to_bundle({"wurae.onnx": to_onnx(network, inputs(held_out[:2])[0], {}, ["phrases"])})


def _parse(models: Models, sentences: Sequence[Sentence]) -> list[Tree]:
    starts = tqdm(range(0, len(sentences), _PARSED_AT_ONCE), "parsing", leave=False, mininterval=2)
    return [
        tree for start in starts for tree in models.parser.parse(sentences[start : start + _PARSED_AT_ONCE])
    ]
