"""Pairs on one event, and on the nearest other event, from news that has groups or dates."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.examples import ArticlePair, Split, share_of, split_of
from paraphrase_training.articles.shelf import Shelf
from paraphrase_training.corpora.files import CorpusError, read_rows
from paraphrase_training.corpora.news import NewsArticle, day_of, language_of
from paraphrase_training.corpora.pair import Label

_PAIRS_AN_EVENT = 2
# TF-IDF cosines. Nothing says who copied whom, but under the first, two reports count as independent.
_INDEPENDENT = 0.35
# A program made the groups. It joins some unrelated articles, and splits some events in two.
_SUSPECT_UNDER, _SUSPECT_OVER = 0.14, 0.3
_SAME_DAY_EVENT = 0.3
_REPRINT = 0.85


def grouped_pairs(
    data: Path, source: str, recipe: ArticleRecipe, split: Split, rng: random.Random
) -> Iterator[ArticlePair]:
    articles = _headed_articles(data, source, lambda row: row.get("group"))
    articles = [article for article in articles if split_of(article.group, recipe) == split]
    if not articles:
        return
    shelf = Shelf(articles)
    groups = defaultdict(list)
    for index, article in enumerate(articles):
        groups[article.group].append(index)
    for members in groups.values():
        rng.shuffle(members)
        for first, second in list(pairwise(members))[:_PAIRS_AN_EVENT]:
            text, cosines = articles[first].text, shelf.similarities(first)
            label, is_suspect = _same_event(cosines[second]), bool(cosines[second] < _SUSPECT_UNDER)
            yield ArticlePair(text, articles[second].text, label, source, "same event", is_suspect=is_suspect)
            cosines[members] = -1
            if cosines.max() >= 0:
                other, is_suspect = articles[cosines.argmax()].text, bool(cosines.max() > _SUSPECT_OVER)
                yield ArticlePair(text, other, "non", source, "other event", is_suspect=is_suspect)


def dated_pairs(
    data: Path, source: str, recipe: ArticleRecipe, split: Split, rng: random.Random
) -> list[ArticlePair]:
    """Alike articles of one day report one event. Days apart they do not, however alike: a daily bulletin."""
    everything = _headed_articles(data, source, day_of)
    articles = [article for article in everything if split_of(article.group, recipe) == split]
    if not articles:
        return []
    days = np.array([int(article.group) for article in articles])
    least_gap = max(2, np.ptp([int(article.group) for article in everything]) // 100)
    shelf = Shelf(articles)
    same: dict[tuple[int, int], float] = {}
    apart: dict[tuple[int, int], float] = {}
    for index in range(len(articles)):
        cosines, gaps = shelf.similarities(index), np.abs(days - days[index])
        cosines[index] = 0
        for found, allowed in ((same, gaps == 0), (apart, (gaps >= least_gap) & (cosines < _REPRINT))):
            other = int((cosines * allowed).argmax())
            if allowed[other] and cosines[other] > 0:
                found[min(index, other), max(index, other)] = float(cosines[other])

    count = round(recipe.dated_pairs * share_of(split, recipe))
    events = [place for place, cosine in same.items() if cosine >= _SAME_DAY_EVENT]
    ranked = sorted(apart, key=apart.__getitem__, reverse=True)
    hardest, rest = ranked[: count // 2], ranked[count // 2 :]
    return [
        *(
            ArticlePair(articles[i].text, articles[j].text, _same_event(same[i, j]), source, "same day")
            for i, j in rng.sample(events, min(count, len(events)))
        ),
        *(
            ArticlePair(articles[i].text, articles[j].text, "non", source, "days apart")
            for i, j in hardest + rng.sample(rest, min(count // 2, len(rest)))
        ),
    ]


def _same_event(cosine: float) -> Label:
    return "near" if cosine < _INDEPENDENT else "yes"


def _headed_articles(
    data: Path, source: str, group_of: Callable[[dict[str, Any]], object]
) -> list[NewsArticle]:
    """The articles that have a group, each under its title unless the text begins with it."""
    path = data / source / "all.jsonl.gz"
    articles = {}
    for row in read_rows(path):
        text, title, group = str(row.get("text") or "").strip(), row.get("title") or "", group_of(row)
        if text and group is not None:
            headed = text if text.startswith(title) else f"{title}\n\n{text}"
            articles[text] = NewsArticle(str(row.get("id")), headed, language_of(source), str(group))
    if not articles:
        raise CorpusError(f"{path} has no row with a `text` and the `group` or `date` that its use needs.")
    return list(articles.values())
