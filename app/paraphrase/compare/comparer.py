"""Texts and options in, verdicts out. The detector, mining and collections all compare through this."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from paraphrase.cache.protocol import Cache
from paraphrase.compare.articles import ArticleComparer
from paraphrase.compare.pairs import ReadPair
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.errors import InputError
from paraphrase.graders import open_model
from paraphrase.graders.protocol import Model
from paraphrase.inference.models import Models
from paraphrase.options import Options
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.settings import Settings
from paraphrase.timing import stage

TextPair = Sequence[str] | Mapping[str, str]


class Comparer:
    def __init__(self, models: Models, cache: Cache, settings: Settings) -> None:
        self.models = models
        self.cache = cache
        self.settings = settings
        self.sentences = SentenceComparer(models, cache)
        self.articles = ArticleComparer(models, cache, settings, self.sentences)

    def choose(self, values: Mapping[str, Any]) -> Options:
        """A caller's options, checked."""
        try:
            options = Options.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError("invalid_request", f"Option {first['loc'][0]}: {first['msg']}.") from None
        self.model(options)
        return options

    def model(self, options: Options) -> Model:
        return open_model(options.model or self.settings.default_model, self.models)

    def compare(self, pair: TextPair, options: Options, *, matrix: bool = False) -> Verdict:
        model = self._sentence_model(options)
        return self.sentences.compare([self._read_pair(pair, model, options)], model, options, matrix=matrix)[
            0
        ]

    def compare_many(
        self, pairs: Iterable[TextPair], options: Options, *, return_errors: bool = False
    ) -> list[Any]:
        """Verdicts. A refused pair raises, or with `return_errors` has its InputError in its place."""
        model = self._sentence_model(options)
        results: list[Verdict | InputError] = []
        waiting: list[ReadPair | InputError] = []

        def grade_waiting() -> None:
            read = [each for each in waiting if not isinstance(each, InputError)]
            verdicts = iter(self.sentences.compare(read, model, options))
            results.extend(each if isinstance(each, InputError) else next(verdicts) for each in waiting)
            waiting.clear()

        for index, pair in enumerate(pairs):
            # Any number of pairs fits in memory, a batch at a time.
            if len(waiting) == self.settings.max_batch_pairs:
                grade_waiting()
            try:
                waiting.append(self._read_pair(pair, model, options))
            except InputError as error:
                if not return_errors:
                    raise error.within(f"Pair {index}") from None
                waiting.append(error)
        grade_waiting()
        return results

    def compare_articles(
        self, text_a: str, text_b: str, options: Options, *, matrix: bool = False
    ) -> ArticleVerdict:
        return self.articles.compare_texts(text_a, text_b, options, matrix=matrix)

    def _sentence_model(self, options: Options) -> Model:
        if options.ignore:
            raise InputError("invalid_request", "Option ignore is for articles, and these are sentences.")
        return self.model(options)

    def _read_pair(self, pair: TextPair, model: Model, options: Options) -> ReadPair:
        try:
            if isinstance(pair, str):
                raise TypeError
            text_a, text_b = (pair["text_a"], pair["text_b"]) if isinstance(pair, Mapping) else pair
        except (KeyError, TypeError, ValueError):
            raise InputError("invalid_request", "A pair must be two texts: (text_a, text_b).") from None
        with stage("read"):
            return self.sentences.read_pair(text_a, text_b, model, options)
