"""The sentence pairs that a classifier learns from, as its recipe mixes them."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import permutations

from paraphrase.options import LANGUAGES
from paraphrase_training.corpora.held_out import fold, untested
from paraphrase_training.corpora.news import language_of
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.corpora.sentence_pairs import training_pairs
from paraphrase_training.generation import generate_pairs
from paraphrase_training.generation.written import written_pairs
from paraphrase_training.recipe import Mix
from paraphrase_training.run import Run
from paraphrase_training.splitting import split_pairs

_LEFT_OUT_PAIRS = 1500
_CROSS_LANGUAGE_SHARE = 0.15
_NEIGHBOUR_ROWS = 8, 300
_SCRAP = re.compile(r"[\u4e00-\u9fff]{2}|[^\W\d_]{3,}")


@dataclass(frozen=True)
class MixedPairs:
    training: list[Pair]
    validation: list[Pair]
    left_out: list[Pair]


def mix_pairs(run: Run, mix: Mix) -> MixedPairs:
    seed, share = run.recipe.seed, run.recipe.validation_share

    def allowed(pairs: Sequence[Pair]) -> list[Pair]:
        languages = {"auto", *LANGUAGES, *mix.languages}
        return untested(run.data, (each for each in pairs if {each.language_a, each.language_b} <= languages))

    # Splitting every mix's corpora together keeps each model's validation pairs out of the other's training.
    everything = [pair for corpus in run.recipe.pair_corpora() for pair in training_pairs(run.data, corpus)]
    sides = split_pairs(untested(run.data, everything), share, seed)
    seen_later = {fold(text) for pair in sides[1] for text in (pair.text_a, pair.text_b)}
    generated = allowed(_generated(run)) if mix.generated else []
    generated = _without(generated, seen_later)
    written = allowed(written_pairs(seed, mix.written_rounds)) if mix.written else []
    made_sides = split_pairs(generated, share, seed)
    seen_later |= {fold(text) for pair in made_sides[1] for text in (pair.text_a, pair.text_b)}
    swaps = allowed(_generated(run, mix.swaps)) if mix.swaps else []
    mixed = []
    for pairs, made, families, part in zip(
        sides,
        made_sides,
        split_pairs(written, share, seed),
        (1 - share, share),
        strict=True,
    ):
        rng = random.Random(seed)
        chosen = []
        for corpus, amount in mix.corpora.items():
            limit = None if amount.limit is None else round(amount.limit * part)
            chosen += _sample(allowed([pair for pair in pairs if pair.source == corpus]), limit, seed)
        plain = [pair for pair in chosen if not pair.source.startswith("multi/")]
        extra = _translated(plain, round(mix.translated * part), rng)
        extra += _unrelated(plain, round(mix.unrelated * part), rng)
        extra += _neighbours(families, round(mix.neighbours * part), rng)
        extra += _scraps(plain, round(mix.scraps * part), rng)
        mixed.append(chosen + extra + families + _sample(made, round(mix.generated * part), seed))
    mixed[0] += _without(swaps, seen_later)
    left_out = [_sample(training_pairs(run.data, corpus), _LEFT_OUT_PAIRS, seed) for corpus in mix.left_out]
    return MixedPairs(mixed[0], mixed[1], [pair for pairs in left_out for pair in pairs])


def _without(pairs: Sequence[Pair], folded_texts: set[str]) -> list[Pair]:
    return [pair for pair in pairs if folded_texts.isdisjoint(map(fold, (pair.text_a, pair.text_b)))]


def _sample(pairs: list[Pair], limit: int | None, seed: int) -> list[Pair]:
    """A larger limit keeps all that a smaller one chose, and with it their cached encodings."""
    return random.Random(seed).sample(pairs, len(pairs))[:limit]


def _generated(run: Run, swaps: int = 0) -> list[Pair]:
    """All that the recipe's `generation` describes, or else so many swaps from another seed."""
    recipe, seed = run.recipe.generation, run.recipe.seed + bool(swaps)
    split = run.recipe.articles.split
    path = run.scratch(f"swaps{swaps}" if swaps else "generated", recipe, split, suffix=".json")
    if not path.exists():
        pairs = generate_pairs(
            run.data, recipe.sources, swaps or recipe.count, seed, only_swaps=bool(swaps), split=split
        )
        run.write(path, json.dumps([astuple(pair) for pair in pairs]).encode())
    return [Pair(*fields) for fields in json.loads(path.read_bytes())]


def _translated(pairs: Sequence[Pair], count: int, rng: random.Random) -> list[Pair]:
    """From corpora that translate each other: a text with its translation, or with its partner's."""
    groups = defaultdict(list)
    for pair in pairs:
        if pair.group:
            groups[pair.group].append(pair)
    made = []
    for group in groups.values():
        for one, other in permutations(group, 2):
            if language_of(one.source) != language_of(other.source):
                label = one.label if one.label == "non" else "yes"
                made.append(Pair(one.text_a, other.text_a, "precise", "translated"))
                made.append(Pair(one.text_a, other.text_b, label, "translated"))
    return rng.sample(made, min(count, len(made)))


def _unrelated(pairs: Sequence[Pair], count: int, rng: random.Random) -> list[Pair]:
    by_language = defaultdict(list)
    for pair in pairs:
        by_language[language_of(pair.source)].append(pair)
    made = []
    for one in rng.choices(pairs, k=count) if pairs else []:
        is_cross_language = rng.random() < _CROSS_LANGUAGE_SHARE
        other = rng.choice(pairs if is_cross_language else by_language[language_of(one.source)])
        if other is not one and not (one.group and one.group == other.group):
            made.append(Pair(one.text_a, other.text_b, "non", "unrelated"))
    return made


def _scraps(pairs: Sequence[Pair], count: int, rng: random.Random) -> list[Pair]:
    def scrap(text: str) -> str:
        words = _SCRAP.findall(text) or [text]
        start = rng.randrange(len(words))
        chosen = " ".join(words[start : start + rng.choice((1, 1, 2))])
        return rng.choice((chosen, chosen.capitalize()))

    made = (
        replace(each, text_a=scrap(each.text_a), text_b=scrap(each.text_b))
        for each in _unrelated(pairs, count, rng)
    )
    return [each for each in made if fold(each.text_a) != fold(each.text_b)]


def _neighbours(written: Sequence[Pair], count: int, rng: random.Random) -> list[Pair]:
    """Sentences of two families that stand close in one file: one topic and register, but two matters."""
    made = []
    for row in rng.choices(range(len(written)), k=count) if written else []:
        one, other = written[row], written[max(0, row - rng.randint(*_NEIGHBOUR_ROWS))]
        if one.source == other.source and one.group != other.group:
            made.append(replace(one, text_b=other.text_b, label="non", source="unrelated"))
    return made
