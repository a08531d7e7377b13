"""From a text as sent to the sentences that the models read, and back."""

import unicodedata
from dataclasses import dataclass

import regex

from paraphrase.errors import InputError
from paraphrase.options import Language, LanguageOption
from paraphrase.results import Span
from paraphrase.text.canonical import canonical_line
from paraphrase.text.identifying import identify_language, identify_passage
from paraphrase.text.language import detect_language
from paraphrase.text.languages import BUILT_IN, name_of
from paraphrase.text.normalise import BLANK, MAX_MARKS, normalise
from paraphrase.text.numbers import find_numbers
from paraphrase.text.offsets import NormalText
from paraphrase.text.sentence import Sentence
from paraphrase.text.splitting import split_passages
from paraphrase.text.words import split_words

# No 250 word pieces are this long. The exact count needs the bundle's vocabulary and comes later.
_MAX_SENTENCE_CHARS = 5000

_VISIBLE = regex.compile(rf"[^{BLANK}]")
_MARK = r"[\p{M}--\p{Default_Ignorable_Code_Point}]"
_MARK_FLOOD = regex.compile(rf"{_MARK}(?:[{BLANK}]*+{_MARK}){{{MAX_MARKS}}}", regex.V1)
_HAN = regex.compile(r"\p{Han}")
_READABLE = regex.compile(r"[^\s\p{P}\p{M}`]|[\p{Extended_Pictographic}\u20e3]")


@dataclass(frozen=True)
class Passage:
    """A sentence, and where it stands in the text as sent."""

    sentence: Sentence
    whole: Span
    sent: str  # the whole text
    line: NormalText  # `sentence.text`, with the way back to `sent`

    def span(self, start: int, end: int) -> Span:
        """`sentence.text[start:end]` as it was sent."""
        return _span(self.sent, *self.line.source(start, end))


@dataclass(frozen=True)
class Article:
    text: str  # as sent
    language: Language
    passages: list[Passage]


def read_sentence(text: str, *, language: LanguageOption = "auto", field: str = "text") -> Passage:
    """Read the whole text as one sentence. `field` names it in an `InputError`."""
    _check_string(text, field)
    if (
        len(text) > _MAX_SENTENCE_CHARS
        and _VISIBLE.subn("", text, _MAX_SENTENCE_CHARS)[1] == _MAX_SENTENCE_CHARS
    ):
        raise InputError("text_too_long", "is too long for one sentence.", field, "sentence_too_long")
    normal, language = _read(text, language, field)
    return make_passage(text, normal, language)


def read_article(text: str, *, language: LanguageOption = "auto", field: str = "text") -> Article:
    """Read the text as one or more passages, each in its own language unless `language` forces one."""
    _check_string(text, field)
    normal, main = _read(text, language, field)
    passages = []
    for start, end in split_passages(normal.text, main):
        piece = normal.cut(start, end)
        if _READABLE.search(piece.text):
            own = identify_passage(piece.text, main) if language == "auto" else main
            passages.append(make_passage(text, piece, own))
    return Article(text, main, passages)


def _check_string(text: object, field: str) -> None:
    if not isinstance(text, str):
        raise InputError("invalid_request", f"must be a string, not {type(text).__name__}.", field)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            "invalid_request",
            f"has a lone surrogate at position {error.start}: half of a character. "
            "Send valid Unicode, and do not cut text inside an emoji.",
            field,
        ) from None


def _read(text: str, language: LanguageOption, field: str) -> tuple[NormalText, Language]:
    if not text.isascii() and _MARK_FLOOD.search(text):
        raise InputError(
            "text_too_long",
            f"piles more than {MAX_MARKS} combining marks on one character. Remove them.",
            field,
        )
    normal = normalise(text)
    if not _READABLE.search(normal.text):
        raise InputError(
            "blank_text",
            "has nothing to read, only spaces, invisible marks or punctuation. Send some words.",
            field,
        )
    return normal, choose_language(text, normal, language, field)


def choose_language(sent: str, normal: NormalText, option: LanguageOption, field: str) -> Language:
    """Whether that language is installed is asked later, of the models."""
    if option == "auto":
        if language := identify_language(normal.text, sent):
            return language
        raise InputError("unsupported_language", "is mainly in a script that is not supported.", field)
    if option in BUILT_IN and detect_language(normal.text) is None:
        cause = f"is mainly in a script that {name_of(option)} does not use. Leave `language` at auto."
        raise InputError("unsupported_language", cause, field)
    if option not in BUILT_IN and name_of(option) is None:
        raise InputError("invalid_request", f"Option language: {option} is not an ISO 639-1 code.")
    return option


def make_passage(sent: str, piece: NormalText, language: Language) -> Passage:
    """`piece` is `normalise(sent)`, or a cut or rewriting of it, and holds at least one word."""
    line = canonical_line(piece if language in BUILT_IN else _unfolded(sent, piece), language)
    words = split_words(line.text, language)
    sentence = Sentence(line.text, language, words, find_numbers(line.text, words, language))
    return Passage(sentence, _span(sent, *piece.source(0, len(piece.text))), sent, line)


def _unfolded(sent: str, piece: NormalText) -> NormalText:
    """Normalising simplifies Han characters, and Japanese needs its own back."""

    def as_sent(character: regex.Match) -> str:
        own = unicodedata.normalize("NFKC", sent[slice(*piece.source(*character.span()))])
        return own if _HAN.fullmatch(own) else character[0]

    return piece.respell(_HAN.sub(as_sent, piece.text))


def _span(sent: str, start: int, end: int) -> Span:
    end += sent.startswith("\ufe0f", end)  # the selector that draws ❤ as an emoji
    return Span(start=start, end=end, text=sent[start:end])
