"""Pairs from the model-written essays and reports in the folder `essays`.

A line `== name` opens a topic, and a line `-- role` a text. An `original` essay or a `report` is independent
of the others on its topic. A `close` or a `loose` text rewrites the last of those above it.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from paraphrase.text.reading import read_article
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.examples import ArticlePair, GoldLink, Split, split_of
from paraphrase_training.corpora.files import read_text

FOLDER = Path(__file__).with_name("essays")

_PARTS = ((0, 0.6), (0.4, 1))
_JOINED_TOPICS = 3
_STRANGERS = 2
_read = cache(read_article)


@dataclass(frozen=True)
class Text:
    role: str
    text: str
    origin: int  # the place, in its topic, of the independent text that it is or rewrites


def read_topics() -> dict[str, list[Text]]:
    topics: dict[str, list[Text]] = {}
    for path in sorted(FOLDER.glob("*.txt")):
        for section in re.split(r"(?m)^== ", read_text(path))[1:]:
            name, *parts = re.split(r"(?m)^-- (\w+)$", section)
            texts = topics[name.strip()] = []
            for role, text in zip(parts[::2], parts[1::2], strict=True):
                origin = texts[-1].origin if role in ("close", "loose") else len(texts)
                texts.append(Text(role, text.strip(), origin))
    return topics


def written_pairs(recipe: ArticleRecipe, split: Split) -> list[ArticlePair]:
    topics = [texts for name, texts in read_topics().items() if split_of(name, recipe) == split]
    by_topic = [list(_pairs(texts)) for texts in topics]
    pairs = [pair for each in by_topic for pair in each] + list(_other_events(topics))
    if split == "test":
        return pairs
    rng = random.Random(f"{recipe.split_seed} {split} written")
    # Few as they are, the loose rewrites are varied, and as many independent pairs in just the same ways.
    varied: list[ArticlePair] = []
    for own in by_topic:
        loose, independent = (_of_kind(own, kind) for kind in ("loose rewrite", "independent essays"))
        for pair in loose + rng.sample(independent, len(loose)):
            others = [alike for each in by_topic if each is not own and (alike := _alike(each, pair))]
            varied += _variants(pair, others, rng)
    return pairs + varied + list(_strangers(topics, rng))


def _pairs(texts: list[Text]) -> Iterator[ArticlePair]:
    is_news = texts[0].role == "report"
    for a, b in combinations(texts, 2):
        source = _source(a.text, b.text)
        if a.origin == b.origin:
            links = _links(a.text, b.text) if b.role == "close" and not is_news else None
            kind = "rewritten report" if is_news else f"{b.role} rewrite"
            yield ArticlePair(a.text, b.text, "precise", source, kind, links)
        elif is_news:
            kind = "reports in two languages" if "+" in source else "quoting reports"
            yield ArticlePair(a.text, b.text, "near", source, kind)
        else:
            # Whether two essays on one topic are one matter is left to the models.
            yield ArticlePair(a.text, b.text, "inexact", source, "independent essays", links=())


def _other_events(topics: list[list[Text]]) -> Iterator[ArticlePair]:
    """Or the way these reports are written would be a sign of `near`."""
    news = [texts for texts in topics if texts[0].role == "report"]
    for own, other in pairwise(news):
        for a, b in zip(own, other[1:] + other[:1], strict=False):
            yield ArticlePair(a.text, b.text, "non", _source(a.text, b.text), "other report")


def _strangers(topics: list[list[Text]], rng: random.Random) -> Iterator[ArticlePair]:
    """Each text against one on another topic, so that their common style says nothing."""
    for own in topics:
        for a in own:
            kin = [
                b for other in topics if other is not own for b in other if "+" not in _source(a.text, b.text)
            ]
            for b in rng.sample(kin, min(len(kin), _STRANGERS)):
                yield ArticlePair(a.text, b.text, "non", _source(a.text, b.text), "other topic")


def _source(*texts: str) -> str:
    return "+".join(dict.fromkeys(f"{_read(text).language}/written" for text in texts))


def _spans(text: str) -> list[tuple[int, int]]:
    return [(passage.whole.start, passage.whole.end) for passage in _read(text).passages]


def _links(original: str, rewrite: str) -> tuple[GoldLink, ...] | None:
    """A close rewrite goes sentence by sentence."""
    own, other = _spans(original), _spans(rewrite)
    return tuple((*a, *b) for a, b in zip(own, other, strict=True)) if len(own) == len(other) else None


def _of_kind(pairs: list[ArticlePair], kind: str) -> list[ArticlePair]:
    return [pair for pair in pairs if pair.kind == kind]


def _alike(pairs: list[ArticlePair], pair: ArticlePair) -> list[ArticlePair]:
    return [each for each in _of_kind(pairs, pair.kind) if each.source == pair.source]


def _variants(
    pair: ArticlePair, others: list[list[ArticlePair]], rng: random.Random
) -> Iterator[ArticlePair]:
    """Its beginning, its end, its paragraphs in another order, and a long text of several topics."""
    pair = replace(pair, links=None)
    for start, end in _PARTS:
        yield replace(pair, text_a=_part(pair.text_a, start, end), text_b=_part(pair.text_b, start, end))
    paragraphs = pair.text_b.split("\n\n")
    first = rng.randrange(1, max(2, len(paragraphs)))
    yield replace(pair, text_b="\n\n".join(paragraphs[first:] + paragraphs[:first]))
    if others:
        joined = [
            pair,
            *map(rng.choice, rng.sample(others, min(len(others), rng.randint(1, _JOINED_TOPICS)))),
        ]
        text_a, text_b = (
            "\n\n".join(side) for side in zip(*((x.text_a, x.text_b) for x in joined), strict=True)
        )
        yield replace(pair, text_a=text_a, text_b=text_b)


def _part(text: str, start: float, end: float) -> str:
    kept = [span for span in _spans(text) if start <= sum(span) / 2 / len(text) <= end]
    return text[kept[0][0] : kept[-1][1]]
