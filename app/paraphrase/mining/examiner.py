"""All that a search asks of the models: to describe texts, and to judge pairs."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from paraphrase.errors import InputError
from paraphrase.mining.templates import Wording
from paraphrase.options import Options
from paraphrase.results import Verdict

Item = TypeVar("Item")

_ITEMS_AT_ONCE = 128
_CHARS_AT_ONCE = 100_000


class Text(NamedTuple):
    sent: str
    # Which of an article's own sentences are its collection's template.
    template: tuple[int, ...] = ()


Texts = tuple[Text, Text]


class Description(NamedTuple):
    key: bytes  # the same for texts that read the same
    vector: bytes
    # Of an article: what templates are found by, and a row for each few sentences.
    wording: Wording | None = None
    passages: np.ndarray | None = None


class Judgement(NamedTuple):
    worth: float = 0.0  # as a reason to look further, from 0 to 1
    verdict: Verdict | None = None  # of a pair that is to be listed
    is_one_matter: bool = False  # so either could stand for both


class Examiner(Protocol):
    """Both methods take any number of items, and answer in order."""

    def describe(self, texts: Sequence[Text]) -> Iterator[Description | InputError]: ...

    def judge(self, pairs: Sequence[Texts]) -> Iterator[Judgement]: ...


def key_of(lines: Iterable[str]) -> bytes:
    return hashlib.blake2b("\n".join(lines).encode(), digest_size=16).digest()


def worth_of(probability: float, options: Options) -> float:
    """Near misses of a high threshold count. A low one would have every text followed to the end."""
    return probability if probability >= max(0.5, options.threshold**3) else 0.0


def parts(items: Sequence[Item]) -> Iterator[list[Item]]:
    """Runs of texts or of pairs, each about a second's work."""
    part: list[Item] = []
    size = 0
    for item in items:
        part.append(item)
        size += _size_of(item)
        if len(part) == _ITEMS_AT_ONCE or size >= _CHARS_AT_ONCE:
            yield part
            part, size = [], 0
    if part:
        yield part


def _size_of(item: object) -> int:
    return sum(map(_size_of, item)) if isinstance(item, tuple) else len(item) if isinstance(item, str) else 0
