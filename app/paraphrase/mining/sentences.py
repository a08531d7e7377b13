"""Describes and judges texts that the sentence model reads whole: a line, a question or a short ticket."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraphrase import cancelling
from paraphrase.compare.comparer import Comparer
from paraphrase.compare.pairs import may_have_frame
from paraphrase.errors import InputError
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.word_vectors import unit
from paraphrase.mining.examiner import Description, Judgement, Text, Texts, key_of, parts, worth_of
from paraphrase.mining.sketches import meaning_of, sketch_of
from paraphrase.mining.vectors import pack
from paraphrase.options import Options
from paraphrase.results import LeftOut, LeftOutSpan, Verdict
from paraphrase.text.frames import without_courtesies
from paraphrase.text.reading import read_article
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

_MOST_PARTS = 8
_LEAST_PART_WORDS = 4
_MAY_DIVIDE = re.compile(r"[.?!。？！\n]\W*\w")
_EXACT_KINDS = ("number", "literal", "name")


class _Reading(NamedTuple):
    whole: Sentence
    parts: list[Sentence]  # its sentences, or just itself


class SentenceExaminer:
    """Keeps no text between calls: reading one again is cheap, and keeping its words is not."""

    def __init__(self, comparer: Comparer, options: Options) -> None:
        self.comparer, self.options = comparer, options
        self._model = comparer.model(options)
        self._has_template = comparer.articles.template(options) is not None

    def describe(self, texts: Sequence[Text]) -> Iterator[Description | InputError]:
        for part in parts(texts):
            readings = [self._try_to_read(text.sent) for text in part]
            sentences = [one for each in readings if isinstance(each, _Reading) for one in each.parts]
            meanings = iter(self._meanings(sentences))
            for each in readings:
                if isinstance(each, InputError):
                    yield each
                else:
                    yield self._describe(each, np.array([next(meanings) for _ in each.parts]))

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Judgement]:
        for part in parts(pairs):
            verdicts = self.compare(part, explain=False)
            found = [pair for pair, each in zip(part, verdicts, strict=True) if each and each.is_paraphrase]
            # The grades are remembered, so this costs only the evidence.
            explained = dict(zip(found, self.compare(found, explain=True), strict=True))
            for pair, verdict in zip(part, verdicts, strict=True):
                worth = worth_of(verdict.probability, self.options) if verdict else 0.0
                if full := explained.get(pair):
                    yield Judgement(worth, full if self.options.explain else verdict, _is_one_matter(full))
                else:
                    yield Judgement(worth)

    def compare(self, pairs: Sequence[Texts], *, explain: bool) -> list[Verdict | None]:
        """None for two texts that are too long together."""
        options = self.options.model_copy(update={"explain": explain, "ignore": ()})
        ignored = [[self._ignored_in(text.sent) for text in pair] for pair in pairs]
        kept = [
            (_blanked(a.sent, in_a), _blanked(b.sent, in_b))
            for (a, b), (in_a, in_b) in zip(pairs, ignored, strict=True)
        ]
        verdicts = self.comparer.compare_many(kept, options, return_errors=True)
        return [
            None if isinstance(verdict, InputError) else _leaving_out(verdict, *spans)
            for verdict, spans in zip(verdicts, ignored, strict=True)
        ]

    def _try_to_read(self, text: str) -> _Reading | InputError:
        try:
            with stage("read"):
                return self._read(text)
        except InputError as error:
            error.detail = error.worded(sentence_too_long="Set the unit to article.")
            return error.with_traceback(None)

    def _read(self, text: str) -> _Reading:
        if may_have_frame(text):
            text = _blanked(text, self._ignored_in(text))
            text = text[slice(*without_courtesies(text))] or text
        whole = self.comparer.sentences.read(text, self._model, self.options, "The text").sentence
        passages = read_article(text, language=whole.language).passages if _MAY_DIVIDE.search(text) else []
        is_divided = 1 < len(passages) <= _MOST_PARTS
        return _Reading(whole, [each.sentence for each in passages] if is_divided else [whole])

    def _ignored_in(self, text: str) -> list[LeftOutSpan]:
        if not self._has_template:
            return []
        left_out = self.comparer.articles.prepare(text, self.options, "The text").left_out
        return [span for span in left_out if span.kind == "template"]

    def _meanings(self, sentences: list[Sentence]) -> Sequence[np.ndarray] | np.ndarray:
        models = self.comparer.models
        if self._model.embed and sentences:
            return self._model.embed(sentences, Encodings(models, self.comparer.cache, sentences, ["states"]))
        return [unit(meaning_of([each], models.word_vectors)) for each in sentences]

    def _describe(self, reading: _Reading, meanings: np.ndarray) -> Description:
        cancelling.check()
        with stage("neighbours"):
            word_vectors = self.comparer.models.word_vectors
            sketches = np.array([sketch_of([each], word_vectors, by_letters=True) for each in reading.parts])
            if len(reading.parts) > 1:
                # The whole is the sum of its parts, so that no word is encoded twice.
                sizes = np.array([len(each.words) for each in reading.parts])
                is_kept = sizes >= _LEAST_PART_WORDS
                sketches = np.vstack([sketches.sum(axis=0), sketches[is_kept]])
                meanings = np.vstack([sizes @ meanings, meanings[is_kept]])
            return Description(key_of([reading.whole.text]), pack(reading.whole.language, sketches, meanings))


def _is_one_matter(verdict: Verdict) -> bool:
    """The model may let another name or figure pass. Two orders, or two products, are still two matters."""
    differences = verdict.evidence.differences if verdict.evidence else []
    return not any(each.kind in _EXACT_KINDS and each.a and each.b for each in differences)


def _blanked(text: str, spans: list[LeftOutSpan]) -> str:
    """Spaces stand for what is left out, so offsets hold."""
    for span in spans:
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return text


def _leaving_out(verdict: Verdict, a: list[LeftOutSpan], b: list[LeftOutSpan]) -> Verdict:
    if not (a or b):
        return verdict
    before = verdict.left_out or LeftOut(a=[], b=[])
    a, b = (sorted(spans, key=lambda span: span.start) for spans in (a + before.a, b + before.b))
    return verdict.model_copy(update={"left_out": LeftOut(a=a, b=b)})
