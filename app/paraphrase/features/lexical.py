"""Features of a sentence pair that need no vectors. None depends on which text comes first."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from paraphrase.features.figures import number_flags
from paraphrase.options import LANGUAGES
from paraphrase.text.literals import compare_literals
from paraphrase.text.sentence import Sentence

# The paper's five kinds come first: numbers (3), BLEU (8), LCS (2), edit distance and TF-IDF.
N_PAPER_FEATURES = 15
N_FEATURES = 38
_BLEU_ORDERS = (1, 2, 3, 4)
_CHARACTER_ORDERS = (1, 2, 4)


def lexical_features(a: Sentence, b: Sentence, rarity_a: np.ndarray, rarity_b: np.ndarray) -> np.ndarray:
    keys_a, keys_b = _keys(a), _keys(b)
    values_a, values_b = {number.value for number in a.numbers}, {number.value for number in b.numbers}
    stems_a, stems_b = _weighted_stems(a, rarity_a), _weighted_stems(b, rarity_b)
    shorter, longer = sorted((len(keys_a), len(keys_b)))
    common = LCSseq.similarity(keys_a, keys_b)
    letters_a, letters_b = "".join(keys_a), "".join(keys_b)
    literals = compare_literals(a, b)
    unequal = 2 * len(literals.conflicts + literals.rounded)
    unequal += sum(not each.is_weak for each in literals.only_a + literals.only_b)
    features = [
        *number_flags(values_a, values_b),
        *_bleu(keys_a, keys_b),
        common / shorter,
        common / longer,
        Levenshtein.normalized_similarity(keys_a, keys_b),
        _tf_idf_cosine(stems_a, stems_b),
        *(share for order in _CHARACTER_ORDERS for share in _shared_ngrams(letters_a, letters_b, order)),
        Indel.normalized_similarity(letters_a, letters_b),
        *_unshared_weight(stems_a, stems_b),
        bool(literals.conflicts or literals.rounded),
        bool(literals.rounded),
        math.log1p(unequal),
        _count(a, "negation") % 2 != _count(b, "negation") % 2,
        _symbols(a) != _symbols(b),
        shorter / longer,
        math.log(shorter) / 3,
        math.log(longer) / 3,
        # Bundles have these three inputs, whatever languages come later.
        *(a.language == b.language == language for language in LANGUAGES),
        a.language != b.language,
    ]
    return np.array(features, np.float32)


def _keys(sentence: Sentence) -> tuple[str, ...]:
    keys = tuple(word.key for word in sentence.words if word.kind != "punctuation")
    return keys or tuple(word.key for word in sentence.words)


def _weighted_stems(sentence: Sentence, rarity: np.ndarray) -> dict[str, float]:
    weights: dict[str, float] = {}
    for word, weight in zip(sentence.words, rarity.tolist(), strict=True):
        if word.kind != "punctuation":
            weights[word.stem] = weights.get(word.stem, 0.0) + weight
    return weights


def _shared_ngrams(a: Sequence[str], b: Sequence[str], order: int) -> tuple[float, float]:
    """The share of each side's n-grams that the other has too, the smaller share first."""
    left, right = _ngrams(a, order), _ngrams(b, order)
    shared = len(left & right)
    return shared / max(len(left), len(right)), shared / min(len(left), len(right))


def _ngrams(items: Sequence[str], order: int) -> set[object]:
    """A sequence shorter than `order` is its own only n-gram."""
    if order == 1:
        return set(items)
    return set(zip(*[items[start:] for start in range(min(order, len(items)))], strict=False))


def _bleu(a: Sequence[str], b: Sequence[str]) -> list[float]:
    """BLEU-1 to BLEU-4 with each text as the reference, smoothed so that one miss does not zero it."""
    brevity = math.exp(1 - max(len(a), len(b)) / min(len(a), len(b)))
    scores, of_longer, of_shorter = [], 1.0, 1.0
    for order in _BLEU_ORDERS:
        smaller, larger = _shared_ngrams(a, b, order)
        of_longer, of_shorter = of_longer * max(smaller, 0.01), of_shorter * max(larger, 0.01)
        scores += [of_longer ** (1 / order), brevity * of_shorter ** (1 / order)]
    return scores


def _tf_idf_cosine(a: dict[str, float], b: dict[str, float]) -> float:
    product = math.fsum(weight * b[stem] for stem, weight in a.items() if stem in b)
    return product / max(math.hypot(*a.values()) * math.hypot(*b.values()), 1e-9)


def _unshared_weight(a: dict[str, float], b: dict[str, float]) -> list[float]:
    """How much each side says that the other does not: as a share, and as an amount."""
    amounts = [
        sum(weight for stem, weight in one.items() if stem not in other) for one, other in ((a, b), (b, a))
    ]
    shares = [amount / max(sum(side.values()), 1e-9) for amount, side in zip(amounts, (a, b), strict=True)]
    return [*sorted(shares), *sorted(map(math.log1p, amounts))]


def _count(sentence: Sentence, kind: str) -> int:
    return sum(word.kind == kind for word in sentence.words)


def _symbols(sentence: Sentence) -> set[str]:
    return {word.key for word in sentence.words if word.kind == "symbol"}
