"""The shallow and the semantic features. None depends on which headline comes first."""

import re
from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from paraphrase.features.figures import have_conflict
from paraphrase.text.lexicon import Lexicon
from paraphrase_training.reproduce.paraphraser.headlines import Headline, Rarity, Term

N_SHALLOW, N_SEMANTIC = 24, 11
_PREFIX = re.compile("пере|пред|при|про|под|раз|рас|воз|вос|без|бес|над|вы|до|за|из|ис|на|об|от|по|у|с")
_ROOT_LETTERS = 4


def shallow_features(a: Headline, b: Headline, rarity: Rarity) -> list[float]:
    """Overlap of words, n-grams and characters."""
    keys_a, keys_b = (tuple(term.key for term in each.terms) for each in (a, b))
    text_a, text_b = " ".join(keys_a), " ".join(keys_b)
    lemmas_a, lemmas_b = a.lemmas, b.lemmas
    shorter, longer = sorted((len(keys_a), len(keys_b)))
    unshared = [
        [term for term in one.terms if term.lemma not in other.lemmas] for one, other in ((a, b), (b, a))
    ]
    return [
        *_shared_ngrams(keys_a, keys_b, 1),
        *(share for order in (1, 2, 3) for share in _shared_ngrams(lemmas_a, lemmas_b, order)),
        *(share for order in (2, 3, 4) for share in _shared_ngrams(text_a, text_b, order)),
        *_weight_shares(unshared, a, b, rarity),
        Levenshtein.normalized_similarity(text_a, text_b),
        Indel.normalized_similarity(" ".join(sorted(lemmas_a)), " ".join(sorted(lemmas_b))),
        LCSseq.normalized_similarity(lemmas_a, lemmas_b),
        shorter / longer,
        longer - shorter,
        sum(term.is_name for terms in unshared for term in terms),
        have_conflict(a.numbers, b.numbers),
        len(a.numbers ^ b.numbers),
    ]


def semantic_features(a: Headline, b: Headline, rarity: Rarity, lexicon: Lexicon) -> list[float]:
    """What is left of each headline once synonyms, words of one family, or both count as matches."""
    no_synonym, no_relative, neither = [], [], []
    for one, other in ((a, b), (b, a)):
        stems = {term.stem for term in other.terms}
        roots = {root for term in other.terms for root in _roots(term.lemma)}
        unshared = [term for term in one.terms if term.part and term.lemma not in other.lemmas]
        no_synonym.append([term for term in unshared if stems.isdisjoint(lexicon.synonyms(term.stem))])
        no_relative.append([term for term in unshared if roots.isdisjoint(_roots(term.lemma))])
        neither.append([term for term in no_synonym[-1] if term in no_relative[-1]])
    return [
        *_weight_shares(no_synonym, a, b, rarity),
        *_weight_shares(no_relative, a, b, rarity),
        *_weight_shares(neither, a, b, rarity),
        *sorted(map(len, neither)),
        *(sum(term.part == part for terms in neither for term in terms) for part in ("noun", "verb")),
        any(theirs.stem in lexicon.antonyms(ours.stem) for ours in no_synonym[0] for theirs in no_synonym[1]),
    ]


def _shared_ngrams(a: Sequence[str], b: Sequence[str], order: int) -> list[float]:
    sides = [{each[start : start + order] for start in range(len(each) - order + 1)} for each in (a, b)]
    return sorted(len(sides[0] & sides[1]) / max(len(side), 1) for side in sides)


def _weight_shares(
    left_over: Sequence[Sequence[Term]], a: Headline, b: Headline, rarity: Rarity
) -> list[float]:
    return sorted(
        sum(rarity(term.lemma) for term in terms) / sum(map(rarity, headline.lemmas))
        for terms, headline in zip(left_over, (a, b), strict=True)
    )


@cache
def _roots(lemma: str) -> frozenset[str]:
    """A word's first letters, with and without a prefix, stand in for a dictionary of word families."""
    prefix = _PREFIX.match(lemma)
    start = prefix.end() if prefix and len(lemma) - prefix.end() >= _ROOT_LETTERS else 0
    # A long prefix would be the whole of the first letters, and link words that share nothing else.
    return frozenset([lemma[start : start + _ROOT_LETTERS], lemma[: _ROOT_LETTERS + max(start - 1, 0)]])
