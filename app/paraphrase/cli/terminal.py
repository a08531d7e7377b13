"""Text as a terminal shows it: wide characters take two columns, and control characters are commands."""

import re
import unicodedata

# Control characters, the marks that reorder a line, and surrogates from a file name that is not UTF-8.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A line may end before any wide character, but should not start with one of these.
CLOSING_MARKS = frozenset("，。、；：？！）》」』】")


def printable(text: str) -> str:
    """One line that can neither move the cursor nor change colours."""
    return UNSAFE.sub("\ufffd", " ".join(text.split()))


def width(text: str) -> int:
    return sum(map(_character_width, text))


def wrap(text: str, columns: int) -> list[str]:
    lines = [""]
    for piece in _unbreakable_pieces(printable(text), columns):
        if width(lines[-1] + piece.rstrip()) > columns:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _unbreakable_pieces(text: str, columns: int) -> list[str]:
    """Words with their following space, single wide characters, and slices of words wider than a line."""
    pieces = [""]
    for character in text:
        piece, size = pieces[-1], _character_width(character)
        if piece and size and character != " ":
            may_break = piece[-1] == " " or size == 2 or _character_width(piece[-1]) == 2
            if (may_break and character not in CLOSING_MARKS) or width(piece) + size > columns:
                pieces.append("")
        pieces[-1] += character
    return pieces


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
