"""Articles with their TF-IDF vectors, for finding the other article that looks most alike."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from paraphrase.text.words import stem
from paraphrase_training.corpora.news import NewsArticle

_TERM = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W\u4e00-\u9fff]+)")
_stem = lru_cache(maxsize=None)(stem)


def _terms(text: str) -> list[str]:
    return [han or _stem(word, "en") for han, word in _TERM.findall(text.lower())]


def vectoriser() -> TfidfVectorizer:
    """Over stems, and over pairs of characters in Chinese."""
    return TfidfVectorizer(analyzer=_terms, sublinear_tf=True, dtype=np.float32)


class Shelf:
    def __init__(self, articles: Sequence[NewsArticle]) -> None:
        self.articles = list(articles)
        self._vectors = vectoriser().fit_transform([article.text for article in articles])
        self._groups = np.array([article.group for article in articles])
        self._lengths = np.array([len(article.text) for article in articles])

    def similarities(self, index: int) -> np.ndarray:
        return np.asarray(self._vectors @ self._vectors[index].toarray().ravel())

    def others(self, index: int, *, below: float = 2.0, like_length: bool = False) -> list[NewsArticle]:
        """The articles of other groups whose cosine with this one is under `below`, most alike first."""
        similarities = self.similarities(index)
        allowed = (self._groups != self._groups[index]) & (similarities < below)
        if like_length:
            allowed &= np.abs(np.log(self._lengths / self._lengths[index])) < np.log(4 / 3)
        return [self.articles[i] for i in np.argsort(-similarities, kind="stable") if allowed[i]]
