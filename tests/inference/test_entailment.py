"""The entailment graphs and their weights, against DeBERTa written out plainly."""

import math
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import erf, log_softmax, softmax
from sentencepiece import SentencePieceProcessor

from paraphrase import cancelling
from paraphrase.cache import MemoryCache
from paraphrase.downloads import deep
from paraphrase.downloads.deberta import INTEGER_FILE
from paraphrase.errors import SetupError
from paraphrase.inference import entailment
from paraphrase.inference.entailment import Entailer
from paraphrase.inference.runtime import Graph, Runtime
from paraphrase_training.entailment_graphs import MDEBERTA, write_graphs
from support.tiny_deep import SHAPE, install_deep, makers_weights

PAIRS = [
    ("Hi", "Hello"),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("这家公司 🙂", "A firm"),
    ("After a week of heavy rain the river rose above its banks and flooded the town.", "It flooded."),
]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return deep.DOWNLOAD.find(install_deep(tmp_path_factory.mktemp("deep")))


def bucket(distance):
    near = SHAPE.n_buckets // 2
    if abs(distance) > near:
        far = math.log(abs(distance) / near) / math.log((SHAPE.max_pieces - 1) / near)
        distance = math.copysign(near + math.ceil(far * (near - 1)), distance)
    return int(np.clip(distance + SHAPE.n_buckets, 0, 2 * SHAPE.n_buckets - 1))


def reference(ids):
    """He et al. (2021), equation 4, with keys and queries shared between content and distance."""
    weights = {name: each.astype(float) for name, each in makers_weights().items()}

    def linear(states, name):
        return states @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(states, name):
        level = (states - states.mean(1, keepdims=True)) / states.std(1, keepdims=True)
        return level * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def gelu(states):
        return states * (1 + erf(states / math.sqrt(2))) / 2

    def heads(states, name):
        return linear(states, name).reshape(len(states), SHAPE.n_heads, -1)

    states = norm(weights["deberta.embeddings.word_embeddings.weight"][ids], "deberta.embeddings")
    distances = norm(weights["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")
    apart = np.array([[bucket(i - j) for j in range(len(ids))] for i in range(len(ids))])
    for layer in (f"deberta.encoder.layer.{index}" for index in range(SHAPE.n_layers)):
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (heads(states, name) for name in names)
        scores = np.einsum("ihd,jhd->hij", query, key)
        scores += np.einsum("ihd,ijhd->hij", query, heads(distances, names[1])[apart])
        scores += np.einsum("jhd,ijhd->hij", key, heads(distances, names[0])[apart])
        attention = softmax(scores / math.sqrt(3 * query.shape[2]), axis=2)
        attended = np.einsum("hij,jhd->ihd", attention, value).reshape(states.shape)
        states = norm(
            states + linear(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output"
        )
        inner = gelu(linear(states, f"{layer}.intermediate.dense"))
        states = norm(states + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return log_softmax(linear(gelu(linear(states[0], "pooler.dense")), "classifier"))


@pytest.mark.parametrize(("batched", "tolerance"), [(True, 0.05), (False, 0.25)])
def test_both_graphs_compute_deberta(installed, batched, tolerance):
    encode = SentencePieceProcessor(str(installed.path(deep.PIECES_FILE))).encode
    expected = np.array(
        [[reference([1, *encode(a), 2, *encode(b), 2]) for a, b in (pair, pair[::-1])] for pair in PAIRS]
    )
    assert np.ptp(expected, axis=0).max() > 4 * tolerance, "outputs that are all alike would hide a fault"
    found = Entailer(installed, Runtime(batched=batched), 2).both_ways(PAIRS, None)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("batched", [True, False])
def test_no_answer_depends_on_its_batch(installed, batched):
    together, alone = (Entailer(installed, Runtime(batched=batched), threads) for threads in (2, 1))
    singly = np.concatenate([alone.both_ways([pair], None) for pair in PAIRS])
    np.testing.assert_allclose(together.both_ways(PAIRS, None), singly, rtol=0, atol=1e-4)


def test_a_shared_cache_spares_loading_but_keeps_the_two_graphs_apart(installed, monkeypatch):
    cache = MemoryCache(2**20)
    first = Entailer(installed, Runtime(), 1).both_ways(PAIRS, cache)
    assert not np.array_equal(Entailer(installed, Runtime(batched=True), 1).both_ways(PAIRS, cache), first)
    monkeypatch.setattr(entailment, "Graph", None)
    np.testing.assert_array_equal(Entailer(installed, Runtime(), 1).both_ways(PAIRS, cache), first)


def test_it_loads_when_first_asked_and_once(installed, monkeypatch):
    loads = []
    monkeypatch.setattr(entailment, "Graph", lambda *given: loads.append(given) or Graph(*given))
    entailer = Entailer(installed, Runtime(), 1)
    assert loads == []
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda pair: entailer.both_ways([pair], None), PAIRS))
    assert len(loads) == 1


def test_abandoned_work_stops(installed):
    answers = []
    with cancelling.until(lambda: True):
        answers.append(Entailer(installed, Runtime(), 1).both_ways(PAIRS, None))
    assert answers == []


def test_altered_weights_are_named(installed, tmp_path):
    weights = shutil.copytree(installed.folder, tmp_path / "deep") / INTEGER_FILE
    weights.write_bytes(weights.read_bytes()[::-1])
    with pytest.raises(SetupError, match=rf"{INTEGER_FILE} does not match.*paraphrase download deep"):
        Entailer(deep.DOWNLOAD.find(tmp_path), Runtime(), 1).both_ways(PAIRS, None)


def test_the_shipped_graphs_are_those_that_the_builder_writes(tmp_path):
    write_graphs(MDEBERTA, tmp_path)
    for name in (deep.INTEGER_GRAPH, deep.FLOAT_GRAPH):
        assert (tmp_path / name).read_bytes() == (deep.GRAPHS / name).read_bytes()
