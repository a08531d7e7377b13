"""An article's passages, grouped by the lines on which they begin."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import regex

from paraphrase.text.reading import Article

_LINE_END = regex.compile(r"\r\r?\n|[\n\r\v\f\x85\u2028\u2029]")
_MARK = regex.compile(r"\p{P}")
_HAN = regex.compile(r"\p{Han}")


class Line(NamedTuple):
    """Passages with no line end between them. A sentence that is wrapped stays in one line."""

    indexes: range
    text: str  # normalised
    gap: str  # what stands before it, as sent: line ends, and rules such as "--"
    is_closed: bool  # by a punctuation mark

    @property
    def opens_paragraph(self) -> bool:
        return "\u2029" in self.gap or len(_LINE_END.findall(self.gap)) > 1

    @property
    def size(self) -> int:
        return text_size(self.text)


def lines_of(article: Article) -> list[Line]:
    passages = article.passages
    gaps = {0: ""}
    for index, (before, passage) in enumerate(pairwise(passages), start=1):
        gap = passage.sent[before.whole.end : passage.whole.start]
        if _LINE_END.search(gap):
            gaps[index] = gap
    return [
        Line(
            range(start, end),
            ". ".join(each.sentence.text for each in passages[start:end]),
            gaps[start],
            bool(_MARK.match(passages[end - 1].whole.text[-1])),
        )
        for start, end in pairwise([*gaps, len(passages)])
    ]


def indexes_of(lines: Iterable[Line]) -> set[int]:
    return {index for line in lines for index in line.indexes}


def text_size(text: str) -> int:
    """In letters. A Chinese character says about as much as three."""
    return len(text) if text.isascii() else len(text) + 2 * len(_HAN.findall(text))


def size_of(article: Article, indexes: Iterable[int]) -> int:
    return sum(text_size(article.passages[index].sentence.text) for index in indexes)
