"""Pairs from corpora that list only texts of one meaning. The other class comes from the same corpus."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz.fuzz import token_sort_ratio

from paraphrase_training.corpora.held_out import chance, fold
from paraphrase_training.corpora.pair import Label, Pair

Row = dict[str, Any]
_RIVALS_TRIED = 12
_CLOSE = 60  # by token_sort_ratio


class Member(NamedTuple):
    text: str
    language: str


@dataclass(frozen=True)
class Clustering:
    # The same for rows that mean the same.
    meaning: Callable[[Row], object]
    # Negatives are drawn inside a circle, and a circle stays on one side of every split. None drops the row.
    circle: Callable[[Row], object]
    label: Label = "yes"
    pairs_a_cluster: int = 2
    negative_share: float = 1.0
    # Where one "meaning" is only one intent, just the texts that are worded alike are taken for paraphrases.
    is_loose: bool = False
    # Parallel text: a cluster has one text a language.
    is_parallel: bool = False


def bucket(key: object, count: int) -> int:
    return int(chance(key) * count)


def cluster_pairs(rows: Iterable[Row], clustering: Clustering, source: str) -> list[Pair]:
    circles: dict[str, dict[str, dict[Member, None]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        if (circle := clustering.circle(row)) is not None:
            language = row.get("lang", "auto")
            members = circles[f"{source} {circle} {'' if clustering.is_parallel else language}"]
            for key in ("text", "text_a", "text_b"):
                if key in row:
                    members[str(clustering.meaning(row))][Member(row[key], language)] = None
    return [
        Pair(a.text, b.text, label, source, name, a.language, b.language)
        for name, clusters in circles.items()
        for a, b, label in _draw([list(each) for each in clusters.values()], clustering, random.Random(name))
        if fold(a.text) != fold(b.text)
    ]


def _draw(
    clusters: list[list[Member]], clustering: Clustering, rng: random.Random
) -> Iterator[tuple[Member, Member, Label]]:
    def likeness(a: Member, b: Member) -> float:
        return token_sort_ratio(a.text, b.text)

    for cluster in clusters:
        strangers = [member for other in clusters if other is not cluster for member in other]
        first, *rest = rng.sample(cluster, len(cluster)) if clustering.is_parallel else cluster
        for b in rng.sample(rest, min(len(rest), clustering.pairs_a_cluster)):
            a = (
                max(set(cluster) - {b}, key=lambda each: (likeness(each, b), each))
                if clustering.is_loose
                else first
            )
            if clustering.is_loose and likeness(a, b) < _CLOSE:
                continue
            yield a, b, clustering.label
            rivals = [each for each in strangers if each.language == b.language and each not in cluster]
            if rivals and rng.random() < clustering.negative_share:
                tried = rng.sample(rivals, min(len(rivals), _RIVALS_TRIED))
                yield a, max(tried, key=lambda each: likeness(each, b)), "non"
