import numpy as np
import pytest

from paraphrase import timing
from paraphrase.cache import MemoryCache
from paraphrase.inference.batching import by_token_budget
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.text.reading import read_sentence
from paraphrase_training.evaluation.trees import GivenTrees

UNRELATED = [
    "The senate passed the farm bill on Tuesday after a long debate.",
    "Her new album mixes jazz piano with electronic drums.",
    "Heavy snow closed the mountain road to all traffic.",
    "这家公司发布了一款新的智能手机。",
    "Сборная выиграла финальный матч по пенальти.",
    "Hello",
]
SENTENCES = [read_sentence(text).sentence for text in UNRELATED]


@pytest.fixture(scope="module")
def models():
    return Models(Bundle(), Runtime())


def encode(models, cache):
    with timing.collect() as timings:
        encodings = Encodings(models, cache, SENTENCES, ["phrases", "states"])
        return encodings.phrases(SENTENCES), encodings.states(SENTENCES), timings


def test_cached_entries_equal_fresh_ones_and_need_no_model(models):
    cache = MemoryCache(2**20)
    (phrases, states, _), (cached_phrases, cached_states, timings) = (
        encode(models, cache),
        encode(models, cache),
    )
    assert set(timings.seconds) == {"cache"}
    for fresh, cached in zip(phrases, cached_phrases, strict=True):
        assert fresh.tree == cached.tree
        assert np.array_equal(fresh.phrases, cached.phrases)
    for fresh, cached in zip(states, cached_states, strict=True):
        assert np.array_equal(fresh.words, cached.words)
        assert np.array_equal(fresh.embedding, cached.embedding)


def test_another_parser_or_precision_does_not_read_these_entries(models):
    cache = MemoryCache(2**20)
    encode(models, cache)
    other_parser = Models(models.bundle, Runtime(), GivenTrees("right-branching", {}))
    assert set(encode(other_parser, cache)[2].seconds) == {"cache", "parse", "wurae"}
    assert set(encode(Models(models.bundle, Runtime(batched=True)), cache)[2].seconds) == {"cache", "encoder"}


def test_unrelated_sentences_get_clearly_different_roots(models):
    roots = np.array([each.root for each in Encodings(models, None, [], ()).phrases(SENTENCES)])
    cosines = (roots @ roots.T)[np.triu_indices(len(roots), 1)]
    assert cosines.mean() < 0.4
    assert cosines.max() < 0.7


def test_characters_that_the_vocabulary_lacks_get_vectors_of_their_own(models):
    vector = models.word_vectors.vector
    assert abs(vector("𪚥") @ vector("𠀀")) < 0.4
    assert abs(vector("🪿") @ vector("🫎")) < 0.4


def test_batches_hold_like_lengths_within_the_budget():
    assert list(by_token_budget([50, 3, 200, 4, 48, 5], budget=100)) == [[1, 3, 5], [4, 0], [2]]
