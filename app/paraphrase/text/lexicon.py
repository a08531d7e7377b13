"""Synonyms and antonyms of all three languages, from stem to stems."""

import gzip
import json
import zlib
from collections.abc import Collection, Mapping

from paraphrase.errors import SetupError


class Lexicon:
    """Each entry is one space-joined string, which takes far less memory than a set."""

    def __init__(
        self, synonyms: Mapping[str, Collection[str]], antonyms: Mapping[str, Collection[str]]
    ) -> None:
        self._synonyms = _pack(synonyms)
        self._antonyms = _pack(antonyms)

    @classmethod
    def empty(cls) -> "Lexicon":
        return cls({}, {})

    @classmethod
    def from_bytes(cls, content: bytes) -> "Lexicon":
        lexicon = cls.empty()
        try:
            tables = json.loads(gzip.decompress(content))
            lexicon._synonyms, lexicon._antonyms = dict(tables["synonyms"]), dict(tables["antonyms"])
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise SetupError(f"The bundle's lexicon is damaged ({error}). Restore the bundle.") from error
        return lexicon

    def to_bytes(self) -> bytes:
        tables = {"synonyms": self._synonyms, "antonyms": self._antonyms}
        text = json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
        return gzip.compress(text.encode(), mtime=0)

    def synonyms(self, stem: str) -> Collection[str]:
        return self._synonyms.get(stem, "").split()

    def antonyms(self, stem: str) -> Collection[str]:
        return self._antonyms.get(stem, "").split()


def _pack(table: Mapping[str, Collection[str]]) -> dict[str, str]:
    return {stem: " ".join(sorted(table[stem])) for stem in sorted(table) if table[stem]}
