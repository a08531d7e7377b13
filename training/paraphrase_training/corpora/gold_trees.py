"""Treebank sentences with their binary trees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from paraphrase.syntax.binarise import from_dependencies
from paraphrase.syntax.tree import Tree
from paraphrase.text.normalise import normalise
from paraphrase.text.sentence import Sentence
from paraphrase.text.words import make_word
from paraphrase_training.corpora.news import language_of
from paraphrase_training.corpora.treebanks import read_conllu


@dataclass(frozen=True)
class GoldTree:
    sentence: Sentence
    tree: Tree


def read_gold_trees(data: Path, files: Iterable[str]) -> list[GoldTree]:
    """Sentences keep the treebank's own words, and lose a final full stop as served sentences do."""
    trees = []
    for file in files:
        language = language_of(file)
        for tokens in read_conllu(data / file):
            if tokens[-1].form in (".", "。") and all(token.head != len(tokens) - 1 for token in tokens):
                tokens = tokens[:-1]
            forms = [normalise(token.form).text or "-" for token in tokens]
            words, start = [], 0
            for form in forms:
                words.append(make_word(form, language, start))
                start += len(form) + 1
            if len(words) > 2:
                sentence = Sentence(" ".join(forms), language, tuple(words), ())
                trees.append(GoldTree(sentence, from_dependencies([token.head for token in tokens])))
    return trees


def bracket_f1(gold: Sequence[Tree], predicted: Sequence[Tree]) -> float:
    """Unlabelled, in percent, without single words and whole sentences, which no parser gets wrong.

    Both trees are binary, so precision equals recall.
    """
    shared = total = 0
    for expected, found in zip(gold, predicted, strict=True):
        brackets = set(expected.spans()[expected.n_words : -1])
        shared += len(brackets.intersection(found.spans()))
        total += len(brackets)
    return 100 * shared / max(total, 1)
