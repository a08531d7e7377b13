"""Headlines as the feature groups read them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from paraphrase_training.corpora.word_forms import parse_russian
from paraphrase_training.sentences import readable

_CONTENT_PARTS: dict[Any, str] = {
    "NOUN": "noun",
    None: "noun",  # what pymorphy3 cannot place is mostly a foreign name
    **dict.fromkeys(["VERB", "INFN", "PRTS", "PRTF", "GRND"], "verb"),
    **dict.fromkeys(["ADJF", "ADJS", "ADVB", "COMP", "NUMR"], "other"),
}


class Term(NamedTuple):
    key: str
    stem: str
    lemma: str
    part: str  # empty for a function word
    is_name: bool


@dataclass(frozen=True)
class Headline:
    terms: tuple[Term, ...]
    numbers: frozenset[float]

    @property
    def lemmas(self) -> tuple[str, ...]:
        return tuple(term.lemma for term in self.terms)


def read_headline(text: str) -> Headline:
    """Without punctuation: a final full stop marks most training pairs and almost no test pair."""
    sentence = readable(text)
    if sentence is None:
        # The task wants an answer for every pair, so such a text counts as one unknown word.
        return Headline((Term(text, text, text, "", is_name=False),), frozenset())
    terms = (
        Term(word.key, word.stem, *_analyse(word.key), word.start > 0 and sentence.text[word.start].isupper())
        for word in sentence.words
        if word.kind != "punctuation"
    )
    return Headline(tuple(terms), frozenset(number.value for number in sentence.numbers))


class Rarity:
    """Inverse document frequency in the training headlines: a standard run may read no other corpus."""

    def __init__(self, headlines: Iterable[Headline]) -> None:
        distinct = set(headlines)
        self._total = len(distinct)
        self._counts = Counter(lemma for headline in distinct for lemma in set(headline.lemmas))

    def __call__(self, lemma: str) -> float:
        # A training word counts itself, so a word seen once must weigh as much as one never seen.
        return math.log((self._total + 1) / max(self._counts[lemma], 1))


@cache
def _analyse(key: str) -> tuple[str, str]:
    parse = parse_russian(key)[0]
    return parse.normal_form, _CONTENT_PARTS.get(parse.tag.POS, "")
