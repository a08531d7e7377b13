"""Trains the graph that says which sentences of two articles match. Both models use it."""

import numpy as np

from paraphrase.features.articles.candidates import find_candidates
from paraphrase.features.articles.link_features import link_features
from paraphrase.features.articles.links import LINKS_GRAPH
from paraphrase.inference.models import Models
from paraphrase_training.articles.examples import Split, thinned
from paraphrase_training.articles.feature_network import Examples, add_graph, fit_features
from paraphrase_training.articles.reading import pairs_of, read_pairs
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.run import Run


def train(run: Run) -> None:
    models = run.models()
    examples = [_examples(run, models, split) for split in ("train", "validation")]
    if examples[0] is None:
        raise CorpusError(
            "No article pair has known links: give the recipe's `articles` news and edited_pairs."
        )
    validation = examples[1] or examples[0]
    network = fit_features(run, "links", examples[0], validation, run.recipe.articles.link_schedule)
    add_graph(run, LINKS_GRAPH, network)


def _examples(run: Run, models: Models, split: Split) -> Examples | None:
    shares = run.recipe.articles.link_shares
    pairs = [pair for pair in thinned(pairs_of(run, split), shares) if pair.links is not None]
    features, labels = [], []
    for read in read_pairs(models, pairs, f"links, {split}"):
        found = find_candidates(read.a, read.b)
        known = read.link_labels(found)
        features.append(link_features(read.a, read.b, found)[known >= 0])
        labels.append(known[known >= 0])
    return Examples(np.concatenate(features), np.concatenate(labels)) if features else None
