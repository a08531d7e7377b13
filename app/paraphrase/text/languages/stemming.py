"""Snowball's stemmers, safe to call from any thread."""

import threading
from collections.abc import Callable

import regex
import Stemmer

_CYRILLIC = regex.compile(r"\p{Cyrillic}")


def stemmer_of(language: str) -> Callable[[str], str]:
    """Words stay whole in a language that Snowball does not know."""
    try:
        stemmer = Stemmer.Stemmer("no" if language == "nb" else language, 0)
    except KeyError:
        return str
    turn = threading.Lock()  # a stemmer keeps state between calls

    def stem(key: str) -> str:
        with turn:
            return str(stemmer.stemWord(key)) or key

    return stem


_english, _russian = stemmer_of("en"), stemmer_of("ru")


def is_cyrillic(key: str) -> bool:
    return not key.isascii() and bool(_CYRILLIC.search(key))


def stem_by_script(key: str) -> str:
    """For the built-in languages, where a word's own script counts for more than the language around it."""
    return _russian(key) if is_cyrillic(key) else _english(key)
