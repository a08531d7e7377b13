"""What a model is. Ordering, identical texts and caps are applied around it, once, by its callers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from paraphrase.features.articles.links import Linking
from paraphrase.inference.encodings import Encodings
from paraphrase.results import Grade, Relation
from paraphrase.text.sentence import Sentence

SentencePair = tuple[Sentence, Sentence]


class SentenceGrader(Protocol):
    @property
    def encodings(self) -> tuple[str, ...]:
        """The kinds of cache entry to fetch ahead."""

    def fits(self, pair: SentencePair) -> bool: ...

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        """[pairs, 3]: the probabilities of precise, near and non."""


class Plan(Protocol):
    @property
    def sentences(self) -> list[Sentence]:
        """Those that grading will encode, so that one look-up can fetch them all."""


class ArticleGrader(Protocol):
    def plan(self, linking: Linking) -> Plan: ...

    def grade(self, linking: Linking, plan: Any, encodings: Encodings) -> tuple[np.ndarray, Linking]:
        """The three grades, and the links as the model leaves them. `plan` is its own."""


@dataclass(frozen=True)
class Model:
    name: str
    sentences: SentenceGrader
    articles: ArticleGrader
    # [sentences, width] at unit length, where the model has better vectors than a sum of words.
    embed: Callable[[Sequence[Sentence], Encodings], np.ndarray] | None = None
    # How two sentences, in the order sent, stand to each other, given the verdict's grade.
    relate: Callable[[SentencePair, Grade, Encodings], Relation] | None = None
