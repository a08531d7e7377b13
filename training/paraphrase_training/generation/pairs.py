"""Mixes the grammar's families with those made from corpora."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from paraphrase.options import Language
from paraphrase_training.corpora.held_out import GroupSplit
from paraphrase_training.corpora.news import language_of
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.generation.bases import Base, corpus_kind, read_bases, read_translations
from paraphrase_training.generation.edits.families import Editor
from paraphrase_training.generation.edits.nouns import CommonWords
from paraphrase_training.generation.grammar.families import grammar_family
from paraphrase_training.generation.grammar.vocabulary import LANGUAGES
from paraphrase_training.generation.noise import add_noise, add_typo, careless
from paraphrase_training.generation.rewriting import Rewriter
from paraphrase_training.generation.variants import Draft, Family, draw_pairs

# Shares of the base sentences. When a pool runs dry, the others take its place.
SHARES = {
    "grammar": 0.45,
    "news": 0.17,
    "treebank": 0.14,
    "pairs": 0.10,
    "paraphrases": 0.12,
    "translations": 0.02,
}
CARELESS_SHARE = 0.08
SLIP_SHARE = 0.06
COUNTED_TEXTS = 4000


def generate_pairs(
    data: Path,
    sources: Sequence[str],
    count: int,
    seed: int,
    *,
    only_swaps: bool = False,
    split: GroupSplit | None = None,
) -> list[Pair]:
    """`count` pairs, a third in each language, from the grammar and the corpora named in `sources`.

    `only_swaps` keeps the families in which two parts change places, with or without changing the meaning.
    `split` says which news articles are kept for testing.
    """
    kinds = {source: corpus_kind(data, source) for source in sorted(sources)}
    rewriter = Rewriter(data, [source for source, kind in kinds.items() if kind == "thesaurus"])
    pairs: list[Pair] = []
    for index, language in enumerate(LANGUAGES):
        rng, wanted = random.Random(f"{seed} {language}"), (count + index) // len(LANGUAGES)
        pools = _read_pools(data, kinds, language, wanted, rng, split or GroupSplit())
        common = CommonWords(
            (base.text for pool in pools.values() for base in pool[:COUNTED_TEXTS]), language
        )
        families = _families(pools, Editor(rewriter, common, language, rng), language, rng)
        if only_swaps:
            families = filter(_has_swap, families)
        found: dict[frozenset[str], Pair] = {}
        while len(found) < wanted:
            for pair in _labelled(next(families), language, rng):
                found.setdefault(frozenset((pair.text_a, pair.text_b)), pair)
        pairs += list(found.values())[:wanted]
    return pairs


def _has_swap(family: Family) -> bool:
    return family.flips[0].kind == "roles" or bool(family.rewording and family.rewording.kind == "conjuncts")


def _read_pools(
    data: Path, kinds: dict[str, str], language: Language, wanted: int, rng: random.Random, split: GroupSplit
) -> dict[str, list[Base]]:
    sources = {
        source: kind
        for source, kind in kinds.items()
        if language_of(source) == language and kind != "thesaurus"
    }
    pools = {"translations": read_translations(data, list(kinds), language, rng)}
    for source, kind in sources.items():
        limit = wanted // list(sources.values()).count(kind) + 1
        for base in read_bases(data, source, kind, limit, rng, split):
            pools.setdefault("paraphrases" if base.partner else kind, []).append(base)
    for pool in pools.values():
        rng.shuffle(pool)
    return pools


def _families(
    pools: dict[str, list[Base]], editor: Editor, language: Language, rng: random.Random
) -> Iterator[Family]:
    used: set[str] = set()
    while True:
        names = [name for name in SHARES if name == "grammar" or pools.get(name)]
        name = rng.choices(names, [SHARES[name] for name in names])[0]
        if name == "grammar":
            yield grammar_family(language, rng)
        while pools.get(name):
            base = pools[name].pop()
            if base.text not in used and (family := editor.family(base)).rewording and family.flips:
                used.add(base.text)
                yield family
                break


def _labelled(family: Family, language: Language, rng: random.Random) -> Iterator[Pair]:
    """A sentence gets its noise once, so that its pairs still share it."""
    is_careless = rng.random() < CARELESS_SHARE
    typed: dict[str, str] = {}
    drafts = draw_pairs(family, rng)
    if drafts and rng.random() < SLIP_SHARE:
        slip = add_typo(family.base, language, rng) if rng.random() < 0.6 else careless(family.base, language)
        drafts.append(Draft(family.base, slip, "precise", "typing"))
    for draft in drafts:
        for text in (draft.text_a, draft.text_b):
            if text not in typed:
                typed[text] = careless(text, language) if is_careless else add_noise(text, language, rng)
        first, second = rng.sample([typed[draft.text_a], typed[draft.text_b]], 2)
        if first != second:
            yield Pair(first, second, draft.label, f"generated/{language}/{draft.kind}", family.base)
