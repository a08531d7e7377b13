"""Describes and judges articles, and keeps each one read and profiled for all its comparisons."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from cachetools import LRUCache

from paraphrase import cancelling
from paraphrase.compare.articles import PreparedArticle
from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.examiner import Description, Judgement, Text, Texts, key_of, worth_of
from paraphrase.mining.sketches import meaning_of, sketch_of
from paraphrase.mining.templates import wording_of
from paraphrase.mining.vectors import as_cells, pack
from paraphrase.options import Options
from paraphrase.resources import available_cpus, available_memory
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.settings import MEGABYTE
from paraphrase.timing import stage

_WINDOW, _STRIDE = 3, 2  # sentences
_BYTES_A_CHAR = 150  # of an article that is read and profiled
# Essays on one question are all about one matter, which is little reason to compare each with every other.
_WORTH_OF_NEAR = 0.6


class ArticleExaminer:
    """Past a quarter of the memory, shared among the cores, the article used longest ago is let go."""

    def __init__(self, comparer: Comparer, options: Options, passages: bool = False) -> None:
        self.comparer, self.options, self._passages = comparer, options, passages
        comparer.articles.template(options)  # a bad one is the caller's error, and no text's
        room = (available_memory() or 4096 * MEGABYTE) // (4 * available_cpus() * _BYTES_A_CHAR)
        self._prepared: LRUCache[Text, PreparedArticle] = LRUCache(
            max(room, 2 * comparer.settings.max_article_chars), lambda each: len(each.whole.text)
        )

    def describe(self, texts: Sequence[Text]) -> Iterator[Description | InputError]:
        for text in texts:
            cancelling.check()
            try:
                article = self._prepare(text)
            except InputError as error:
                yield error.with_traceback(None)
            else:
                yield self._describe(article)

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Judgement]:
        for pair in pairs:
            verdict = self._compare(pair, self.options, self._is_listed)
            worth = max(
                worth_of(verdict.grades.precise, self.options),
                worth_of(verdict.probability, self.options) * _WORTH_OF_NEAR,
                self._passages and verdict.shares_passage,
            )
            yield Judgement(worth, verdict if self._is_listed(verdict) else None, verdict.is_paraphrase)

    def compare(self, pairs: Sequence[Texts], *, explain: bool) -> list[Verdict | None]:
        return [self._compare(pair, self.options.model_copy(update={"explain": explain})) for pair in pairs]

    def _is_listed(self, verdict: ArticleVerdict) -> bool:
        return verdict.is_paraphrase or (self._passages and verdict.shares_passage)

    def _compare(
        self, pair: Texts, options: Options, wanted: Callable[[ArticleVerdict], bool] | None = None
    ) -> ArticleVerdict:
        cancelling.check()
        a, b = map(self._prepare, pair)
        return self.comparer.articles.compare(a, b, options, wanted=wanted)

    def _prepare(self, text: Text) -> PreparedArticle:
        if not isinstance(text.sent, str):
            return self.comparer.articles.prepare(text.sent, self.options, "The text")  # which refuses it
        if text not in self._prepared:
            article = self._prepared.pop(Text(text.sent), None)
            article = article or self.comparer.articles.prepare(text.sent, self.options, "The text")
            self._prepared[text] = article.without(text.template)
        return self._prepared[text]

    def _describe(self, article: PreparedArticle) -> Description:
        sentences, word_vectors = article.sentences, self.comparer.models.word_vectors
        with stage("neighbours"):
            starts = range(0, max(1, len(sentences) - 1), _STRIDE) if self._passages else ()
            spans = [sentences, *(sentences[start : start + _WINDOW] for start in starts)]
            sketches = np.array([sketch_of(each, word_vectors, by_letters=False) for each in spans])
            meanings = np.array([meaning_of(each, word_vectors) for each in spans])
            return Description(
                key_of(each.text for each in sentences),
                pack(article.language, sketches[:1], meanings[:1]),
                wording_of(article.own),
                as_cells(sketches[1:], meanings[1:]) if self._passages else None,
            )
