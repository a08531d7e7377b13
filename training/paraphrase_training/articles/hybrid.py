"""Trains the `hybrid` article model: first the check of doubtful links, then the grades."""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, repeat

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.features.articles.course import course_features
from paraphrase.features.articles.links import Linking, link_articles
from paraphrase.features.articles.profile import Profile
from paraphrase.features.articles.whole import Features, alignment_features, fact_features, wording_features
from paraphrase.graders import open_model
from paraphrase.graders.checks import (
    CHECKS_GRAPH,
    Plan,
    check_features,
    meaning_features,
    outcome_features,
    plan_checks,
    rescored,
)
from paraphrase.graders.hybrid_articles import HYBRID_GRAPH, course_input, hybrid_features
from paraphrase.graders.protocol import SentenceGrader
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase_training.articles.examples import ArticlePair, Split, thinned
from paraphrase_training.articles.feature_network import Examples, add_graph, fit_features
from paraphrase_training.articles.reading import ReadPair, pairs_of, read_pairs
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.grading import allowed_grades
from paraphrase_training.run import Run

_PAIRS_AT_ONCE = 50
_TRANSLATED_SHARE = 0.5
# Translation lowers the encoder's cosines by up to this factor.
_TRANSLATION_LOSS = 0.88


@dataclass(frozen=True)
class Studied:
    """All that the two networks need of a pair."""

    pair: ArticlePair
    linking: Linking
    doubtful: list[int]
    checks: np.ndarray | None
    check_labels: np.ndarray
    wording: Features
    course: Features
    neutral: Features


def train(run: Run) -> None:
    training, validation = (study(run, training_pairs(run, split)) for split in ("train", "validation"))
    schedule = run.recipe.articles.feature_schedule
    checks = _check_examples(training)
    if checks is None:
        raise CorpusError(
            "No article pair has a link to check: raise short_pairs in the recipe's `articles`."
        )
    add_graph(
        run,
        CHECKS_GRAPH,
        fit_features(run, "checks", checks, _check_examples(validation) or checks, schedule),
    )
    taught, held = (
        grade_examples(run.models(), repeated(run, each), translated=True)
        for each in (training, validation or training)
    )
    add_graph(run, HYBRID_GRAPH, fit_features(run, "hybrid", taught, held, schedule), len(training[0].course))


def training_pairs(run: Run, split: Split) -> list[ArticlePair]:
    return thinned(pairs_of(run, split), run.recipe.articles.hybrid_shares)


def repeated(run: Run, studied: list[Studied]) -> list[Studied]:
    return [
        each for each in studied for _ in range(run.recipe.articles.hybrid_repeats.get(each.pair.kind, 1))
    ]


def study(run: Run, pairs: list[ArticlePair]) -> list[Studied]:
    models, studied = run.models(), []
    grader = open_model("hybrid", models).sentences
    with closing(run.cache()) as cache:
        for read, linking, plan, encodings in _encoded(models, cache, grader, pairs):
            labels = read.link_labels(linking.found)[plan.doubtful]
            # The encoder sees through a disguise, and would earn too much trust.
            is_known = read.pair.links is not None and not read.pair.disguise
            studied.append(
                Studied(
                    pair=read.pair,
                    linking=replace(linking, a=_without_vectors(read.a), b=_without_vectors(read.b)),
                    doubtful=plan.doubtful,
                    checks=check_features(encodings, linking, plan) if plan.pairs else None,
                    check_labels=labels if is_known else np.full_like(labels, -1),
                    wording=wording_features(linking),
                    course=course_features(linking),
                    neutral=fact_features(read.a, read.b) | meaning_features(encodings, plan),
                )
            )
    return studied


def _encoded(
    models: Models, cache: Cache, grader: SentenceGrader, pairs: list[ArticlePair]
) -> Iterator[tuple[ReadPair, Linking, Plan, Encodings]]:
    """The encoder is quicker on many sentences of like length."""
    reads = read_pairs(models, pairs, "checks")
    while chunk := list(islice(reads, _PAIRS_AT_ONCE)):
        linkings = [link_articles(models, read.a, read.b) for read in chunk]
        plans = [plan_checks(models, linking, grader) for linking in linkings]
        sentences = sorted(
            (each for plan in plans for each in plan.sentences), key=lambda each: len(each.text)
        )
        encodings = Encodings(models, cache, sentences, grader.encodings)
        encodings.states(sentences)
        yield from zip(chunk, linkings, plans, repeat(encodings))


def grade_examples(models: Models, studied: list[Studied], *, translated: bool) -> Examples:
    """No corpus has reports of one event in two languages. With `translated`, some pairs stand in."""
    rng = random.Random(0)
    rows, labels = [], []
    for each in studied:
        linking = each.linking
        if each.checks is not None:
            linking = rescored(models, linking, each.doubtful, each.checks)
        neutral = (
            alignment_features(linking)
            | each.neutral
            | outcome_features(each.linking, linking, each.doubtful)
        )
        is_mixed = linking.a.language != linking.b.language
        rows.append(_row(each, neutral, is_mixed=is_mixed))
        labels.append(each.pair.label)
        if translated and not is_mixed and rng.random() < _TRANSLATED_SHARE:
            loss = rng.uniform(_TRANSLATION_LOSS, 1)
            neutral = {
                name: value * loss if name.startswith("keys_") else value for name, value in neutral.items()
            }
            rows.append(_row(each, neutral, is_mixed=True))
            labels.append(each.pair.label)
    return Examples(np.array(rows), allowed_grades(labels).numpy())


def _row(studied: Studied, neutral: Features, *, is_mixed: bool) -> np.ndarray:
    features = hybrid_features(studied.wording, neutral, is_mixed=is_mixed)
    return np.concatenate([features, course_input(studied.course, is_mixed=is_mixed)])


def _check_examples(studied: list[Studied]) -> Examples | None:
    known = [
        (features, label)
        for each in studied
        if each.checks is not None
        for features, label in zip(each.checks, each.check_labels, strict=True)
        if label >= 0
    ]
    return Examples(*map(np.array, zip(*known, strict=True))) if known else None


def _without_vectors(profile: Profile) -> Profile:
    """Thousands of whole profiles would fill gigabytes."""
    nothing = np.zeros(0, np.float32)
    return replace(profile, vectors=nothing, sketches=nothing, meanings=nothing, contrasts=nothing)
