"""The one object behind the Python API, the service and the commands."""

import contextlib
from collections.abc import Iterable, Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self, TypedDict, Unpack, overload

from paraphrase import __version__
from paraphrase.cache import open_cache
from paraphrase.compare.articles.judging import judge
from paraphrase.compare.articles.prepared import prepare_article
from paraphrase.compare.comparer import Comparer, TextPair
from paraphrase.errors import InputError, SetupError
from paraphrase.graders import model_names, open_model
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import MAX_SENTENCE_PIECES
from paraphrase.loading import load_models
from paraphrase.mining.on_cores import mine_on_cores
from paraphrase.mining.results import Findings, Unit
from paraphrase.mining.task import Task
from paraphrase.options import LanguageOption, MinGrade, ModelName
from paraphrase.results import ArticleVerdict, Verdict
from paraphrase.settings import load_settings
from paraphrase.store.results import CollectionInfo
from paraphrase.store.store import Store

if TYPE_CHECKING:
    from paraphrase.store.collection import Collection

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
    ignore: Sequence[str]


class Detector:
    """Says whether texts mean the same. One detector may serve many threads.

    Keyword arguments override the `PARAPHRASE_*` settings: `Detector(device="cpu", models="my-bundle")`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        self._models = load_models(self.settings)
        try:
            self._default_model = open_model(self.settings.default_model, self._models).name
        except InputError as error:
            raise SetupError(f"PARAPHRASE_DEFAULT_MODEL cannot be used. {error}") from None
        self._cache = open_cache(self.settings)
        self._comparer = Comparer(self._models, self._cache, self.settings)
        self._store = Store(self._comparer, self.mine)

    def compare(
        self, text_a: str, text_b: str, *, matrix: bool = False, **options: Unpack[OptionValues]
    ) -> Verdict:
        """The verdict on two sentences."""
        return self._comparer.compare((text_a, text_b), self._comparer.choose(options), matrix=matrix)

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
        return self._comparer.compare_many(pairs, self._comparer.choose(options), return_errors=return_errors)

    def compare_articles(
        self, text_a: str, text_b: str, *, matrix: bool = False, **options: Unpack[OptionValues]
    ) -> ArticleVerdict:
        """The verdict on two articles, with the passages that match."""
        return self._comparer.compare_articles(text_a, text_b, self._comparer.choose(options), matrix=matrix)

    def mine(
        self,
        texts: Iterable[str],
        against: Iterable[str] | None = None,
        *,
        unit: Unit = "sentence",
        passages: bool = False,
        progress: bool = False,
        **options: Unpack[OptionValues],
    ) -> Findings:
        """The paraphrases among `texts`, or between them and `against`.

        A text that cannot be read is listed in `skipped`, and the others are still searched.
        With `passages`, articles that share a lifted passage are listed too, however unlike the wholes are.
        A large collection takes every core (`workers=1` keeps to this process), and `progress` draws bars.
        """
        task = Task(unit, self._comparer.choose(options), passages)
        return mine_on_cores(self._comparer, _open_comparer, task, texts, against, progress)

    def collection(
        self, name: str, *, unit: Unit | None = None, ignore: Iterable[str] | None = None, create: bool = True
    ) -> "Collection":
        """A standing collection. `unit` and `ignore` shape a new one, and must agree with one that exists."""
        return self._store.collection(name, unit, ignore, create=create)

    def collections(self) -> list[CollectionInfo]:
        return self._store.list()

    def info(self) -> dict[str, Any]:
        """What is running, as `GET /info` tells it."""
        return {
            "version": __version__,
            "device": self._models.runtime.device,
            "models": model_names(self._models),
            "default_model": self._default_model,
            "languages": list(self._models.coverage.languages),
            "terms": self._models.bundle.manifest.terms,
            "parser": self._models.parser_name,
            "cache": self._cache.name,
            "limits": {
                "max_sentence_pieces": MAX_SENTENCE_PIECES,
                "max_article_chars": self.settings.max_article_chars,
                "max_batch_pairs": self.settings.max_batch_pairs,
                "max_mine_texts": self.settings.max_mine_texts,
                "max_collection_texts": self.settings.max_collection_texts,
                "max_body_bytes": self.settings.max_body_bytes,
            },
        }

    def warm_up(self) -> None:
        """Load now all that the first comparison in each language would load."""
        # Models from a download load when they are first asked for, unless they are the default.
        for name in {*self._models.names, self._default_model} & set(model_names(self._models)):
            model = open_model(name, self._models)
            for texts in _WARM_UP_PAIRS:
                # Stanza may have models for only some languages.
                with contextlib.suppress(InputError):
                    a, b = (prepare_article(text) for text in texts)
                    judge(self._models, None, a, b, model)
                    sentences = a.sentences[0], b.sentences[0]
                    grade_pairs(Encodings(self._models, None, [], ()), [sentences], model.sentences)

    def close(self) -> None:
        self._store.close()
        self._cache.close()
        self._models.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


def _open_comparer(settings: dict[str, Any]) -> Comparer:
    return Detector(**settings)._comparer
