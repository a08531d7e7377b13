"""The one filter between what is tested on and what is learned from."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.pair import Pair

Split = Literal["train", "validation", "test"]

SUITE = Path(__file__).parents[1] / "suite"
# Where the test labels are not public, these stand for the test split.
_OTHER_TESTS = (
    "en/nli-new-protocols/dev",
    "en/stsb/dev",
    "ru/stsb-ru/dev",
    "zh/afqmc/dev",
    "zh/ocnli/dev",
    "multi/flores200/devtest",
)
_NOT_LETTERS = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """The same for copies of a text that differ in case, spacing or punctuation."""
    return _NOT_LETTERS.sub("", text.casefold()) or text


def chance(*keys: object) -> float:
    """A number from 0 to 1 that depends on the keys alone."""
    digest = hashlib.blake2b(repr(keys).encode(), digest_size=8).digest()
    return int.from_bytes(digest) / 2**64


@dataclass(frozen=True)
class GroupSplit:
    """By a group's name alone, so that no other corpus or count moves a group to another split."""

    seed: int = 0
    validation_share: float = 0.15
    test_share: float = 0.25

    def of(self, group: str) -> Split:
        place = chance(self.seed, group)
        if place < self.test_share:
            return "test"
        return "validation" if place < self.test_share + self.validation_share else "train"


@cache
def tested_texts(data: Path) -> frozenset[str]:
    """Every sentence of every test split in the data folder and of the project's own tests, folded."""
    paths = [*data.glob("*/*/test.jsonl.gz"), *(data / f"{name}.jsonl.gz" for name in _OTHER_TESTS)]
    return frozenset(
        fold(row[key])
        for path in [*paths, *SUITE.rglob("*.jsonl")]
        if path.exists()
        for row in read_rows(path)
        for key in ("text", "text_a", "text_b")
        if isinstance(row.get(key), str)
    )


def is_tested(data: Path, *texts: str) -> bool:
    return not tested_texts(data).isdisjoint(map(fold, texts))


def untested(data: Path, pairs: Iterable[Pair]) -> list[Pair]:
    """Those of which neither text is in any test."""
    return [pair for pair in pairs if not is_tested(data, pair.text_a, pair.text_b)]
