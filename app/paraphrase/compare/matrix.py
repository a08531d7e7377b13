"""The paper's similarity matrix, for showing: the cosine of each unit of one text with each of the other."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paraphrase.inference.encodings import Encodings
from paraphrase.inference.word_vectors import WordVectors, unit
from paraphrase.results import Matrix, Span
from paraphrase.text.reading import Article, Passage

# A text with more words or sentences is pooled into this many runs of them.
MAX_SIDE = 55
_DECIMALS = 3


class _Axis(NamedTuple):
    spans: list[Span]
    vectors: np.ndarray


def word_matrix(word_vectors: WordVectors, a: Passage, b: Passage) -> Matrix:
    return _matrix(_words(word_vectors, a), _words(word_vectors, b))


def sentence_matrix(encodings: Encodings, a: Article, b: Article) -> Matrix:
    return _matrix(_sentences(encodings, a), _sentences(encodings, b))


def _words(word_vectors: WordVectors, passage: Passage) -> _Axis:
    words = passage.sentence.words
    words = tuple(word for word in words if word.kind != "punctuation") or words
    vectors = np.array([word_vectors.of(passage.sentence.language)(word.key) for word in words])
    return _pooled(vectors, lambda first, last: passage.span(words[first].start, words[last].end))


def _sentences(encodings: Encodings, article: Article) -> _Axis:
    def span_of(first: int, last: int) -> Span:
        start, end = article.passages[first].whole.start, article.passages[last].whole.end
        return Span(start=start, end=end, text=article.text[start:end])

    encoded = encodings.phrases([passage.sentence for passage in article.passages])
    return _pooled(np.array([phrases.root for phrases in encoded]), span_of)


def _pooled(vectors: np.ndarray, span_of: Callable[[int, int], Span]) -> _Axis:
    n_runs = min(len(vectors), MAX_SIDE)
    edges = [run * len(vectors) // n_runs for run in range(n_runs + 1)]
    spans = [span_of(start, end - 1) for start, end in pairwise(edges)]
    return _Axis(spans, unit(np.add.reduceat(vectors.astype(np.float64), edges[:-1])))


def _matrix(a: _Axis, b: _Axis) -> Matrix:
    return Matrix(a=a.spans, b=b.spans, similarities=(a.vectors @ b.vectors.T).round(_DECIMALS).tolist())
