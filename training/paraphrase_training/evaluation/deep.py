"""`deep` beside `hybrid`. It is slow, so the larger test sets are sampled."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.graders import open_model
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime
from paraphrase.options import Options
from paraphrase_training import metrics
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.held_out import SUITE
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.corpora.sentence_pairs import held_out_pairs
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import Scored, score_pairs

_T = TypeVar("_T")

_NAMES = "deep", "hybrid"
_PUBLIC_PAIRS = {
    "en/mrpc": 300,
    **dict.fromkeys(("ru/paraphraser", "zh/lcqmc", "en/paws-wiki", "zh/pawsx-zh"), 100),
    **dict.fromkeys(("zh/afqmc", "en/pan-sentences"), 100),
}
# Not XNLI, which the entailment model learned from.
_INFERENCE_SPLITS = {"en/sick": "test", "en/snli-counterfactual": "test", "zh/ocnli": "dev"}
_INFERENCE_PAIRS = 70
# What each relation says of the first text as a premise.
_LABELS = {
    "same": "entailment",
    "a_says_more": "entailment",
    "b_says_more": "neutral",
    "unrelated": "neutral",
    "conflict": "contradiction",
}
_FLOAT_PAIRS = 150
_CONFIDENT = 0.95


def deep_tables(models: Models, cache: Cache, data: Path) -> Iterator[str]:
    everyday = _suite("fresh")
    groups = {"Everyday pairs": everyday, "Public test sets": _public(data)}
    if models.coverage.is_installed:
        groups["The suite in other languages"] = _suite("languages")
    for title, sets in groups.items():
        if sets:
            scored = {name: score_pairs(models, cache, pairs, name, "deep") for name, pairs in sets.items()}
            yield _accuracy_table(title, scored)
    if relations := _relation_rows(models, cache, data):
        header = ["corpus", "pairs", "all", "entailment", "neutral", "contradiction"]
        yield table("`relation` on entailment pairs, % right", header, relations)
    yield _float_table(
        models, cache, _sample([each for own in everyday.values() for each in own], _FLOAT_PAIRS)
    )


def _suite(folder: str) -> dict[str, list[Pair]]:
    return {
        path.stem: [Pair(row["text_a"], row["text_b"], row["grade"], path.stem) for row in read_rows(path)]
        for path in sorted((SUITE / folder).glob("*.jsonl"))
    }


def _public(data: Path) -> dict[str, list[Pair]]:
    return {
        corpus: _sample(held_out_pairs(data, corpus), size)
        for corpus, size in _PUBLIC_PAIRS.items()
        if (data / corpus).is_dir()
    }


def _accuracy_table(title: str, sets: dict[str, Scored]) -> str:
    def figures(parts: Sequence[Scored]) -> list[float]:
        truth = np.concatenate([each.truth for each in parts])
        found = [np.concatenate([each.probabilities()[name] for each in parts]) for name in _NAMES]
        measures = metrics.accuracy, metrics.balanced_accuracy, _wrong_and_sure, metrics.calibration_error
        return [measure(truth, each) for measure in measures for each in found]

    by_set = {name: figures([each]) for name, each in sets.items()}
    rows = [[name, len(sets[name].pairs), *each] for name, each in by_set.items()]
    rows.append(["mean of sets", "", *np.mean(list(by_set.values()), axis=0).tolist()])
    rows.append(["all pairs", sum(len(each.pairs) for each in sets.values()), *figures(list(sets.values()))])
    measures = "accuracy", "balanced", "wrong and 95% sure", "calibration error"
    header = ["set", "pairs", *(f"{measure}: {name}" for measure in measures for name in _NAMES)]
    return table(f"{title}, %", header, rows)


def _wrong_and_sure(truth: np.ndarray, probabilities: np.ndarray) -> float:
    return 100 * float(np.mean(np.abs(truth - probabilities) >= _CONFIDENT))


def _relation_rows(models: Models, cache: Cache, data: Path) -> list[list[object]]:
    comparer, model, options = SentenceComparer(models, cache), open_model("deep", models), Options()
    found: dict[str, list[tuple[str, str]]] = {}
    for corpus, split in _INFERENCE_SPLITS.items():
        if (data / corpus).is_dir():
            rows = _sample(read_rows(data / corpus / f"{split}.jsonl.gz"), _INFERENCE_PAIRS)
            pairs = [comparer.read_pair(row["text_a"], row["text_b"], model, options) for row in rows]
            said = (_LABELS[str(each.relation)] for each in comparer.compare(pairs, model, options))
            found[corpus] = [(row["label"], label) for row, label in zip(rows, said, strict=True)]
    if found:
        found["all"] = [each for own in found.values() for each in own]
    lines: list[list[object]] = []
    for name, own in found.items():
        truth, predicted = np.array(own).T
        chosen = [truth != "", *(truth == label for label in ("entailment", "neutral", "contradiction"))]
        lines.append([name, len(own), *(metrics.class_accuracy(truth[at], predicted[at]) for at in chosen)])
    return lines


def _float_table(models: Models, cache: Cache, pairs: list[Pair]) -> str:
    """The float graphs that CUDA runs, here on the CPU, against the 8-bit ones."""
    both = (
        Models(models.bundle, Runtime(batched=batched), models.parser, downloads=models.downloads)
        for batched in (False, True)
    )
    small, full = (score_pairs(each, cache, pairs, "8-bit and float", "deep") for each in both)
    a, b = small.probabilities()["deep"], full.probabilities()["deep"]
    row = [len(pairs), metrics.accuracy(small.truth, a), metrics.accuracy(small.truth, b)]
    row += [metrics.accuracy(b >= metrics.THRESHOLD, a), 100 * float(np.abs(a - b).mean())]
    header = ["pairs", "8-bit accuracy", "float accuracy", "verdicts the same, %", "mean change, points"]
    return table("`deep` on everyday pairs, 8-bit against float", header, [row])


def _sample(items: Sequence[_T], size: int) -> list[_T]:
    return random.Random(0).sample(items, len(items))[:size]
