"""All that mining asks of the models: to describe texts, and to judge pairs."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar, get_args

import numpy as np

from paraphrase import cancelling
from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.inference.encodings import Encodings
from paraphrase.mining.results import Unit
from paraphrase.mining.vectors import join, sketch_and_meaning
from paraphrase.options import Language, Options
from paraphrase.results import Verdict
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

Item = TypeVar("Item")
Texts = tuple[str, str]

_ITEMS_AT_ONCE = 128
_CHARS_AT_ONCE = 100_000


class Description(NamedTuple):
    key: bytes  # the same for texts that read the same
    language: Language
    vector: np.ndarray


class Examiner(Protocol):
    """Both methods take any number of items, and answer in order."""

    def describe(self, texts: Sequence[str]) -> Iterator[Description | InputError]: ...

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Verdict | None]:
        """None stands for a pair that is no paraphrase."""


class ModelExaminer:
    """Keeps no text between calls: reading one again is cheap, and keeping its words is not."""

    def __init__(self, comparer: Comparer, unit: Unit, options: Options) -> None:
        if unit not in get_args(Unit):
            raise InputError("invalid_request", "Option unit: Input should be 'sentence' or 'article'.")
        self.comparer, self.unit, self.options = comparer, unit, options
        self.model = comparer.model(options)
        self.word_vectors = comparer.models.word_vectors
        # Gives single sentences a better meaning than the sum of their word vectors.
        self.embed = self._embed if unit == "sentence" and self.model.embed else None

    def read(self, text: str) -> tuple[Language, list[Sentence]]:
        if self.unit == "article":
            article = self.comparer.read_article(text, self.options, "The text")
            return article.language, [passage.sentence for passage in article.passages]
        try:
            sentence = self.comparer.sentences.read(text, self.model, self.options, "The text").sentence
        except InputError as error:
            error.detail = error.worded(sentence_too_long="Set the unit to article.")
            raise
        return sentence.language, [sentence]

    def compare(self, pairs: Sequence[Texts]) -> Sequence[Verdict]:
        if self.unit == "article":
            return [self.comparer.compare_articles(*pair, self.options) for pair in pairs]
        return self.comparer.compare_many(pairs, self.options)

    def _embed(self, sentences: Sequence[Sentence]) -> np.ndarray:
        assert self.model.embed
        kinds = self.model.sentences.encodings
        return self.model.embed(
            sentences, Encodings(self.comparer.models, self.comparer.cache, sentences, kinds)
        )

    def describe(self, texts: Sequence[str]) -> Iterator[Description | InputError]:
        for part in parts(texts):
            readings = [self._try_to_read(text) for text in part]
            firsts = [each[1][0] for each in readings if not isinstance(each, InputError)]
            embeddings = iter(self.embed(firsts) if self.embed else ())
            for reading in readings:
                if isinstance(reading, InputError):
                    yield reading
                else:
                    yield self._describe(*reading, next(embeddings, None))

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Verdict | None]:
        for part in parts(pairs):
            yield from (verdict if verdict.is_paraphrase else None for verdict in self.compare(part))

    def _try_to_read(self, text: str) -> tuple[Language, list[Sentence]] | InputError:
        try:
            return self.read(text)
        except InputError as error:
            return error.with_traceback(None)

    def _describe(
        self, language: Language, sentences: list[Sentence], embedding: np.ndarray | None
    ) -> Description:
        cancelling.check()
        with stage("neighbours"):
            sketch, meaning = sketch_and_meaning(sentences, self.word_vectors)
        lines = "\n".join(sentence.text for sentence in sentences)
        key = hashlib.blake2b(lines.encode(), digest_size=16).digest()
        return Description(key, language, join(sketch, meaning if embedding is None else embedding))


def parts(items: Sequence[Item]) -> Iterator[list[Item]]:
    """Runs of texts or of pairs, each a fraction of a second's work."""
    part: list[Item] = []
    size = 0
    for item in items:
        part.append(item)
        size += sum(map(len, item)) if isinstance(item, tuple) else len(str(item))
        if len(part) == _ITEMS_AT_ONCE or size >= _CHARS_AT_ONCE:
            yield part
            part, size = [], 0
    if part:
        yield part
