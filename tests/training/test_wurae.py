import random

import numpy as np
import pytest
import torch

from paraphrase.inference.tree_encoder import Forest
from paraphrase.syntax.tree import Tree
from paraphrase_training.networks.layers import unit
from paraphrase_training.networks.wurae import Wurae

WIDTH = 6


def plain_recursion(network, trees, words, weights):
    """The paper's formulas, one node at a time."""
    error = total = 0
    first = 0
    for tree in trees:
        n = tree.n_words
        nodes = list(words[first : first + n])
        for left, right in tree.merges:
            joined = torch.cat([nodes[left], nodes[right]])
            nodes.append(unit(torch.tanh(joined @ network.encoder_weight + network.encoder_bias)))
        pending = list(enumerate(nodes))[n:]
        while pending:
            node, vector = pending.pop()
            if node < n:
                error = error + weights[first + node] * (vector - nodes[node]).square().sum()
                total += weights[first + node]
            else:
                children = unit(torch.tanh(network.decoder(vector)).reshape(2, WIDTH))
                pending += zip(tree.merges[node - n], children, strict=True)
        first += n
    return error / total


def test_unfolding_by_levels_gives_the_loss_and_gradients_of_plain_recursion():
    torch.manual_seed(0)
    rng = random.Random(0)
    trees = [Tree.from_splits(n, lambda start, end: rng.randrange(start + 1, end)) for n in (7, 2, 1, 12)]
    words, weights = unit(torch.randn(22, WIDTH)), 1 / torch.randint(1, 50, (22,))
    network, forest = Wurae(WIDTH), Forest.of(trees)
    batched = network.unfolding_error(
        words, torch.tensor(forest.children), torch.tensor(forest.level_ends), weights
    )
    expected = plain_recursion(network, trees, words, weights)
    assert batched.item() == pytest.approx(expected.item(), rel=1e-5)
    gradients = (torch.autograd.grad(each, list(network.parameters())) for each in (batched, expected))
    for found, wanted in zip(*gradients, strict=True):
        np.testing.assert_allclose(found, wanted, atol=1e-5)
