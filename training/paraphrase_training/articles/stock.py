"""The material of one split from which article pairs are generated."""

import random
import re
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from pathlib import Path

from rapidfuzz.fuzz import token_sort_ratio

from paraphrase.errors import InputError
from paraphrase.options import Language
from paraphrase.text.reading import read_article
from paraphrase_training.article_recipe import ArticleRecipe
from paraphrase_training.articles.collected import line_draft, translation_rows
from paraphrase_training.articles.drafts import Draft, closed
from paraphrase_training.articles.examples import Split, split_of
from paraphrase_training.articles.shelf import Shelf
from paraphrase_training.corpora.files import read_rows, read_text
from paraphrase_training.corpora.held_out import is_tested
from paraphrase_training.corpora.news import language_of, read_news
from paraphrase_training.generation.rewriting import Rewriter, replace, word_spans

SentencePairs = list[tuple[str, str]]
# Makes a draft of at most so many matching lines.
Maker = Callable[[int], Draft]

_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:?!)])|(?<=\() ")


@cache
def sentences_of(text: str, language: Language) -> tuple[str, ...]:
    try:
        return tuple(closed(passage.whole.text, language) for passage in read_article(text).passages)
    except InputError:
        return ()  # scraped corpora hold a few pages with nothing to read


class Stock:
    def __init__(self, data: Path, recipe: ArticleRecipe, split: Split) -> None:
        self.rng = random.Random(f"{recipe.split_seed} {split} generated")
        self._rewriter = Rewriter(data, recipe.thesauri)
        news = {
            source: [each for each in read_news(data, source) if split_of(each.group, recipe) == split]
            for source in recipe.news
        }
        self.shelves = {source: Shelf(articles) for source, articles in news.items() if len(articles) > 1}

        # By the name that the pairs will carry as their source.
        self.makers: dict[str, Maker] = {
            source: partial(self._reworded_news, source) for source in self.shelves
        }
        for source in recipe.translations:
            rows = translation_rows(data, source, recipe, split)
            if drafts := [draft for row in rows if row["label"] and (draft := line_draft(source, row))]:
                self.makers[source] = partial(self._excerpt, drafts)
        for source in recipe.test_paraphrases if split == "test" else recipe.paraphrases:
            self._add(source, source, _paraphrases(data, source, recipe, split))
        if split == "test":
            for first, second in combinations(recipe.parallel_treebanks, 2):
                self._add(first, second, _parallel_treebanks(data, first, second))
        else:
            for first, second in recipe.parallel:
                self._add(first, second, _parallel(data, first, second, recipe, split))

    def reword(self, sentence: str, language: Language, share: float) -> str:
        """Replaces about `share` of the words with synonyms, or as many as have one."""
        choices = self._rewriter.synonyms(sentence, language, public=True)
        words = sum(sentence[start].isalpha() for start, _ in word_spans(sentence, language))
        count = min(len(choices), int(share * words + self.rng.random()))
        for choice in sorted(self.rng.sample(choices, count), reverse=True):
            sentence = replace(sentence, choice.start, choice.end, self.rng.choice(choice.forms))
        return sentence

    def news(self, language: Language) -> tuple[str, ...]:
        """The sentences of a random article; none if there is no news in that language."""
        shelves = [shelf for source, shelf in self.shelves.items() if language_of(source) == language]
        if not shelves:
            return ()
        return sentences_of(self.rng.choice(self.rng.choice(shelves).articles).text, language)

    def _add(self, first: str, second: str, pairs: SentencePairs) -> None:
        languages = language_of(first), language_of(second)
        if pairs:
            name = first if first == second else f"{first}+{second}"
            tidy = [(closed(a, languages[0]), closed(b, languages[1])) for a, b in pairs]
            self.makers[name] = partial(self._strung, tidy, *languages)

    def _run(self, length: int, count: int) -> slice:
        start = self.rng.randint(0, max(0, length - count))
        return slice(start, start + count)

    def _strung(self, pairs: SentencePairs, language_a: Language, language_b: Language, count: int) -> Draft:
        if language_a == language_b and self.rng.random() < 0.5:
            # The most reworded third of a longer run.
            run = pairs[self._run(len(pairs), 3 * count)]
            return Draft.of(
                sorted(run, key=lambda pair: token_sort_ratio(*pair))[:count], language_a, language_b
            )
        return Draft.of(pairs[self._run(len(pairs), count)], language_a, language_b)

    def _excerpt(self, drafts: list[Draft], count: int) -> Draft:
        draft = self.rng.choice(drafts)
        run = self._run(len(draft.a), count)
        return Draft(draft.a[run], draft.b[run], draft.language_a, draft.language_b)

    def _reworded_news(self, source: str, count: int) -> Draft:
        language = language_of(source)
        sentences = sentences_of(self.rng.choice(self.shelves[source].articles).text, language)
        share = self.rng.uniform(0.2, 0.6)
        chosen = sentences[self._run(len(sentences), count)]
        return Draft.of([(line, self.reword(line, language, share)) for line in chosen], language, language)


def _training_rows(data: Path, source: str) -> list[dict]:
    train = data / source / "train.jsonl.gz"
    rows = read_rows(train if train.exists() else train.with_name("dev.jsonl.gz"))
    return [row for row in rows if not is_tested(data, row["text_a"], row["text_b"])]


def _held(text: str, recipe: ArticleRecipe) -> Split:
    """The makers' own test split serves for testing, so none of these rows is kept back for it."""
    return "validation" if split_of(text, recipe) == "validation" else "train"


def _paraphrases(data: Path, source: str, recipe: ArticleRecipe, split: Split) -> SentencePairs:
    if split == "test":
        rows = read_rows(data / source / "test.jsonl.gz")
    else:
        rows = [row for row in _training_rows(data, source) if _held(row["text_a"], recipe) == split]
    return _distinct([(row["text_a"], row["text_b"]) for row in rows if row["label"]])


def _parallel(data: Path, first: str, second: str, recipe: ArticleRecipe, split: Split) -> SentencePairs:
    """Rows translate each other when their ids end in the same number."""
    originals, translations = (
        {str(row["id"]).rpartition("-")[2]: _SPACE_BEFORE_MARK.sub("", row["text_a"]) for row in rows}
        for rows in (_training_rows(data, first), _training_rows(data, second))
    )
    pairs = [
        (text, translations[number])
        for number, text in originals.items()
        if number in translations and len(text) >= 45 and _held(text, recipe) == split
    ]
    return _distinct(pairs)


def _parallel_treebanks(data: Path, first: str, second: str) -> SentencePairs:
    originals, translations = (
        dict(re.findall(r"^# sent_id = (.+)\n(?:#.*\n)*?# text = (.+)", read_text(path), re.MULTILINE))
        for path in (data / first / "test.conllu.gz", data / second / "test.conllu.gz")
    )
    return [(text, translations[name]) for name, text in originals.items() if name in translations]


def _distinct(pairs: SentencePairs) -> SentencePairs:
    """No sentence twice, or it would match a line that it is not paired with."""
    by_first = dict(pairs)
    return [(a, b) for b, a in {b: a for a, b in by_first.items()}.items()]
