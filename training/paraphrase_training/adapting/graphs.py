"""From a bundle's sentence models and a user's pairs to new graphs."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from torch import Tensor

from paraphrase.cache.protocol import Cache
from paraphrase.errors import InputError
from paraphrase.inference.models import Models
from paraphrase.options import ModelName
from paraphrase.text import TEXT_VERSION
from paraphrase_training.adapting.parts import Parts, is_paraphrase
from paraphrase_training.adapting.teaching import (
    Grader,
    even_weights,
    expect_share,
    targets_for,
    teach,
    tempered_calibration,
)
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.examples import Example, make_examples
from paraphrase_training.fitting import DEVICE, Schedule
from paraphrase_training.networks.alignment import Hybrid
from paraphrase_training.networks.classifier import PairClassifier
from paraphrase_training.pair_training import allowed_by, predict
from paraphrase_training.restoring import load_networks
from paraphrase_training.steps import classifier as classifier_step
from paraphrase_training.steps import hybrid as hybrid_step

SCHEDULES: dict[ModelName, Schedule] = {
    "wurae": Schedule(epochs=4, batch_size=32, learning_rate=1e-3, weight_decay=0.05),
    "hybrid": Schedule(epochs=4, batch_size=32, learning_rate=1e-3, weight_decay=0.05),
}


@dataclass(frozen=True)
class Lesson:
    """What a network is taught from."""

    field: list[Example]
    general: list[Example]
    tuning: list[Example]
    # Names the checkpoints. It changes with the bundle and the pairs, so stale work is never resumed.
    identity: str
    work: Path
    seed: int

    def with_grades_of(self, classifier: PairClassifier) -> "Lesson":
        field, general, tuning = (
            _with_wurae_grades(classifier, part) for part in (self.field, self.general, self.tuning)
        )
        return replace(self, field=field, general=general, tuning=tuning)

    def teach(
        self, model: ModelName, network: PairClassifier | Hybrid, grader: Grader, targets: Tensor
    ) -> None:
        digest = hashlib.sha256(f"{self.identity} {SCHEDULES}".encode()).hexdigest()[:12]
        teach(
            network,
            grader,
            field=self.field,
            general=self.general,
            targets=targets,
            tuning=self.tuning,
            schedule=SCHEDULES[model],
            checkpoint=self.work / f"{model}-{digest}.pt",
            seed=self.seed,
        )


def prepare_lesson(
    models: Models, cache: Cache, parts: Parts, rehearsed: Sequence[Pair], work: Path, seed: int
) -> Lesson:
    sets = parts.training, rehearsed, parts.tuning
    field, general, tuning = (
        make_examples(models, cache, pairs, phrases=True, states="hybrid" in models.names) for pairs in sets
    )
    if any(len({is_paraphrase(each.pair) for each in part}) < 2 for part in (field, tuning)):
        raise InputError(
            "invalid_request",
            "Nearly every pair of one class is a text with its own copy. Those teach nothing, since a copy "
            "is always a paraphrase: add pairs that differ in wording.",
        )
    described = [[(pair.text_a, pair.text_b, pair.label) for pair in pairs] for pairs in sets]
    origin = models.bundle.fingerprint(), models.phrases_origin, models.states_origin, TEXT_VERSION
    return Lesson(field, general, tuning, json.dumps([origin, seed, described]), work, seed)


def adapted_graphs(models: Models, lesson: Lesson, positive_share: float) -> dict[str, bytes]:
    networks = load_networks(models.bundle)
    classifier, hybrid = networks.classifier.to(DEVICE), networks.hybrid
    unadapted = lesson.with_grades_of(classifier)
    adapt_classifier(classifier, lesson)
    even = lesson.with_grades_of(classifier)
    expect_share(classifier, positive_share)
    graphs = {"sentence.onnx": classifier_step.export_graph(classifier, lesson.tuning)}
    if hybrid is not None:
        adapt_hybrid(hybrid.to(DEVICE), unadapted, even)
        # Part of the move reaches `hybrid` through `wurae`'s grades, so only the rest is made here.
        served = _with_wurae_grades(classifier, lesson.tuning)
        even_odds, odds = (_median_log_odds(hybrid, each) for each in (even.tuning, served))
        expect_share(hybrid.calibration, positive_share, already_moved=odds - even_odds)
        expect_share(hybrid.head_calibration, positive_share)
        graphs["sentence_hybrid.onnx"] = hybrid_step.export_graph(hybrid, served)
    return graphs


def adapt_classifier(network: PairClassifier, lesson: Lesson) -> None:
    lesson.teach("wurae", network, network, targets_for(network, lesson.field, lesson.general))
    with tempered_calibration(network, lesson.tuning):
        logits = predict(network.logits, lesson.tuning)
        network.calibration.fit(logits, allowed_by(lesson.tuning), even_weights(lesson.tuning))


def adapt_hybrid(network: Hybrid, unadapted: Lesson, lesson: Lesson) -> None:
    """The two lessons differ in the `wurae` whose grades they hold."""

    def grader(**inputs: Tensor) -> Tensor:
        return network(**inputs)[0]

    lesson.teach("hybrid", network, grader, targets_for(grader, unadapted.field, unadapted.general))
    with tempered_calibration(network, lesson.tuning):
        branches = predict(network.branches, lesson.tuning)
        network.calibrate(branches, allowed_by(lesson.tuning), even_weights(lesson.tuning))


def _with_wurae_grades(classifier: PairClassifier, examples: Sequence[Example]) -> list[Example]:
    grades = list(predict(classifier, examples).numpy()) if examples else []
    return [
        Example(each.pair, each.inputs | {"wurae_grades": row})
        for each, row in zip(examples, grades, strict=True)
    ]


def _median_log_odds(network: Hybrid, examples: Sequence[Example]) -> float:
    non = predict(lambda **inputs: network(**inputs)[0], examples)[:, 2]
    return -float(non.logit(1e-6).median())
