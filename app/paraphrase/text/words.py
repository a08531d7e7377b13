"""A canonical line as words, split much as the Universal Dependencies treebanks split them."""

import threading
from functools import lru_cache

import regex
import Stemmer

from paraphrase.options import Language
from paraphrase.text import chinese, english, russian, simplified
from paraphrase.text.numbers import is_numeral
from paraphrase.text.sentence import Word, WordKind

_EMOJI_PART = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\U000e0020-\U000e007f]*"
_LETTER = r"[[\p{L}\p{M}]--\p{Han}]"
_LETTERS = rf"{_LETTER}[{_LETTER}\d]*"
_CLITIC = r"(?i:n't|'(?:s|re|ve|ll|d|m))(?![\p{Latin}\d])"
_WORD = regex.compile(
    rf"""
    [A-Za-z]++(?=[ ,]|$)
    | (?P<han>\p{{Han}}+)
    | \p{{Regional_Indicator}}{{2}} | [\d\#*]\u20e3 | {_EMOJI_PART}(?:\u200d{_EMOJI_PART})*
    | https?://[!\#-'*-;=?-~]*[A-Za-z0-9/]
    | \d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th|s|-[а-я]{{1,3}})(?!{_LETTER}))?
    | {_LETTER}(?:\.{_LETTER}(?!{_LETTER}))+\.?
    | \p{{Cyrillic}}[{_LETTER}\d]*(?:['\-]\p{{Cyrillic}}{_LETTER}*)*
    | (?<=\w){_CLITIC} | [A-Za-z]+?(?={_CLITIC})
    | {_LETTERS}(?:(?!{_CLITIC})'{_LETTERS})*
    | \.+ | -+ | —+ | [?!]+ | \S\p{{M}}*
    """,
    regex.VERBOSE | regex.V1,
)
_SYMBOL = regex.compile(r"[\p{Extended_Pictographic}%‰]|.\u20e3")
_PUNCTUATION = regex.compile(r"[\p{P}`]+\p{M}*")
_HAS_LETTER = regex.compile(r"\p{L}")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")

_NEGATIONS = english.NEGATIONS | russian.NEGATIONS
_FUNCTION_WORDS = english.FUNCTION_WORDS | russian.FUNCTION_WORDS | chinese.FUNCTION_WORDS

_ENGLISH_STEMMER = Stemmer.Stemmer("english", 0)
_RUSSIAN_STEMMER = Stemmer.Stemmer("russian", 0)
_stemming = threading.Lock()  # a stemmer keeps state between calls
_LONGEST_REMEMBERED = 40


def stem(key: str, language: Language) -> str:
    """The stem of a lower-cased word. Its own script counts for more than the language around it."""
    is_russian = _CYRILLIC.search(key) if not key.isascii() else False
    if language == "zh" and not is_russian and not key.isascii():
        return key
    with _stemming:
        return str((_RUSSIAN_STEMMER if is_russian else _ENGLISH_STEMMER).stemWord(key)) or key


def _kind(key: str) -> WordKind:
    if _SYMBOL.match(key):
        return "symbol"
    if key in _NEGATIONS or chinese.is_negation(key):
        return "negation"
    if key[0].isdecimal() or is_numeral(key):
        return "number"
    if _HAS_LETTER.search(key):
        return "word"
    return "punctuation" if _PUNCTUATION.fullmatch(key) else "symbol"


def _describe(form: str, language: Language) -> tuple[str, str, WordKind]:
    key = form.lower()
    return key, stem(key, language), _kind(key)


_remember = lru_cache(maxsize=30_000)(_describe)


def make_word(form: str, language: Language, start: int = 0) -> Word:
    describe = _remember if len(form) <= _LONGEST_REMEMBERED else _describe
    return Word(*describe(form, language), start, start + len(form))


def split_words(line: str, language: Language) -> tuple[Word, ...]:
    """Every character of the line but its spaces is in exactly one word."""
    words = []
    for match in _WORD.finditer(line):
        start = match.start()
        if match.lastgroup is None:
            words.append(make_word(match[0], language, start))
            continue
        for form in chinese.segment(match[0]):
            words.append(make_word(form, language, start))
            start += len(form)
    return tuple(words)


def is_function_word(word: Word) -> bool:
    return word.key in _FUNCTION_WORDS


def warm_up() -> None:
    """Load the Chinese tables, which would otherwise delay the first Chinese text."""
    chinese.segment(simplified.fold("臺灣學習"))
