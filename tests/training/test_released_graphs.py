"""The released bundle loads back into torch, and torch agrees with ONNX Runtime at many lengths."""

import random
from contextlib import closing

import numpy as np
import onnx
import pytest
import torch

from paraphrase.crowding import crowded
from paraphrase.inference.batching import pad
from paraphrase.inference.builtin_parser import parser_inputs
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.context_encoder import ContextEncoder, encoder_inputs
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.inference.tree_encoder import Forest
from paraphrase.syntax.tree import Tree
from paraphrase.text.reading import read_sentence
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.encoder_graphs import WEIGHT_LIMIT, load_encoder
from paraphrase_training.examples import make_examples
from paraphrase_training.networks.layers import unit
from paraphrase_training.restoring import load_networks
from paraphrase_training.steps.hybrid import with_wurae_grades

WORDS = ["the", "river", "did", "not", "flood", "12", "old", "towns", "near", "Riga", "after", "rain"]
LENGTHS = [(1, 1), (1, 9), (2, 3), (14, 16), (18, 5), (40, 170)]


@pytest.fixture(scope="module")
def models():
    return Models(Bundle(), Runtime())


@pytest.fixture(scope="module")
def networks(models):
    return load_networks(models.bundle)


@pytest.fixture(scope="module")
def examples(models):
    pairs = [Pair(text(a, 1), text(b, 2), "non", "test") for a, b in LENGTHS]
    made = with_wurae_grades(models, make_examples(models, None, pairs, phrases=True, states=True))
    assert len(made) == len(LENGTHS)
    return made


def text(length, seed=0):
    return " ".join(random.Random(seed).choices(WORDS, k=length))


@torch.no_grad()
def in_torch(network, feeds):
    result = network(**{name: torch.tensor(array) for name, array in feeds.items()})
    return (result[0] if isinstance(result, tuple) else result).numpy()


@pytest.mark.parametrize(("graph", "name"), [("sentence", "classifier"), ("sentence_hybrid", "hybrid")])
def test_classifiers_agree_alone_and_padded(models, networks, examples, graph, name):
    alone = np.concatenate([models.graph(graph).run(pad([each.inputs]))[0] for each in examples])
    padded = pad([each.inputs for each in examples])
    np.testing.assert_allclose(models.graph(graph).run(padded)[0], alone, atol=2e-5)
    np.testing.assert_allclose(in_torch(getattr(networks, name), padded), alone, atol=2e-5)


def test_the_alignment_head_is_the_same_both_ways_round(networks, examples):
    head, example = networks.hybrid.heads[0], examples[4]
    np.testing.assert_allclose(
        in_torch(head, pad([example.swapped()])), in_torch(head, pad([example.inputs])), atol=1e-4
    )


def test_the_parser_agrees_alone_and_padded(models, networks):
    lengths = [1, 2, 7, 120]
    inputs = [parser_inputs(read_sentence(text(n)).sentence, models.word_vectors) for n in lengths]
    padded = in_torch(networks.parser, pad(inputs))
    for scores, example, n in zip(padded, inputs, lengths, strict=True):
        alone = models.graph("parser").run(pad([example]))[0][0]
        np.testing.assert_allclose(scores[: n + 1, : n + 1], alone, atol=2e-3)


@pytest.mark.parametrize("lengths", [[2], [3, 1, 9], [200]])
def test_wurae_agrees_at_any_depth(models, networks, lengths):
    forest = Forest.of([Tree.right_branching(n) for n in lengths])
    words = models.word_vectors.embed(read_sentence(text(sum(lengths))).sentence)
    feeds = {"words": words, "children": forest.children, "level_ends": forest.level_ends}
    np.testing.assert_allclose(
        models.graph("wurae").run(feeds)[0], in_torch(networks.wurae, feeds), atol=1e-4
    )


def test_the_encoder_agrees_in_float_and_nearly_in_8_bits(models):
    network = load_encoder(models.bundle.folder)
    sentences = [read_sentence(text(n)).sentence for n in (1, 6, 30, 150)]
    batch = pad([encoder_inputs(each, models.tokenizer) for each in sentences])
    with torch.no_grad():
        expected = unit(network.embed(torch.tensor(batch["ids"]), torch.tensor(batch["mask"]).bool())).numpy()
    words, pooled = models.graph("encoder_float").run(batch)
    np.testing.assert_allclose(pooled, expected, atol=1e-4)
    for row, small in enumerate(models.context_encoder.encode(sentences)):
        assert small.embedding @ expected[row] > 0.995
        cosines = (
            unit(torch.tensor(small.words).float()) * unit(torch.tensor(words[row, : len(small.words)]))
        ).sum(-1)
        assert cosines.min() > 0.99


def test_sentences_that_share_a_pass_get_exactly_the_states_that_they_get_alone(models):
    texts = [
        f"The {who} paid the {what} late." for who in ("man", "firm") for what in ("bill", "tax", "rent")
    ]
    sentences = [read_sentence(each).sentence for each in [*texts, "Yes.", text(30)]]
    sentences += [read_sentence(text(n)).sentence for n in range(1, 30, 3)]
    for sentence, shared in zip(sentences, models.context_encoder.encode(sentences), strict=True):
        (alone,) = models.context_encoder.encode([sentence])
        np.testing.assert_array_equal(shared.words, alone.words)
        np.testing.assert_array_equal(shared.pooled, alone.pooled)


@pytest.mark.parametrize(("is_crowded", "passes"), [(False, 2), (True, 1)])
def test_a_pair_takes_two_threads_unless_other_work_has_the_cores(models, monkeypatch, is_crowded, passes):
    sentences = [read_sentence(text(n)).sentence for n in (9, 4)]
    expected = models.context_encoder.encode(sentences)
    graph, runs = models.graph("encoder_int8"), []
    run = graph.run
    monkeypatch.setattr(graph, "run", lambda feeds: runs.append(feeds) or run(feeds))
    with closing(ContextEncoder(graph, models.runtime, models.tokenizer, 2)) as encoder, crowded(is_crowded):
        found = encoder.encode(sentences)
    assert len(runs) == passes
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_array_equal(one.words, other.words)


def test_8_bit_weights_cannot_overflow_without_vnni(models):
    graph = onnx.load(models.bundle.path("encoder_int8.onnx")).graph
    used = {node.input[1] for node in graph.node if node.op_type == "MatMulIntegerToFloat"}
    largest = [
        np.abs(onnx.numpy_helper.to_array(each).astype(int)).max()
        for each in graph.initializer
        if each.name in used
    ]
    assert len(largest) == 48
    assert max(largest) <= WEIGHT_LIMIT
    assert 2 * 255 * max(largest) < 2**15
