"""Tells when two spellings are one text."""

from paraphrase.text.canonical import canonical_line
from paraphrase.text.language import detect_language
from paraphrase.text.normalise import normalise


def text_key(text: str) -> str:
    """The same for texts that differ only in case, spaces, quotes, a final full stop and the like."""
    normal = normalise(text)
    return canonical_line(normal, detect_language(normal.text) or "en").text.casefold()
