"""The one object behind the Python API, the service and the commands."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from types import TracebackType
from typing import Any, Literal, Self, TypedDict, Unpack, get_args, overload

import numpy as np
from pydantic import ValidationError

from paraphrase import __version__
from paraphrase.cache import open_cache
from paraphrase.compare.articles import compare_articles
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.errors import InputError
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import MAX_SENTENCE_PIECES
from paraphrase.loading import load_models
from paraphrase.mining.examiner import ModelExaminer, Texts
from paraphrase.mining.results import Findings, Unit
from paraphrase.options import Language, LanguageOption, MinGrade, ModelName, Options
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.settings import load_settings
from paraphrase.text.reading import Article, Passage, read_article
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

TextPair = Sequence[str] | Mapping[str, str]

_WARM_UP_PAIRS = (
    ("The service starts in 2 seconds.", "It is about to start."),
    ("服务马上启动。", "服务正在启动。"),
    ("Сервис скоро запустится.", "Сервис запускается."),
)


class OptionValues(TypedDict, total=False):
    language: LanguageOption
    model: ModelName | None
    min_grade: MinGrade
    threshold: float
    explain: bool


class Detector:
    """Says whether texts mean the same. One detector may serve many threads.

    Keyword arguments override the `PARAPHRASE_*` settings: `Detector(device="cpu", models="my-bundle")`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        self._models = load_models(self.settings)
        self._cache = open_cache(self.settings)
        self._sentences = SentenceComparer(self._models, self._cache)

    def compare(
        self, text_a: str, text_b: str, *, matrix: bool = False, **options: Unpack[OptionValues]
    ) -> Verdict:
        """The verdict on two sentences."""
        chosen, model = self._choose(options)
        pair = self._read_pair((text_a, text_b), chosen)
        return self._sentences.compare([pair], model, chosen, matrix=matrix)[0]

    @overload
    def compare_many(
        self,
        pairs: Iterable[TextPair],
        *,
        return_errors: Literal[False] = False,
        **options: Unpack[OptionValues],
    ) -> list[Verdict]: ...

    @overload
    def compare_many(
        self, pairs: Iterable[TextPair], *, return_errors: bool, **options: Unpack[OptionValues]
    ) -> list[Verdict | InputError]: ...

    def compare_many(
        self, pairs: Iterable[TextPair], *, return_errors: bool = False, **options: Unpack[OptionValues]
    ) -> list[Verdict] | list[Verdict | InputError]:
        """A verdict for each pair of sentences, in order.

        A refused pair raises, or with `return_errors` has its error in the place of its verdict.
        """
        chosen, model = self._choose(options)
        results: list[Verdict | InputError] = []
        waiting: list[tuple[Passage, Passage] | InputError] = []
        for index, pair in enumerate(pairs):
            # Any number of pairs fits in memory, a batch at a time.
            if len(waiting) == self.settings.max_batch_pairs:
                results += self._compare_read(waiting, model, chosen)
                waiting = []
            try:
                waiting.append(self._read_pair(pair, chosen))
            except InputError as error:
                if not return_errors:
                    raise error.within(f"Pair {index}") from None
                waiting.append(error)
        return results + self._compare_read(waiting, model, chosen)

    def compare_articles(
        self, text_a: str, text_b: str, *, matrix: bool = False, **options: Unpack[OptionValues]
    ) -> ArticleVerdict:
        """The verdict on two articles, with the passages that match."""
        chosen, model = self._choose(options)
        texts = {"text_a": text_a, "text_b": text_b}
        for field, text in texts.items():
            self._check_article_length(text, field)
        a, b = (self._read_article(text, chosen, field) for field, text in texts.items())
        return compare_articles(self._models, self._cache, a, b, model, chosen, matrix=matrix)

    def mine(
        self,
        texts: Iterable[str],
        against: Iterable[str] | None = None,
        *,
        unit: Unit = "sentence",
        **options: Unpack[OptionValues],
    ) -> Findings:
        """The paraphrases among `texts`, or between them and `against`.

        A text that cannot be read is listed in `skipped`, and the others are still searched.
        """
        # Faiss is large, and only those who mine should wait for it.
        from paraphrase.mining.search import mine

        return mine(examiner_of(self, unit, options), texts, against)

    def info(self) -> dict[str, Any]:
        """What is running, as `GET /info` tells it."""
        return {
            "version": __version__,
            "device": self._models.runtime.device,
            "models": list(self._models.names),
            "parser": self._models.parser_name,
            "cache": self._cache.name,
            "limits": {
                "max_sentence_pieces": MAX_SENTENCE_PIECES,
                "max_article_chars": self.settings.max_article_chars,
                "max_batch_pairs": self.settings.max_batch_pairs,
                "max_mine_texts": self.settings.max_mine_texts,
                "max_body_bytes": self.settings.max_body_bytes,
            },
        }

    def warm_up(self) -> None:
        """Load now all that the first comparison in each language would load."""
        for model in self._models.names:
            for texts in _WARM_UP_PAIRS:
                # Stanza may have models for only some languages.
                with contextlib.suppress(InputError):
                    a, b = (read_article(text) for text in texts)
                    compare_articles(self._models, None, a, b, model, Options())
                    sentences = a.passages[0].sentence, b.passages[0].sentence
                    grade_pairs(Encodings(self._models, None, [], model), [sentences], model)

    def close(self) -> None:
        self._cache.close()
        self._models.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _choose(self, values: OptionValues) -> tuple[Options, ModelName]:
        try:
            options = Options.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError("invalid_request", f"Option {first['loc'][0]}: {first['msg']}.") from None
        names = self._models.names
        if options.model not in (None, *names):
            detail = f"Option model: this bundle has no {options.model}. Use {' or '.join(names)}."
            raise InputError("invalid_request", detail)
        return options, options.model or names[-1]

    def _read_pair(self, pair: TextPair, options: Options) -> tuple[Passage, Passage]:
        try:
            if isinstance(pair, str):
                raise TypeError
            text_a, text_b = (pair["text_a"], pair["text_b"]) if isinstance(pair, Mapping) else pair
        except (KeyError, TypeError, ValueError):
            raise InputError("invalid_request", "A pair must be two texts: (text_a, text_b).") from None
        with stage("read"):
            return self._sentences.read(text_a, options, "text_a"), self._sentences.read(
                text_b, options, "text_b"
            )

    def _compare_read(
        self, read: Sequence[tuple[Passage, Passage] | InputError], model: ModelName, options: Options
    ) -> list[Verdict | InputError]:
        pairs = [each for each in read if not isinstance(each, InputError)]
        verdicts = iter(self._sentences.compare(pairs, model, options))
        return [each if isinstance(each, InputError) else next(verdicts) for each in read]

    def _check_article_length(self, text: object, field: str) -> None:
        limit = self.settings.max_article_chars
        if isinstance(text, str) and len(text) > limit:
            raise InputError(
                "text_too_long",
                f"has {len(text):,} characters, and an article may have {limit:,}.",
                field,
                "article_too_long",
            )

    def _read_article(self, text: str, options: Options, field: str) -> Article:
        with stage("read"):
            return read_article(text, language=options.language, field=field)


def examiner_of(detector: Detector, unit: Unit, values: OptionValues) -> ModelExaminer:
    """The detector as mining uses it. The command gives one to each of its processes."""
    if unit not in get_args(Unit):
        raise InputError("invalid_request", "Option unit: Input should be 'sentence' or 'article'.")
    options, model = detector._choose(values)
    models = detector._models

    def read_whole(text: str) -> tuple[Language, list[Sentence]]:
        detector._check_article_length(text, "The text")
        article = read_article(text, language=options.language, field="The text")
        for passage in article.passages:
            models.parser.check_language(passage.sentence.language)
        return article.language, [passage.sentence for passage in article.passages]

    def compare_whole(pairs: Sequence[Texts]) -> list[ArticleVerdict]:
        return [detector.compare_articles(*pair, **values) for pair in pairs]

    def read_one(text: str) -> tuple[Language, list[Sentence]]:
        try:
            sentence = detector._sentences.read(text, options, "The text").sentence
        except InputError as error:
            if "/paraphrase/article" not in error.detail:
                raise
            detail = "The text is too long for one sentence. Set the unit to article."
            raise InputError(error.code, detail) from None
        return sentence.language, [sentence]

    def embed(sentences: Sequence[Sentence]) -> list[np.ndarray]:
        encodings = Encodings(models, detector._cache, sentences, model)
        return [states.embedding for states in encodings.states(sentences)]

    if unit == "article":
        return ModelExaminer(models.word_vectors, read_whole, compare_whole)
    compare = partial(detector.compare_many, **values)
    return ModelExaminer(models.word_vectors, read_one, compare, embed if model == "hybrid" else None)
