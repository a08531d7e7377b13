"""A bundle's sentence networks back in torch, to train on from."""

from dataclasses import dataclass

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase_training.exporting import load_weights
from paraphrase_training.networks.alignment import Hybrid
from paraphrase_training.networks.classifier import PairClassifier
from paraphrase_training.networks.parser import GapScorer
from paraphrase_training.networks.wurae import Wurae
from paraphrase_training.recipe import Recipe
from paraphrase_training.steps.classifier import sentence_classifier


@dataclass(frozen=True)
class Networks:
    recipe: Recipe
    parser: GapScorer
    wurae: Wurae
    classifier: PairClassifier
    hybrid: Hybrid | None


def load_networks(bundle: Bundle) -> Networks:
    """The frozen encoder comes back through `encoder_graphs.load_encoder`."""
    recipe = Recipe.model_validate(bundle.manifest.recipe)
    width = Models(bundle, Runtime()).word_vectors.width
    hybrid = None
    if recipe.hybrid and "hybrid" in bundle.manifest.models:
        hybrid = Hybrid(recipe.hybrid.shape, len(recipe.hybrid.encoder.layers), recipe.hybrid.encoder.width)
        load_weights(hybrid, bundle.path("sentence_hybrid.onnx"))
    parser = GapScorer(recipe.parser.shape, width)
    load_weights(parser, bundle.path("parser.onnx"))
    wurae = Wurae(width)
    load_weights(wurae, bundle.path("wurae.onnx"))
    classifier = sentence_classifier(recipe.classifier.shape, width)
    load_weights(classifier, bundle.path("sentence.onnx"))
    return Networks(recipe, parser, wurae, classifier, hybrid)
