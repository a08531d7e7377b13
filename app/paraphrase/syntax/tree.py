"""Unlabelled binary trees over a sentence's words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from paraphrase.options import Language
from paraphrase.text.sentence import Sentence


@dataclass(frozen=True)
class Tree:
    """Nodes 0 to n-1 are the words. Node n+i is the phrase `merges[i]`; children come before parents."""

    merges: tuple[tuple[int, int], ...]

    @property
    def n_words(self) -> int:
        return len(self.merges) + 1

    def spans(self) -> list[tuple[int, int]]:
        """The words `[start, end)` under each node, the words themselves first."""
        spans = [(word, word + 1) for word in range(self.n_words)]
        for left, right in self.merges:
            spans.append((spans[left][0], spans[right][1]))
        return spans

    @classmethod
    def from_splits(cls, n_words: int, split: Callable[[int, int], int]) -> "Tree":
        """Build top-down: `split(start, end)` names the first word of a phrase's right child."""
        phrases = []
        pending = [(0, n_words)]
        while pending:
            start, end = pending.pop()
            if end - start > 1:
                middle = split(start, end) if end - start > 2 else start + 1
                phrases.append((start, middle, end))
                pending += [(start, middle), (middle, end)]
        nodes = {(word, word + 1): word for word in range(n_words)}
        merges = []
        for start, middle, end in reversed(phrases):
            merges.append((nodes[start, middle], nodes[middle, end]))
            nodes[start, end] = len(nodes)
        return cls(tuple(merges))

    @classmethod
    def right_branching(cls, n_words: int) -> "Tree":
        return cls.from_splits(n_words, lambda start, end: start + 1)


class Parser(Protocol):
    @property
    def name(self) -> str: ...

    def check_language(self, language: Language) -> None:
        """Raise `InputError` for a language that this parser has no model of."""

    def parse(self, sentences: Sequence[Sentence]) -> list[Tree]:
        """One tree for each sentence, over exactly its `words`."""
