"""The soft cosine: a cosine of word lists in which a word also counts for its synonyms."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from paraphrase.errors import InputError
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.models import LEXICON_FILE
from paraphrase.settings import load_settings
from paraphrase.text.lexicon import Lexicon
from paraphrase.text.reading import read_sentence
from paraphrase.text.sentence import Sentence
from paraphrase.text.words import is_function_word

# Chosen on ParaPhraser's training pairs.
SYNONYM_SIMILARITY = 0.8
# Scores are simple fractions, which often lie exactly on a threshold.
_DECIMALS = 6


class SoftCosine:
    """`aWb / sqrt(aWa * bWb)`: a and b mark each text's terms, and W holds the terms' similarities."""

    def __init__(self, terms: Sequence[Sequence[str]], lexicon: Lexicon) -> None:
        self._terms = terms
        rows = defaultdict(list)
        for row, own in enumerate(terms):
            for term in own:
                rows[term].append(row)
        self._rows = {term: np.array(found) for term, found in rows.items()}
        self._similar = {term: {term: 1.0} for term in rows}
        for term, similar in self._similar.items():
            for synonym in lexicon.synonyms(term):
                if synonym in rows and synonym != term:
                    similar[synonym] = self._similar[synonym][term] = SYNONYM_SIMILARITY
        self._norms = np.array([math.sqrt(self._product(row, row)) or 1 for row in range(len(terms))])

    def score(self, a: int, b: int) -> float:
        return min(1.0, round(float(self._product(a, b) / (self._norms[a] * self._norms[b])), _DECIMALS))

    def nearest(self, row: int, count: int) -> Iterator[tuple[int, float]]:
        """Up to `count` other texts that have anything in common with this one, and their scores."""
        similar = [each for term in self._terms[row] for each in self._similar[term].items()]
        if not similar:
            return
        found = [self._rows[term] for term, _ in similar]
        weights = np.repeat([weight for _, weight in similar], [len(each) for each in found])
        products = np.bincount(np.concatenate(found), weights)
        products[row] = 0
        others = np.flatnonzero(products)
        scores = np.minimum(1, products[others] / (self._norms[row] * self._norms[others])).round(_DECIMALS)
        best = np.argsort(-scores, kind="stable")[:count]
        yield from zip(others[best].tolist(), scores[best].tolist(), strict=True)

    def _product(self, a: int, b: int) -> float:
        return sum(self._similar[left].get(right, 0) for left in self._terms[a] for right in self._terms[b])


def terms_of(sentence: Sentence) -> list[str]:
    """The stems of the words that carry meaning, and the values of the numbers, each once."""
    stems = (
        word.stem
        for word in sentence.words
        if word.kind not in ("punctuation", "number") and not is_function_word(word)
    )
    return sorted({*stems, *(f"#{number.value:.12g}" for number in sentence.numbers)})


def bundled_synonyms() -> Lexicon:
    return Lexicon.from_bytes(Bundle(load_settings().models).path(LEXICON_FILE).read_bytes())


def read_synonyms(lines: Iterable[str]) -> Lexicon:
    """A line lists words of one meaning. An entry of several words is passed over."""
    synonyms: dict[str, set[str]] = defaultdict(set)
    for line in lines:
        text = line.partition("#")[0]
        entries = re.split("[,;|\t，；、]", text)
        stems = {stem for entry in (entries if len(entries) > 1 else text.split()) if (stem := _stem(entry))}
        for stem in stems:
            synonyms[stem] |= stems - {stem}
    return Lexicon(synonyms, {})


def _stem(entry: str) -> str | None:
    try:
        terms = terms_of(read_sentence(entry).sentence)
    except InputError:
        return None
    return terms[0] if len(terms) == 1 else None
