"""The paper's sentence classifier."""

from contextlib import closing

import torch

from paraphrase.features.cues import N_CELL_CUES, N_WORD_CUES
from paraphrase.features.lexical import N_FEATURES, N_PAPER_FEATURES
from paraphrase.inference.batching import pad
from paraphrase_training.examples import Example, make_examples
from paraphrase_training.exporting import to_onnx
from paraphrase_training.mixing import mix_pairs
from paraphrase_training.networks.classifier import ClassifierShape, PairClassifier
from paraphrase_training.pair_training import FREE_AXES, allowed_by, fit_pairs, predict, repeat_weights
from paraphrase_training.run import Run


def train(run: Run) -> None:
    recipe = run.recipe.classifier
    models = run.models()
    pairs = mix_pairs(run, recipe.pairs)
    with closing(run.cache()) as cache:
        training = make_examples(models, cache, pairs.training, phrases=True, states=False)
        validation = make_examples(models, cache, pairs.validation, phrases=True, states=False)
    torch.manual_seed(run.recipe.seed)
    network = sentence_classifier(recipe.shape, models.word_vectors.width)
    fit_pairs(
        network,
        network.logits,
        training,
        validation,
        mix=recipe.pairs,
        schedule=recipe.schedule,
        checkpoint=run.scratch("classifier", recipe, run.recipe.generation, models.phrases_origin),
        seed=run.recipe.seed,
    )
    weights = repeat_weights(validation, recipe.pairs)
    network.calibration.fit(predict(network.logits, validation), allowed_by(validation), weights)
    run.add_to_bundle({"sentence.onnx": export_graph(network, validation)})


def sentence_classifier(shape: ClassifierShape, word_width: int) -> PairClassifier:
    """Without cues it is the paper's own, so it reads only the paper's features too."""
    n_features = N_FEATURES if shape.cues else N_PAPER_FEATURES
    return PairClassifier(shape, word_width, n_features, N_WORD_CUES, N_CELL_CUES)


def export_graph(network: torch.nn.Module, examples: list[Example]) -> bytes:
    return to_onnx(network, pad([each.inputs for each in examples[:2]]), FREE_AXES, ["grades"])
