"""The article pairs that the corpora hold, with negatives mined inside each split."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.drafts import Draft
from paraphrase_training.articles.events import dated_pairs, grouped_pairs
from paraphrase_training.articles.examples import ArticlePair, Split, chance, split_of
from paraphrase_training.articles.shelf import Shelf
from paraphrase_training.corpora.files import CorpusError, read_rows
from paraphrase_training.corpora.news import NewsArticle, language_of
from paraphrase_training.corpora.pair import Label

Row = dict[str, Any]


def collected_pairs(data: Path, recipe: ArticleRecipe, split: Split) -> list[ArticlePair]:
    rng = random.Random(f"{recipe.split_seed} {split} collected")
    pairs: list[ArticlePair] = []
    for source in recipe.reuse:
        pairs += _reuse(source, _rows_of(data, source, recipe, split))
    for source in recipe.rewrites:
        pairs += _rewrites(source, _rows_of(data, source, recipe, split), rng)
    for source in recipe.translations:
        pairs += _translations(source, translation_rows(data, source, recipe, split))
    for source in recipe.events:
        pairs += grouped_pairs(data, source, recipe, split, rng)
    for source in recipe.dated:
        pairs += dated_pairs(data, source, recipe, split, rng)
    return pairs


def translation_rows(data: Path, source: str, recipe: ArticleRecipe, split: Split) -> list[Row]:
    """A negative joins two groups, so groups that are joined go to one split together."""
    rows = _read_pairs(data, source)
    leaders: dict[str, str] = {}

    def leader(group: str) -> str:
        while leaders.get(group, group) != group:
            group = leaders[group]
        return group

    for row in rows:
        first, second = sorted((leader(row["group"]), leader(row.get("group_b") or row["group"])))
        leaders[second] = first
    return [row for row in rows if split_of(leader(row["group"]), recipe) == split]


def line_draft(source: str, row: Row) -> Draft | None:
    """Two translations as matching lines, if they have as many."""
    lines_a, lines_b = row["text_a"].split("\n"), row["text_b"].split("\n")
    if len(lines_a) != len(lines_b):
        return None
    return Draft.of(list(zip(lines_a, lines_b, strict=True)), language_of(source), language_of(source))


def _read_pairs(data: Path, source: str) -> list[Row]:
    path = data / source / "all.jsonl.gz"
    rows = read_rows(path)
    for number, row in enumerate(rows, start=1):
        if missing := [name for name in ("text_a", "text_b", "label", "group") if name not in row]:
            raise CorpusError(f"{path}, row {number}: no {missing[0]!r} field.")
    return rows


def _rows_of(data: Path, source: str, recipe: ArticleRecipe, split: Split) -> list[Row]:
    return [row for row in _read_pairs(data, source) if split_of(row["group"], recipe) == split]


def _nearest_others(source: str, rows: list[Row]) -> Iterator[ArticlePair]:
    """Each text_a against the most alike text_b of another group."""
    if not rows:
        return
    firsts, seconds = (
        [NewsArticle(side, text, language_of(source), group) for text, group in texts.items()]
        for side in ("text_a", "text_b")
        for texts in [{row[side]: row["group"] for row in rows}]
    )
    shelf = Shelf(firsts + seconds)
    for index, first in enumerate(firsts):
        if other := next((other for other in shelf.others(index) if other.id == "text_b"), None):
            yield ArticlePair(first.text, other.text, "non", source, "other event")


def _reuse(source: str, rows: list[Row]) -> Iterator[ArticlePair]:
    for row in rows:
        label: Label = "precise" if row["label"] else "near"
        # A partly derived report lies between the two grades.
        if row.get("kind") == "partially_derived" and chance(row["text_b"]) < 0.5:
            label = "yes"
        kind = "derived" if row["label"] else "independent"
        yield ArticlePair(row["text_a"], row["text_b"], label, source, kind)
    yield from _nearest_others(source, rows)

    groups = defaultdict(list)
    for row in rows:
        groups[row["group"]].append(row)
    for reports in groups.values():
        for number, own in enumerate(reports):
            if not own["label"] and len(reports) > 1:
                yield ArticlePair(own["text_b"], reports[number - 1]["text_b"], "near", source, "two reports")


def _rewrites(source: str, rows: list[Row], rng: random.Random) -> Iterator[ArticlePair]:
    # One pair a group: the others say little more.
    chosen = list({row["group"]: row for row in rng.sample(rows, len(rows))}.values())
    for row in chosen:
        yield ArticlePair(row["text_a"], row["text_b"], "precise", source, "rewrite")
    yield from _nearest_others(source, chosen)


def _translations(source: str, rows: list[Row]) -> Iterator[ArticlePair]:
    for row in rows:
        if not row["label"]:
            yield ArticlePair(row["text_a"], row["text_b"], "inexact", source, "other document")
        elif draft := line_draft(source, row):
            yield draft.pair("precise", source, "two translations")
        else:
            yield ArticlePair(row["text_a"], row["text_b"], "precise", source, "two translations")
