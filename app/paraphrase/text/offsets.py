"""Text that remembers where each of its characters came from."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import regex


class Edit(NamedTuple):
    """`[start, end)` of a rewritten text stands for `[old_start, old_end)` of the text before."""

    start: int
    end: int
    old_start: int
    old_end: int


def _origin(edits: list[Edit], position: int) -> tuple[int, int]:
    index = bisect_right(edits, position, key=lambda edit: edit.start) - 1
    if index >= 0:
        edit = edits[index]
        if position < edit.end:
            return edit.old_start, edit.old_end
        position += edit.old_end - edit.end
    return position, position + 1


@dataclass(frozen=True, slots=True)
class NormalText:
    """A rewritten text. Only the edits that move characters are kept, so plain text costs nothing."""

    text: str
    passes: tuple[list[Edit], ...] = ()

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stood in the text as sent."""
        is_empty = end <= start
        for edits in reversed(self.passes):
            start = _origin(edits, start)[0]
            end = start if is_empty else _origin(edits, end - 1)[1]
        return start, end

    def cut(self, start: int, end: int) -> "NormalText":
        return NormalText(self.text[start:end], (*self.passes, [Edit(0, 0, 0, start)]))

    def respell(self, text: str) -> "NormalText":
        """Take a text that differs only character for character."""
        return NormalText(text, self.passes)

    def rewrite(self, pattern: regex.Pattern, replace: str | Callable[[regex.Match], str]) -> "NormalText":
        edits: list[Edit] = []

        def record(match: regex.Match) -> str:
            new = replace if isinstance(replace, str) else replace(match)
            old_start, old_end = match.span()
            if len(new) != old_end - old_start:
                start = old_start + (edits[-1].end - edits[-1].old_end if edits else 0)
                edits.append(Edit(start, start + len(new), old_start, old_end))
            return new

        text = pattern.sub(record, self.text)
        return NormalText(text, (*self.passes, edits) if edits else self.passes)
