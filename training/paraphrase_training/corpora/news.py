"""Plain text to learn from: news articles, or whatever other corpus stands in for them."""

import random
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from paraphrase.errors import InputError
from paraphrase.options import LANGUAGES, Language
from paraphrase.text.reading import read_article
from paraphrase_training.corpora.files import CorpusError, read_rows, read_text
from paraphrase_training.corpora.held_out import GroupSplit, is_tested

_DATE = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)")
_SENTENCES_AN_ARTICLE = 12
_TREEBANK_TEXT = re.compile(r"^# text = (.+)", re.MULTILINE)


@dataclass(frozen=True)
class NewsArticle:
    id: str
    text: str
    language: Language
    # Articles of one group report one event; an article's own id where the corpus does not say.
    group: str
    # Dated articles are split by their day instead.
    day: str | None = None


def language_of(source: str) -> Language:
    """The language that a corpus's name gives: `en/bbc-news` and `treebanks/en-ewt` are English."""
    code = source.removeprefix("treebanks/")[:2]
    if code not in LANGUAGES:
        raise CorpusError(f"The corpus {source!r} must lie in a folder named en, zh or ru.")
    return code


def day_of(row: dict[str, Any]) -> str | None:
    match = _DATE.match(str(row.get("date")))
    try:
        return str(date(*map(int, match.groups())).toordinal()) if match else None
    except ValueError:
        return None


def read_news(data: Path, source: str) -> list[NewsArticle]:
    """The articles of a corpus, without exact repeats."""
    language = language_of(source)
    path = data / source / "all.jsonl.gz"
    articles: dict[str, NewsArticle] = {}
    for number, row in enumerate(_strung_sentences(data / source) or read_rows(path), start=1):
        if not isinstance(text := row.get("text", row.get("text_a")), str):
            raise CorpusError(f"{path}, row {number}: no 'text' field.")
        name = str(row.get("id", number))
        if text := text.strip():
            articles.setdefault(
                text, NewsArticle(name, text, language, str(row.get("group", name)), day_of(row))
            )
    return list(articles.values())


def news_sentences(data: Path, source: str, limit: int, seed: int, split: GroupSplit) -> list[str]:
    """Up to `limit` distinct normalised sentences, from articles drawn at random. None is tested on."""
    articles = [
        each
        for each in read_news(data, source)
        if "test" not in (split.of(each.group), each.day and split.of(each.day))
    ]
    random.Random(seed).shuffle(articles)
    sentences: dict[str, None] = {}
    for article in articles:
        if len(sentences) >= limit:
            break
        try:
            passages = read_article(article.text, language=article.language).passages
        except InputError:
            continue  # scraped corpora hold a few pages with nothing to read
        texts = (passage.sentence.text for passage in passages)
        sentences.update(dict.fromkeys(text for text in texts if not is_tested(data, text)))
    return list(sentences)[:limit]


def _strung_sentences(folder: Path) -> list[dict[str, Any]]:
    """A treebank's or a pair corpus's training sentences, in runs that stand for articles."""
    names = (f"{split}.{kind}.gz" for split in ("train", "dev") for kind in ("conllu", "jsonl"))
    path = next((folder / name for name in names if (folder / name).exists()), None)
    if path is None or (folder / "all.jsonl.gz").exists():
        return []
    if ".conllu" in path.suffixes:
        texts = _TREEBANK_TEXT.findall(read_text(path))
    else:
        texts = [str(row.get("text_a", "")) for row in read_rows(path)]
    texts = list(dict.fromkeys(texts))
    starts = range(0, len(texts), _SENTENCES_AN_ARTICLE)
    return [{"text": "\n\n".join(texts[start : start + _SENTENCES_AN_ARTICLE])} for start in starts]
