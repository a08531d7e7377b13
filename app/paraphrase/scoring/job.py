"""What is to be scored and how: all that a worker, on this machine or another, has to be told."""

import hashlib
import json
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from paraphrase import __version__
from paraphrase.inference.bundle import Bundle
from paraphrase.settings import Settings


class Pair(NamedTuple):
    """`position` counts the table's rows from 0. `digest` changes with the texts and with the job."""

    position: int
    digest: str
    text_a: str
    text_b: str


class Scored(NamedTuple):
    """`verdict` is JSON: the verdict's fields, or `error` alone."""

    position: int
    digest: str
    verdict: str


# Takes chunks of pairs, and gives each chunk's results as it is done, in any order.
Runner = Callable[[Iterator[list[Pair]]], Generator[list[Scored], None, None]]


@dataclass(frozen=True)
class Job:
    unit: Literal["sentence", "article"]
    options: dict[str, Any]
    # The settings that shape a verdict. A worker takes the others from its own environment.
    settings: dict[str, Any]
    release: str

    @classmethod
    def plan(cls, unit: Literal["sentence", "article"], options: dict[str, Any], settings: Settings) -> "Job":
        shaping = {
            "models": settings.models and str(settings.models.resolve()),
            "parser": settings.parser,
            "max_article_chars": settings.max_article_chars,
        }
        return cls(unit, options, shaping, describe_release(settings))

    def pair(self, position: int, text_a: str, text_b: str) -> Pair:
        described = json.dumps([vars(self), text_a, text_b], sort_keys=True)
        return Pair(position, hashlib.blake2b(described.encode(), digest_size=8).hexdigest(), text_a, text_b)


def describe_release(settings: Settings) -> str:
    return f"paraphrase {__version__} with the bundle {Bundle(settings.models).fingerprint()}"
