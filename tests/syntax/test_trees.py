import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.syntax.binarise import from_constituents, from_dependencies
from paraphrase.syntax.tree import Tree
from paraphrase.text.reading import read_sentence


def brackets(tree, words):
    nodes = list(words)
    for left, right in tree.merges:
        nodes.append(f"({nodes[left]} {nodes[right]})")
    return nodes[-1]


def test_constituents_fold_from_the_left_and_lose_unary_chains():
    assert brackets(from_constituents([[[0]], [1, 2, 3], 4]), "abcde") == "((a ((b c) d)) e)"


def test_a_head_takes_its_dependents_outward_right_side_first():
    words = ["the", "old", "cat", "ate", "fish", "today"]
    assert brackets(from_dependencies([2, 2, 3, -1, 3, 3]), words) == "((the (old cat)) ((ate fish) today))"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations(range(9)), st.randoms(use_true_random=False))
def test_crossing_arcs_still_give_a_tree_over_every_word_in_order(order, rng):
    heads = [-1] * 9
    for position, word in enumerate(order[1:], start=1):
        heads[word] = rng.choice([-1, *order[:position]])
    assert "".join(filter(str.isalpha, brackets(from_dependencies(heads), "abcdefghi"))) == "abcdefghi"


def test_one_word_has_no_phrase_and_a_long_sentence_needs_no_recursion():
    assert Tree.right_branching(1).spans() == [(0, 1)]
    assert Tree.right_branching(5000).spans()[-1] == (0, 5000)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("The old man sold his red car to a neighbour.", "his red car"),
        ("这家公司发布了新的手机。", "新的手机"),
        ("Мы купили билеты в новый театр.", "в новый театр"),
    ],
)
def test_the_builtin_parser_finds_plain_phrases(text, phrase):
    sentence = read_sentence(text).sentence
    (tree,) = Models(Bundle(), Runtime()).parser.parse([sentence])
    words = sentence.words
    assert phrase in {sentence.text[words[start].start : words[end - 1].end] for start, end in tree.spans()}
