"""From two texts as sent to the two sentences that are judged. Training reads its pairs here too."""

import re
from dataclasses import replace
from typing import NamedTuple

from paraphrase.errors import InputError
from paraphrase.inference.models import MAX_SENTENCE_PIECES, Models
from paraphrase.options import LanguageOption
from paraphrase.results import LeftOut, LeftOutSpan, Span
from paraphrase.text.frames import Framed, set_aside_frames
from paraphrase.text.identifying import shared_language
from paraphrase.text.offsets import Edit, NormalText
from paraphrase.text.reading import Passage, read_sentence
from paraphrase.text.reconciling import reconcile
from paraphrase.text.sentence import Sentence, Word

# No frame is looked for in a longer text, which is then refused at once.
MAX_FRAMED_CHARS = 200_000
_SURROGATE = re.compile("[\ud800-\udfff]")


class ReadPair(NamedTuple):
    a: Passage
    b: Passage
    left_out: LeftOut | None = None


class _Known(NamedTuple):
    models: Models

    def is_ordinary(self, word: Word) -> bool:
        return bool(self.models.lexicon.synonyms(word.stem))

    def is_seen(self, word: Word) -> bool:
        return bool(self.models.word_vectors.weights(Sentence(word.key, "en", (word,), ()))[0] < 1)


def read_alone(models: Models, text: str, language: LanguageOption, field: str) -> Passage:
    passage = read_sentence(text, language=language, field=field)
    models.check_languages([passage.sentence], field)
    if models.is_too_long(passage.sentence):
        cause = f"is over the limit of {MAX_SENTENCE_PIECES} word pieces for a sentence."
        raise InputError("text_too_long", cause, field, "sentence_too_long")
    return passage


def read_pair(
    models: Models,
    text_a: str,
    text_b: str,
    languages: tuple[LanguageOption, LanguageOption] = ("auto", "auto"),
) -> ReadPair:
    texts = text_a, text_b
    frames = set_aside_frames(*texts) if all(map(may_have_frame, texts)) else (None, None)
    a, b = (
        _read_inside(models, text, frame, language, field)
        for text, frame, language, field in zip(texts, frames, languages, ("text_a", "text_b"), strict=True)
    )
    # One short text may pass for a neighbouring language, which the two together do not.
    if languages == ("auto", "auto") and (shared := shared_language(a.sentence, b.sentence)):
        return read_pair(models, text_a, text_b, (shared, shared))
    alike = reconcile(a, b, _Known(models))
    # Short forms grow when they are spelled out.
    if alike != (a, b) and not any(models.is_too_long(each.sentence) for each in alike):
        a, b = alike
    left_a, left_b = map(_left_out, texts, frames)
    return ReadPair(a, b, LeftOut(a=left_a, b=left_b) if left_a or left_b else None)


def may_have_frame(text: object) -> bool:
    return isinstance(text, str) and len(text) <= MAX_FRAMED_CHARS and not _SURROGATE.search(text)


def _read_inside(
    models: Models, text: str, frame: Framed | None, language: LanguageOption, field: str
) -> Passage:
    if not frame or not frame.left_out:
        return read_alone(models, text, language, field)
    inner = read_alone(models, text[frame.start : frame.end], language, field)
    whole = Span(
        start=inner.whole.start + frame.start, end=inner.whole.end + frame.start, text=inner.whole.text
    )
    line = NormalText(inner.line.text, ([Edit(0, 0, 0, frame.start)], *inner.line.passes))
    return replace(inner, whole=whole, sent=text, line=line)


def _left_out(text: str, frame: Framed | None) -> list[LeftOutSpan]:
    parts = frame.left_out if frame else []
    return [LeftOutSpan(start=start, end=end, text=text[start:end], kind=kind) for start, end, kind in parts]
