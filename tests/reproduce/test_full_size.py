"""The full-size recipe for a few steps: 300 dimensions, a word2vec file and Stanza's trees."""

import random

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

from paraphrase import Detector
from paraphrase.syntax.tree import Tree
from paraphrase_training.recipe import Recipe, load_recipe
from paraphrase_training.reproduce.wurae.corpus import msrpc
from paraphrase_training.run import Run
from paraphrase_training.steps import classifier, vectors, wurae
from support.tiny_corpora import write_rows

pytest.importorskip("stanza", reason="the stanza extra is not installed")

from support import tiny_stanza


def write_corpora(data):
    rng = random.Random(0)

    def sentence():
        tags = "DT", "JJ", "NN", "VBD", "DT", "JJ", "NN"
        return " ".join(rng.choice(tiny_stanza.WORDS[tag]) for tag in tags).capitalize() + "."

    for corpus in load_recipe("paper").news:
        write_rows(data / corpus / "all.jsonl.gz", [{"text": sentence()} for _ in range(6)])
    for split, count in (("train", 12), ("test", 2)):
        pairs = [{"text_a": sentence(), "text_b": sentence(), "label": row % 2} for row in range(count)]
        write_rows(data / f"en/mrpc/{split}.jsonl.gz", pairs)


def write_word2vec(path):
    words = [word for words in tiny_stanza.WORDS.values() for word in words]
    saved = KeyedVectors(300)
    saved.add_vectors(words, np.random.default_rng(0).normal(size=(len(words), 300)))
    saved.save_word2vec_format(str(path), binary=True)


def test_the_full_size_recipe_trains_for_a_few_steps_and_serves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "stanza"))
    (tmp_path / "trained").mkdir()
    tiny_stanza.train(tmp_path / "trained")
    tiny_stanza.install(tmp_path / "trained", tmp_path / "stanza", ["en"])
    write_corpora(tmp_path / "data")
    fields = load_recipe("paper").model_dump()
    write_word2vec(fields["vectors"]["file"])
    fields["validation_share"] = 0.4
    fields["wurae"]["schedule"]["epochs"] = fields["classifier"]["schedule"]["epochs"] = 1
    # Every layer keeps its size but the first dense one, whose checkpoint alone would take a gigabyte.
    fields["classifier"]["shape"]["hidden_widths"] = 8, 256, 32
    run = Run(Recipe.model_validate(fields), tmp_path / "data", tmp_path / "work")

    for step in (vectors, wurae, classifier):
        step.train(run)

    autoencoder, network = (
        torch.load(next(run.work.glob(f"{name}-*.pt")), mmap=True) for name in ("wurae", "classifier")
    )
    assert autoencoder["best"]["encoder_weight"].shape == (600, 300)
    assert autoencoder["optimiser"]["state"][0]["n_iter"] > 1
    assert network["best"]["context.third.weight_hh_l0"].shape == (4 * 1024, 1024)
    assert all(each["acc_delta"].any() for each in network["optimiser"]["state"].values())
    # The toy grammar's subject is the first three words.
    tree = msrpc(run, run.models()).trees[0]
    assert (0, 3) in tree.spans()
    assert tree != Tree.right_branching(tree.n_words)
    with Detector(models=run.bundle_folder, parser="stanza", device="cpu") as detector:
        assert 0 < detector.compare("The dog saw a cat.", "A fox found the bird.").probability < 1


def test_the_full_size_classifier_is_as_large_as_the_authors():
    with torch.device("meta"):
        network = classifier.sentence_classifier(load_recipe("paper").classifier.shape, 300)
    assert sum(weight.numel() for weight in network.parameters()) == pytest.approx(94_869_121, rel=0.1)
