"""Whether a run of letters is a word."""

import zlib
from functools import cache, lru_cache

import numpy as np
from spellchecker import SpellChecker


@lru_cache(maxsize=4096)
def is_listed(key: str) -> bool:
    """In the English dictionary, or the much smaller Russian one. `key` is lower-cased."""
    codes = _codes("en" if key.isascii() else "ru")
    code = np.uint32(zlib.crc32(key.encode()))
    return bool(codes[min(int(codes.searchsorted(code)), len(codes) - 1)] == code)


@cache
def _codes(language: str) -> np.ndarray:
    """Checksums take a thirtieth of the words' own memory."""
    words = SpellChecker(language).word_frequency.keys()
    return np.sort(np.fromiter((zlib.crc32(word.replace("ё", "е").encode()) for word in words), np.uint32))
