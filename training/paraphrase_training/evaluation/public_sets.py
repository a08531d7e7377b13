"""The public test sets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.results import GRADES
from paraphrase_training import metrics
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.corpora.sentence_pairs import held_out_pairs
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import Scored, score_pairs, served_grades
from paraphrase_training.sentences import read_pair

_Measures = dict[str, metrics.Measure]
_ACCURACY: _Measures = {"accuracy": metrics.accuracy}
_WITH_F1 = _ACCURACY | {"F1": metrics.f1}
_UNFAMILIAR: _Measures = {"AUC": metrics.auc, "balanced accuracy": metrics.balanced_accuracy}
_SETS: dict[str, tuple[str, _Measures]] = {
    "en/mrpc": ("MSRPC", _WITH_F1 | {"calibration error": metrics.calibration_error}),
    "ru/paraphraser": ("ParaPhraser", _WITH_F1),
    "zh/lcqmc": ("LCQMC", _ACCURACY),
    "en/paws-wiki": ("PAWS-Wiki", _ACCURACY),
    "zh/pawsx-zh": ("PAWS-X Chinese", _ACCURACY),
    "zh/afqmc": ("AFQMC (unfamiliar)", _UNFAMILIAR),
    "en/pan-sentences": ("PAN (unfamiliar)", _UNFAMILIAR),
}
_TRAINED_LANGUAGES = ("en/mrpc", "ru/paraphraser", "zh/lcqmc")
_UNRELATED_PAIRS = 500
_FLOAT_PAIRS = 500


def accuracy_table(models: Models, cache: Cache | None, data: Path) -> str:
    rows: list[list[str]] = []
    systems: list[str] = []
    for corpus in _present(data, list(_SETS)):
        title, measures = _SETS[corpus]
        scored = score_pairs(models, cache, held_out_pairs(data, corpus), title)
        probabilities = scored.probabilities()
        systems = list(probabilities)
        if scored.n_refused:
            title += f" ({scored.n_refused} refused)"
        for name, measure in measures.items():
            cells = [_with_interval(measure, scored.truth, each) for each in probabilities.values()]
            if measure is metrics.calibration_error and scored.cosines is not None:
                cells[-1] = _with_interval(measure, scored.truth, scored.cosines)
            rows.append([f"{title}, {name}", *cells])
        if corpus == "ru/paraphraser":
            rows += _three_classes(scored, title)
    return table("Sentence pairs, with 95% intervals", ["test set", *systems], rows)


def unrelated_table(models: Models, cache: Cache | None, data: Path) -> str:
    """Test sentences paired at random: their probabilities, and how far apart WURAE puts their roots."""
    rows = []
    for corpus in _present(data, _TRAINED_LANGUAGES):
        pairs = held_out_pairs(data, corpus)
        rng = random.Random(0)
        drawn = (rng.sample(pairs, 2) for _ in range(_UNRELATED_PAIRS))
        unrelated = [replace(one, text_b=other.text_b, label="non") for one, other in drawn]
        probabilities = score_pairs(models, cache, unrelated, "unrelated").probabilities()
        row: list[object] = [_SETS[corpus][0]]
        for name in models.names:
            row.append(f"{probabilities[name].mean():.3f} / {100 * np.mean(probabilities[name] < 0.2):.1f}%")
        for chosen in (unrelated, [pair for pair in pairs if pair.label != "non"][:_UNRELATED_PAIRS]):
            sentences = [each for pair in chosen for each in read_pair(models, pair) or ()]
            roots = np.array(
                [each.root for each in Encodings(models, cache, sentences, ["phrases"]).phrases(sentences)]
            )
            row.append(f"{(roots[::2] * roots[1::2]).sum(1).mean():.2f}")
        rows.append(row)
    header = [f"{name}: mean / under 0.2" for name in models.names]
    return table("Unrelated sentences", ["from", *header, "root cosine", "root cosine of paraphrases"], rows)


def float_table(models: Models, cache: Cache | None, data: Path) -> str:
    """The float graphs that CUDA runs, here on the CPU, against the 8-bit ones."""
    floats = Models(models.bundle, Runtime(batched=True), models.parser)
    pairs: list[Pair] = [
        pair
        for corpus in _present(data, _TRAINED_LANGUAGES)
        for pair in held_out_pairs(data, corpus)[:_FLOAT_PAIRS]
    ]
    small, full = (score_pairs(each, cache, pairs, "8-bit and float") for each in (models, floats))
    a, b = small.probabilities()["hybrid"], full.probabilities()["hybrid"]
    row = [len(pairs), metrics.accuracy(small.truth, a), metrics.accuracy(small.truth, b)]
    row += [100 * float(np.mean((a >= 0.5) != (b >= 0.5))), 100 * float(np.abs(a - b).mean())]
    header = ["pairs", "8-bit accuracy", "float accuracy", "verdicts changed, %", "mean change, points"]
    return table("8-bit against float", header, [row])


def _present(data: Path, corpora: Sequence[str]) -> list[str]:
    return [corpus for corpus in corpora if (data / corpus).is_dir()]


def _three_classes(scored: Scored, title: str) -> Iterator[list[str]]:
    truth = np.array([GRADES.index(pair.label) for pair in scored.pairs])
    no_grades = [] if scored.cosines is None else ["-"]
    for name, measure in (("accuracy", metrics.class_accuracy), ("macro F1", metrics.macro_f1)):
        cells = [_with_interval(measure, truth, served_grades(grades)) for grades in scored.grades.values()]
        yield [f"{title}, three classes, {name}", *cells, *no_grades]


def _with_interval(measure: metrics.Measure, truth: np.ndarray, predicted: np.ndarray) -> str:
    low, high = metrics.bootstrap_interval(measure, truth, predicted, rounds=200)
    return f"{measure(truth, predicted):.1f} ({low:.1f}-{high:.1f})"
