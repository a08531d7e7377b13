"""Training pairs, read by the service's own code."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from paraphrase.compare.articles.prepared import prepare_article
from paraphrase.errors import InputError
from paraphrase.features.articles.candidates import Candidates
from paraphrase.features.articles.profile import Profile, make_profile
from paraphrase.inference.models import Models
from paraphrase_training.articles.data import article_pairs
from paraphrase_training.articles.disguise import disguised
from paraphrase_training.articles.examples import ArticlePair, Split
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.run import Run

# Pairs that share an article stand near each other.
_REMEMBERED_ARTICLES = 64


@dataclass(frozen=True)
class ReadPair:
    """In the order that the models see, the shorter article first. Spans are [sentences, 2]."""

    pair: ArticlePair
    a: Profile
    b: Profile
    spans_a: np.ndarray
    spans_b: np.ndarray
    is_swapped: bool

    def link_labels(self, found: Candidates) -> np.ndarray:
        """For each candidate: 1 for a link, 0 for none, and -1 where the gold links do not say."""
        labels = np.zeros(len(found.rows), np.int8)
        for index, (row, column) in enumerate(zip(found.rows, found.columns, strict=True)):
            if self.a.sentences[row].text == self.b.sentences[column].text:
                labels[index] = -1  # news repeats itself
        for link in self.pair.links or ():
            gold_a, gold_b = (link[2:], link[:2]) if self.is_swapped else (link[:2], link[2:])
            rows, columns = overlapping(self.spans_a, *gold_a), overlapping(self.spans_b, *gold_b)
            labels[rows[found.rows] & columns[found.columns]] = 1 if 1 in (rows.sum(), columns.sum()) else -1
        return labels


def overlapping(spans: np.ndarray, start: int, end: int) -> np.ndarray:
    return (spans[:, 0] < end) & (start < spans[:, 1])


def folder_of(run: Run) -> Path:
    folder = run.work / "articles"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def pairs_of(run: Run, split: Split) -> list[ArticlePair]:
    pairs = article_pairs(run.data, run.recipe.articles, split, folder_of(run))
    if split == "train" and not pairs:
        raise CorpusError("The recipe's `articles` section gives no pairs to train on: name more corpora.")
    return [pair for pair in pairs if split == "test" or not pair.is_suspect]


def read_pairs(models: Models, pairs: Iterable[ArticlePair], title: str) -> Iterator[ReadPair]:
    read = _reader(models)
    for pair in tqdm(list(pairs), title, leave=False, mininterval=5):
        try:
            (a, spans_a), (b, spans_b) = read(pair.text_a), read(pair.text_b)
        except InputError:
            continue  # scraped corpora hold a few pages with nothing to read
        if pair.disguise:
            b = disguised(b, pair.disguise, seed=len(pair.text_a))
        if b.rank < a.rank:
            yield ReadPair(pair, b, a, spans_b, spans_a, is_swapped=True)
        else:
            yield ReadPair(pair, a, b, spans_a, spans_b, is_swapped=False)


def _reader(models: Models) -> Callable[[str], tuple[Profile, np.ndarray]]:
    @lru_cache(_REMEMBERED_ARTICLES)
    def read(text: str) -> tuple[Profile, np.ndarray]:
        article = prepare_article(text).own
        spans = np.array([(passage.whole.start, passage.whole.end) for passage in article.passages])
        return make_profile(article, models.word_vectors), spans

    return read
