"""Dividing a user's pairs so that no sentence and no group lies in two parts."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.cluster.hierarchy import DisjointSet

from paraphrase.errors import InputError
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.evaluation.labelled import LabelledTable
from paraphrase_training.sentences import readable
from paraphrase_training.splitting import fold

FEWEST_OF_A_CLASS = 20
_FEWEST_IN_A_PART = 3
_SHARE = 0.15
# How far a large cluster may take a part over its share.
_OVERFLOW = 1.5
_CLASS_NAMES = {True: "paraphrases", False: "non-paraphrases"}

# A pair, with the names of its two texts.
Link = tuple[Pair, str, str]


@dataclass(frozen=True)
class Parts:
    training: list[Pair]
    # Picks the epoch, the calibration and the thresholds.
    tuning: list[Pair]
    # Chooses nothing.
    held_out: list[Pair]


def is_paraphrase(pair: Pair) -> bool:
    return pair.label != "non"


def check_enough(table: LabelledTable) -> None:
    pairs, counts = table.pairs, Counter(map(is_paraphrase, table.pairs))
    rows = f"{table.path}, {pairs[0].source} to {pairs[-1].source}"
    need = f"Adapting needs at least {FEWEST_OF_A_CLASS} paraphrases and {FEWEST_OF_A_CLASS} non-paraphrases"
    if len(counts) == 1:
        fault = f"one class only, all {_CLASS_NAMES[is_paraphrase(pairs[0])]}"
    elif min(counts.values()) < FEWEST_OF_A_CLASS:
        fault = f"too few rows, with {counts[True]:,} paraphrases and {counts[False]:,} non-paraphrases"
    else:
        return
    raise InputError("invalid_request", f"{rows}: {fault}. {need}. {' '.join(table.notes)}")


def divide(pairs: Sequence[Pair], seed: int) -> Parts:
    """Pairs that share a sentence or a group stay together.

    Where that ties nearly all of them into one cluster, as when questions are set against a few standard
    ones, the clusters are those of paraphrases, and a non-paraphrase across two parts is dropped.
    """
    links = [(pair, _name(pair.text_a), _name(pair.text_b)) for pair in pairs]
    for may_cut in (False, True):
        parts = _divide(links, _clusters(links, may_cut=may_cut), seed)
        counts = [Counter(map(is_paraphrase, part)) for part in parts]
        fewest = min(count[kind] for count in counts for kind in _CLASS_NAMES)
        is_lopsided = not may_cut and min(map(len, parts)) < len(pairs) * _SHARE / 2
        if fewest >= _FEWEST_IN_A_PART and not is_lopsided:
            return Parts(*parts)
    clusters = _clusters(links, may_cut=False)
    pair, name, _ = max(links, key=lambda link: clusters.subset_size(link[1]))
    size = sum(clusters.connected(name, other) for _, other, _ in links)
    raise InputError(
        "invalid_request",
        f"Too few pairs can be held out without a leak: {pair.source} and {size - 1:,} more are tied "
        "together by shared sentences or groups. Add pairs about other things, or use smaller groups.",
    )


def _name(text: str) -> str:
    """The same for texts that the service reads alike, or that differ in case or punctuation."""
    sentence = readable(text)
    return fold(sentence.text if sentence else text)


def _clusters(links: Sequence[Link], *, may_cut: bool) -> DisjointSet:
    uses = Counter(name for _, a, b in links for name in (a, b))
    clusters = DisjointSet(uses)
    first_of_group: dict[str, str] = {}
    for pair, a, b in links:
        if not may_cut or is_paraphrase(pair) or min(uses[a], uses[b]) == 1:
            clusters.merge(a, b)
        if pair.group:
            clusters.merge(a, first_of_group.setdefault(pair.group, a))
    return clusters


def _divide(links: Sequence[Link], clusters: DisjointSet, seed: int) -> list[list[Pair]]:
    """The training, tuning and held-out pairs, each class in about the same shares."""
    sizes: dict[str, Counter[bool]] = defaultdict(Counter)
    for pair, a, _ in links:
        sizes[clusters[a]][is_paraphrase(pair)] += 1
    totals = Counter(is_paraphrase(pair) for pair, _, _ in links)
    quotas = {kind: total * _SHARE for kind, total in totals.items()}
    filled: dict[int, Counter[bool]] = {2: Counter(), 1: Counter()}
    part_of: dict[str, int] = defaultdict(int)
    # An order by content keeps most pairs in their part when the table is sorted or grows.
    for root in sorted(sizes, key=lambda root: _draw(min(clusters.subset(root)), seed)):
        for part, counts in filled.items():
            is_wanted = any(counts[kind] < quotas[kind] for kind in sizes[root])
            if is_wanted and all(
                counts[kind] + n <= quotas[kind] * _OVERFLOW for kind, n in sizes[root].items()
            ):
                counts.update(sizes[root])
                part_of[root] = part
                break
    return [
        [pair for pair, a, b in links if part_of[clusters[a]] == part_of[clusters[b]] == part]
        for part in range(3)
    ]


def _draw(name: str, seed: int) -> bytes:
    return hashlib.sha256(f"{seed} {name}".encode()).digest()
