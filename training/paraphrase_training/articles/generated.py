"""Article pairs made from news, thesauri and sentence pairs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from paraphrase.options import LANGUAGES, Language
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles import drafts
from paraphrase_training.articles.drafts import Draft, Line
from paraphrase_training.articles.examples import ArticlePair, Split, share_of
from paraphrase_training.articles.stock import Stock, sentences_of
from paraphrase_training.corpora.news import language_of

_CNPA_SHARE = 0.13  # of the words, as in the authors' sample
_CNPA_SENTENCES = range(10, 56)
# News sets hold repeats and second reports of an event, which are not the "unrelated" articles of CNPA.
_SAME_STORY = 0.2
_DISGUISED_SHARE = 0.45


def generated_pairs(
    data: Path, recipe: ArticleRecipe, split: Split, collected: list[ArticlePair]
) -> list[ArticlePair]:
    stock = Stock(data, recipe, split)
    plans: list[tuple[int, list[str], Callable[[Stock, str], Iterator[ArticlePair]]]] = [
        (recipe.cnpa_pairs // 2, list(stock.shelves), _cnpa),
        (recipe.edited_pairs, list(stock.makers), _edited),
        (recipe.planted_pairs, list(stock.makers), _planted),
        (recipe.parted_pairs, list(stock.makers), _parted),
        (recipe.unrelated_pairs, list(stock.makers), _unrelated),
        (recipe.short_pairs // 2, list(stock.makers), _short),
        (recipe.long_pairs // 2, list(stock.shelves), _long),
    ]
    share = share_of(split, recipe)
    pairs = [
        pair
        for count, sources, make in plans
        for source in islice(cycle(sources), round(count * share))
        for pair in make(stock, source)
    ]
    reports = [pair for pair in collected if pair.kind in ("same event", "independent", "other event")]
    chosen = stock.rng.sample(reports, min(len(reports), round(recipe.short_pairs * share / 2)))
    pairs += [_openings(stock, pair) for pair in chosen]
    pairs = [pair for pair in pairs if pair.text_a and pair.text_b]
    return [_sometimes_disguised(stock, pair) for pair in pairs] if split != "test" else pairs


def _sometimes_disguised(stock: Stock, pair: ArticlePair) -> ArticlePair:
    if (
        pair.links
        and pair.kind != "cnpa"
        and "+" not in pair.source
        and stock.rng.random() < _DISGUISED_SHARE
    ):
        return replace(pair, disguise=stock.rng.uniform(0.3, 0.9))
    return pair


def _unlinked(a: tuple[str, ...], b: tuple[str, ...], language_a: Language, language_b: Language) -> Draft:
    return Draft([*map(Line, a)], [*map(Line, b)], language_a, language_b)


def _cnpa(stock: Stock, source: str) -> Iterator[ArticlePair]:
    """An article against its rewrite, and against the most alike other article of like length."""
    shelf, language = stock.shelves[source], language_of(source)
    for index in stock.rng.sample(range(len(shelf.articles)), len(shelf.articles)):
        sentences = sentences_of(shelf.articles[index].text, language)
        if len(sentences) in _CNPA_SENTENCES and (
            others := shelf.others(index, below=_SAME_STORY, like_length=True)
        ):
            lines = [(line, stock.reword(line, language, _CNPA_SHARE)) for line in sentences]
            yield Draft.of(lines, language, language).pair("precise", source, "cnpa")
            other = sentences_of(others[0].text, language)
            yield _unlinked(sentences, other, language, language).pair("non", source, "cnpa")
            return


def _draft(stock: Stock, source: str, least: int, most: int) -> Draft:
    draft = stock.makers[source](stock.rng.randint(least, most))
    return draft.swapped() if stock.rng.random() < 0.5 else draft


def _edited(stock: Stock, source: str) -> Iterator[ArticlePair]:
    draft = _draft(stock, source, 4, 18)
    if source not in stock.shelves and stock.rng.random() < 0.4:
        lines = [line._replace(text=stock.reword(line.text, draft.language_b, 0.25)) for line in draft.b]
        draft = replace(draft, b=lines)
    yield drafts.edited(draft, stock.news(draft.language_b), stock.rng).pair("precise", source, "edited")


def _host(stock: Stock, language: Language, least: int) -> list[str]:
    lines: list[str] = []
    while len(lines) < least and (more := stock.news(language)):
        lines += more
    return lines


def _planted(stock: Stock, source: str) -> Iterator[ArticlePair]:
    """A rewritten passage inside two articles that otherwise have nothing in common."""
    draft = drafts.recut(_draft(stock, source, 2, 5), 0.15, stock.rng)
    host_a, host_b = (_host(stock, side, 5 * len(draft.a)) for side in (draft.language_a, draft.language_b))
    if host_a and host_b and not set(host_a) & set(host_b):
        yield drafts.planted(draft, host_a, host_b, stock.rng).pair("non", source, "planted")


def _parted(stock: Stock, source: str) -> Iterator[ArticlePair]:
    """Different parts of one text: the same people and matter, but few or no sentences in common."""
    draft = _draft(stock, source, *stock.rng.choice(((2, 4), (8, 24))))
    common = stock.rng.uniform(0, 0.25)
    places = [stock.rng.random() * 2 - 1 for _ in draft.a]
    a = [line for line, place in zip(draft.a, places, strict=True) if place < common]
    b = [line for line, place in zip(draft.b, places, strict=True) if place > -common]
    if a and b and 2 * sum(abs(place) < common for place in places) < min(len(a), len(b)):
        yield replace(draft, a=a, b=b).pair("inexact", source, "parted")


def _unrelated(stock: Stock, source: str) -> Iterator[ArticlePair]:
    """Made of the same stuff as the positives, so that the stuff itself says nothing."""
    first, second = (stock.makers[source](stock.rng.choice((1, 1, 2, 3, 6, 12, 18, 30))) for _ in range(2))
    if stock.rng.random() < 0.5:
        language = stock.rng.choice((first.language_a, stock.rng.choice(LANGUAGES)))
        second = _unlinked((), stock.news(language), language, language)
    texts_a, texts_b = (tuple(line.text for line in side) for side in (first.a, second.b))
    if not {line.text for line in first.a} & {line.text for line in second.a} and texts_a != texts_b:
        draft = _unlinked(texts_a, texts_b, first.language_a, second.language_b)
        if stock.rng.random() < 0.3 and min(len(texts_a), len(texts_b)) > 5:
            # Two pages of one site. Their furniture matches, so the links are not known.
            draft = drafts.framed(drafts.framed(draft, stock.rng).swapped(), stock.rng)
            yield replace(draft.pair("non", source, "unrelated"), links=None)
        else:
            yield draft.pair("non", source, "unrelated")


def _short(stock: Stock, source: str) -> Iterator[ArticlePair]:
    draft = drafts.recut(_draft(stock, source, 1, 3), 0.15, stock.rng)
    if stock.rng.random() < 0.15:
        draft = Draft(draft.a, draft.a, draft.language_a, draft.language_a)
    yield draft.pair("precise", source, "short")


def _openings(stock: Stock, pair: ArticlePair) -> ArticlePair:
    """The first sentences of two reports, which name their events."""
    language = language_of(pair.source)
    a, b = (sentences_of(text, language)[: stock.rng.randint(1, 3)] for text in (pair.text_a, pair.text_b))
    return replace(pair, text_a="\n".join(a), text_b="\n".join(b), kind="openings")


def _long(stock: Stock, source: str) -> Iterator[ArticlePair]:
    """Long texts share many words by chance, which the models must learn to discount."""
    language = language_of(source)
    first = tuple(_host(stock, language, stock.rng.randint(80, 400)))
    seen = set(first)
    second = tuple(line for line in _host(stock, language, stock.rng.randint(80, 400)) if line not in seen)
    yield replace(_unlinked(first, second, language, language).pair("non", source, "long"), links=None)
    draft = Draft.of([(line, stock.reword(line, language, 0.3)) for line in first], language, language)
    yield replace(drafts.edited(draft, second, stock.rng).pair("precise", source, "long"), links=None)
