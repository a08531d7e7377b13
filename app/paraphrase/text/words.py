"""A canonical line as words, split much as the Universal Dependencies treebanks split them."""

from functools import cache, lru_cache

import regex

from paraphrase.options import Language
from paraphrase.text import breaking, chinese, simplified
from paraphrase.text.identifying import identify_language
from paraphrase.text.languages import BUILT_IN, profile_of, profiles_within
from paraphrase.text.sentence import Word, WordKind

_EMOJI_PART = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\U000e0020-\U000e007f]*"
_EMOJI_OR_ADDRESS = rf"""
    \p{{Regional_Indicator}}{{2}} | [\d\#*]\u20e3 | {_EMOJI_PART}(?:\u200d{_EMOJI_PART})*
    | https?://[!\#-'*-;=?-~]*[A-Za-z0-9/]
"""
_ANY_OTHER = r"\.+ | -+ | —+ | [?!]+ | \S\p{M}*"
_LETTER = r"[[\p{L}\p{M}]--\p{Han}]"
_LETTERS = rf"{_LETTER}[{_LETTER}\d]*"
_CLITIC = r"(?i:n't|'(?:s|re|ve|ll|d|m))(?![\p{Latin}\d])"
_WORD = regex.compile(
    rf"""
    [A-Za-z]++(?=[ ,]|$)
    | (?P<run>\p{{Han}}+)
    | {_EMOJI_OR_ADDRESS}
    | \d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th|s|-[а-я]{{1,3}})(?!{_LETTER}))?
    | {_LETTER}(?:\.{_LETTER}(?!{_LETTER}))+\.?
    | \p{{Cyrillic}}[{_LETTER}\d]*(?:['\-]\p{{Cyrillic}}{_LETTER}*)*
    | (?<=\w){_CLITIC} | [A-Za-z]+?(?={_CLITIC})
    | {_LETTERS}(?:(?!{_CLITIC})'{_LETTERS})*
    | {_ANY_OTHER}
    """,
    regex.VERBOSE | regex.V1,
)
_UNSPACED = rf"[[{breaking.UNSPACED}]&&[\p{{L}}\p{{M}}]]"
_SPACED = rf"[[\p{{L}}\p{{M}}]--[{breaking.UNSPACED}\p{{Hangul}}]]"
_OTHER_WORD = regex.compile(
    rf"""
    (?P<run>{_UNSPACED}+) | \p{{Hangul}}+ | {_EMOJI_OR_ADDRESS}
    | \d+(?:[.,:٫٬]\d+)*
    | \p{{Latin}}(?:\.\p{{Latin}}(?!{_SPACED}))+\.?
    | \p{{Latin}}{{1,2}}'(?={_SPACED})  # l'eau, qu'il
    | {_SPACED}[{_SPACED}\d]*(?:'{_SPACED}+)*
    | {_ANY_OTHER}
    """,
    regex.VERBOSE | regex.V1,
)
_SYMBOL = regex.compile(r"[\p{Extended_Pictographic}%‰]|.\u20e3")
_PUNCTUATION = regex.compile(r"[\p{P}`]+\p{M}*")
_HAS_LETTER = regex.compile(r"\p{L}")
_LONGEST_REMEMBERED = 40


def stem(key: str, language: Language) -> str:
    """The stem of a lower-cased word."""
    return profile_of(language).stem(key)


def _kind(key: str, language: Language) -> WordKind:
    profiles = profiles_within(language)
    if _SYMBOL.match(key):
        return "symbol"
    if any(profile.is_negation(key) for profile in profiles):
        return "negation"
    # Its sentence decides whether a numeral counts anything: "no one" does not.
    if key[0].isdecimal() or any(profile.is_numeral(key) for profile in profiles):
        return "number"
    if _HAS_LETTER.search(key):
        return "word"
    return "punctuation" if _PUNCTUATION.fullmatch(key) else "symbol"


def _describe(form: str, language: Language) -> tuple[str, str, WordKind]:
    key = form.lower()
    return key, stem(key, language), _kind(key, language)


_remember = lru_cache(maxsize=30_000)(_describe)


def make_word(form: str, language: Language, start: int = 0) -> Word:
    describe = _remember if len(form) <= _LONGEST_REMEMBERED else _describe
    return Word(*describe(form, language), start, start + len(form))


def split_words(line: str, language: Language) -> tuple[Word, ...]:
    """Every character of the line but its spaces is in exactly one word."""
    words = []
    is_built_in = language in BUILT_IN
    for match in (_WORD if is_built_in else _OTHER_WORD).finditer(line):
        start = match.start()
        if match.lastgroup is None:
            words.append(make_word(match[0], language, start))
            continue
        for form in chinese.segment(match[0]) if is_built_in else breaking.segment(match[0], language):
            words.append(make_word(form, language, start))
            start += len(form)
    return tuple(words)


def is_function_word(word: Word, language: Language = BUILT_IN[0]) -> bool:
    return word.key in _function_words(language)


@cache
def _function_words(language: Language) -> frozenset[str]:
    return frozenset().union(*(profile.function_words for profile in profiles_within(language)))


def warm_up() -> None:
    """Load the Chinese tables and the language identifier, which would otherwise delay a first text."""
    identify_language("ein erster Text")
    chinese.segment(simplified.fold("臺灣學習"))
