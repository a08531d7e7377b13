"""The built-in parser against the treebanks, and what other trees do to the verdicts."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from paraphrase.inference.models import Models
from paraphrase.options import LANGUAGES, Language
from paraphrase.syntax.binarise import Nested, from_constituents
from paraphrase.syntax.tree import Tree
from paraphrase.text.sentence import Sentence
from paraphrase_training import metrics
from paraphrase_training.corpora.files import read_text
from paraphrase_training.corpora.gold_trees import bracket_f1, read_gold_trees
from paraphrase_training.corpora.sentence_pairs import held_out_pairs
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import score_pairs
from paraphrase_training.sentences import readable

STANFORD_TREES = "en/mrpc/test.stanford-trees.txt.gz"
_BRACKET_WORD = re.compile(r"-[LR][RSC]B-")


class GivenTrees:
    """A parser that looks trees up, and branches right where it has none."""

    def __init__(self, name: str, trees: dict[str, Tree]) -> None:
        self.name = name
        self._trees = trees

    def check_language(self, language: Language) -> None:
        """Any will do."""

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        return [self._trees.get(each.text) or Tree.right_branching(len(each.words)) for each in sentences]


def parser_table(models: Models, data: Path) -> str:
    gold = read_gold_trees(data, models.bundle.manifest.recipe["parser"]["test"])
    rows = []
    for language in LANGUAGES:
        if chosen := [each for each in gold if each.sentence.language == language]:
            expected = [each.tree for each in chosen]
            found = models.parser.parse([each.sentence for each in chosen])
            baseline = [Tree.right_branching(tree.n_words) for tree in expected]
            rows.append([language, len(chosen), bracket_f1(expected, found), bracket_f1(expected, baseline)])
    return table(
        "Unlabelled bracket F1", ["language", "sentences", models.parser_name, "right-branching"], rows
    )


def other_trees_table(models: Models, data: Path) -> str:
    pairs = held_out_pairs(data, "en/mrpc")
    sentences = [readable(text) for pair in pairs for text in (pair.text_a, pair.text_b)]
    bracketed = read_text(data / STANFORD_TREES).split("(ROOT")[1:]
    stanford = {
        sentence.text: tree_over_words(f"(ROOT{text}", sentence)
        for sentence, text in zip(sentences, bracketed, strict=True)
        if sentence
    }
    rows = []
    for parser in (models.parser, GivenTrees("Stanford", stanford), GivenTrees("right-branching", {})):
        served = Models(models.bundle, models.runtime, parser)
        scored = score_pairs(served, None, pairs, parser.name, model="wurae")
        found = scored.probabilities()["wurae"]
        rows.append([parser.name, metrics.accuracy(scored.truth, found), metrics.f1(scored.truth, found)])
    return table("wurae on MSRPC, by the trees it is given", ["trees", "accuracy", "F1"], rows)


def tree_over_words(bracketed: str, sentence: Sentence) -> Tree:
    """A Penn-style tree, moved onto our words, which are cut a little differently.

    Each gap between our words takes the depth of the gap that has as many letters and digits before it.
    """
    leaves, nested = _read_brackets(bracketed)
    theirs = from_constituents(nested)
    spans = theirs.spans()
    heights = [0] * theirs.n_words
    for left, right in theirs.merges:
        heights[spans[right][0]] = spans[right][1] - spans[left][0]
    places = _places([_BRACKET_WORD.sub("", leaf) for leaf in leaves])
    height_at = dict(zip(places, heights, strict=True))
    ours = [height_at.get(place, 0) for place in _places([word.key for word in sentence.words])]
    return Tree.from_splits(len(ours), lambda start, end: max(range(start + 1, end), key=ours.__getitem__))


def _places(words: Sequence[str]) -> list[tuple[int, int]]:
    """For each word: the letters and digits before it, and how many marks since the last of them."""
    places, letters, marks = [], 0, 0
    for word in words:
        places.append((letters, marks))
        count = sum(map(str.isalnum, word))
        letters, marks = letters + count, 0 if count else marks + 1
    return places


def _read_brackets(text: str) -> tuple[list[str], Nested]:
    leaves: list[str] = []
    stack: list[list[Nested]] = [[]]
    for before, token in itertools.pairwise(["", *re.findall(r"[()]|[^() \t\r\n]+", text)]):
        if token == "(":
            stack.append([])
        elif token == ")":
            closed = stack.pop()
            stack[-1].append(closed)
        elif before != "(":
            stack[-1].append(len(leaves))
            leaves.append(token)
    return leaves, stack[0]
