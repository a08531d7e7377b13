"""Rich Text Format. striprtf reads it, once tracked deletions and footnotes have been put in their places."""

import re

from paraphrase.documents.refusals import MEGABYTE, too_large

MAX_CHARS = 8 * MEGABYTE
_PICTURE_DATA = re.compile(r"(?<![0-9a-fA-F])(?:[0-9a-fA-F]{60,}+\s*+){3,}+")
# From the word that starts it to the end of its group, or to the word that stops it.
_DELETED_OR_HIDDEN = re.compile(
    r"(\\\\)|\\(deleted|v)1?(?![a-z\d])(?:[^\\{}]|\\(?!(?:\2)0|plain).)*+", re.DOTALL
)
_GROUPING = re.compile(r"\{(?:\\\*)?\\footnote(?![a-z])|\\.|[{}]", re.DOTALL)


def read_rtf(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    source = _PICTURE_DATA.sub("", data.decode("latin-1"))
    if len(source) > MAX_CHARS:
        raise too_large(f"without its pictures, RTF may have {MAX_CHARS // MEGABYTE} MB")
    source = _DELETED_OR_HIDDEN.sub(lambda found: found[1] or "", source)
    # striprtf would put a link's address after its text.
    source = re.sub(r'HYPERLINK(?= +["\\])', "", source)
    # Some programs write the code page's bytes as they are.
    source = re.sub("[\x80-\xff]", lambda found: f"\\'{ord(found[0]):x}", _notes_last(source))
    text = rtf_to_text(re.sub(r"\\(?:nest)?cell(?![a-z])", r"\\tab", source), errors="replace")
    return "\n\n".join(filter(None, map(str.strip, text.split("\n"))))


def _notes_last(source: str) -> str:
    body, notes = [], []
    depth = position = 0
    note: tuple[int, int] | None = None  # where the open footnote's text starts, and how deep
    for token in _GROUPING.finditer(source):
        if token[0].startswith("{"):
            depth += 1
            if len(token[0]) > 1 and not note:
                body.append(source[position : token.start()])
                note = token.end(), depth
        elif token[0] == "}":
            if note and note[1] == depth:
                notes.append(rf"\par{{{source[note[0] : token.end()]}")
                note, position = None, token.end()
            if not (depth := depth - 1):
                return "".join([*body, source[position : token.start()], *notes, "}"])
    raise EOFError
