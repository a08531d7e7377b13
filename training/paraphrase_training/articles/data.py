"""All the article pairs of a split, kept on disk once made."""

import dataclasses
import hashlib
import json
from pathlib import Path

from paraphrase.text import TEXT_VERSION
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.collected import collected_pairs
from paraphrase_training.articles.examples import ArticlePair, Split
from paraphrase_training.articles.generated import generated_pairs
from paraphrase_training.articles.written import written_pairs


def article_pairs(
    data: Path, recipe: ArticleRecipe, split: Split, work: Path | None = None
) -> list[ArticlePair]:
    """Groups are split first, and every pair is mined or generated inside one split."""
    return _corpus_pairs(data, recipe, split, work) + (written_pairs(recipe, split) if recipe.written else [])


def _corpus_pairs(data: Path, recipe: ArticleRecipe, split: Split, work: Path | None) -> list[ArticlePair]:
    if work is None:
        collected = collected_pairs(data, recipe, split)
        return collected + generated_pairs(data, recipe, split, collected)
    shape = f"{data.resolve()} {TEXT_VERSION} {recipe.pair_settings()}"
    path = work / f"{split}-pairs-{hashlib.sha256(shape.encode()).hexdigest()[:12]}.json"
    if not path.exists():
        rows = [dataclasses.asdict(pair) for pair in _corpus_pairs(data, recipe, split, None)]
        work.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")
        partial.replace(path)
    return [
        ArticlePair(**row | {"links": None if row["links"] is None else tuple(map(tuple, row["links"]))})
        for row in json.loads(path.read_text(encoding="utf-8"))
    ]
