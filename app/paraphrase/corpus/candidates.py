"""The pairs that are worth a vote."""

import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from paraphrase.corpus.soft_cosine import SoftCosine, terms_of
from paraphrase.errors import InputError
from paraphrase.text.reading import read_sentence

# The lowest, in steps of 0.05, at which four in five of ParaPhraser's training pairs are paraphrases.
COSINE_THRESHOLD = 0.5
# A story that every site reports must not fill the sheet.
MAX_PARTNERS = 10

Pair = tuple[int, int]


class Candidate(NamedTuple):
    text_a: str
    text_b: str
    score: float
    origin: Literal["similar", "random"]


@dataclass
class Headlines:
    """Distinct texts that can be read. `refused` holds the others' causes, by their index as given."""

    texts: list[str] = field(default_factory=list)
    terms: list[list[str]] = field(default_factory=list)
    refused: dict[int, str] = field(default_factory=dict)


def read_headlines(texts: Iterable[str]) -> Headlines:
    headlines, seen = Headlines(), set()
    for index, text in enumerate(texts):
        try:
            sentence = read_sentence(text, field="The text").sentence
        except InputError as error:
            headlines.refused[index] = error.worded(sentence_too_long="")
            continue
        if (key := sentence.text.casefold()) not in seen:
            seen.add(key)
            headlines.texts.append(text)
            headlines.terms.append(terms_of(sentence))
    return headlines


def nearest_pairs(cosine: SoftCosine, count: int) -> dict[Pair, float]:
    return {
        (min(row, other), max(row, other)): score
        for row in range(count)
        for other, score in cosine.nearest(row, MAX_PARTNERS)
    }


@dataclass(frozen=True)
class Selection:
    """The pairs over a threshold, and a way to score any other. None means that it cannot be scored."""

    chosen: Mapping[Pair, float]
    score: Callable[[Pair], float | None]
    threshold: float


def make_sheet(
    texts: Sequence[str], selection: Selection, near: Iterable[Pair], random_share: float, seed: int
) -> list[Candidate]:
    """In random order, so that a voter cannot tell how a pair got there."""
    rng = random.Random(seed)
    sheet = [Candidate(texts[a], texts[b], score, "similar") for (a, b), score in selection.chosen.items()]
    wanted = len(sheet) + math.ceil(round(random_share * len(sheet), 6))
    # Two headlines drawn blindly are almost never paraphrases, so near misses come first.
    misses = sorted(near)
    rng.shuffle(misses)
    some = sorted(rng.sample(range(len(texts)), min(len(texts), 10 + 2 * math.isqrt(wanted))))
    blind = list(combinations(some, 2))
    rng.shuffle(blind)
    for a, b in dict.fromkeys(misses + blind):
        if len(sheet) == wanted:
            break
        score = None if (a, b) in selection.chosen else selection.score((a, b))
        if score is not None and score < selection.threshold:
            sheet.append(Candidate(texts[a], texts[b], score, "random"))
    rng.shuffle(sheet)
    return sheet


def by_soft_cosine(cosine: SoftCosine, near: Mapping[Pair, float], threshold: float | None) -> Selection:
    least = COSINE_THRESHOLD if threshold is None else threshold
    chosen = {pair: score for pair, score in near.items() if score >= least}
    return Selection(chosen, lambda pair: cosine.score(*pair), least)
