"""The model-labelled test of everyday pairs: verdicts, misplaced confidence, and evidence."""

from collections import defaultdict
from typing import Any

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.graders import open_model
from paraphrase.inference.models import Models
from paraphrase.options import LANGUAGES, Options
from paraphrase.results import Verdict
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.held_out import SUITE
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import score_pairs

_CONFIDENT = 0.95


def everyday_tables(models: Models, cache: Cache) -> str:
    rows: list[dict[str, Any]] = [
        row | {"file": name} for name in LANGUAGES for row in read_rows(SUITE / "fresh" / f"{name}.jsonl")
    ]
    scored = score_pairs(
        models, cache, [Pair(row["text_a"], row["text_b"], row["grade"], "") for row in rows]
    )
    probabilities = scored.probabilities()
    right = {name: (each >= 0.5) == scored.truth for name, each in probabilities.items()}
    subsets = defaultdict(list)
    for index, row in enumerate(rows):
        for name in (f"{row['grade']}: {row['kind']}", f"language: {row['file']}", "all"):
            subsets[name].append(index)
    lines: list[list[object]] = [
        [name, len(chosen), *(_share(each[chosen]) for each in right.values())]
        for name, chosen in sorted(subsets.items())
    ]
    sure = {
        name: np.maximum(grades[:, 2], 1 - grades[:, 2]) >= _CONFIDENT
        for name, grades in scored.grades.items()
    }
    strict = {name: grades[:, 0] >= 0.5 for name, grades in scored.grades.items()}
    trust = [
        [
            name,
            _share(sure[name] & ~right[name]),
            _share(strict[name][~scored.truth]),
            _share(strict[name][scored.truth]),
        ]
        for name in scored.grades
    ]
    header = ["model", "wrong and 95% sure", "let through as precise", "rewordings kept as precise"]
    return "\n".join(
        [
            table("Everyday pairs, % right", ["", "pairs", *right], lines),
            table("Trust in them, %", header, trust),
            _evidence_table(models, cache, rows),
        ]
    )


def _evidence_table(models: Models, cache: Cache, rows: list[dict[str, Any]]) -> str:
    comparer, model, options = (
        SentenceComparer(models, cache),
        open_model(None, models),
        Options(explain=True),
    )
    read = [comparer.read_pair(row["text_a"], row["text_b"], model, options) for row in rows]
    false_marks, causes = [], []
    for row, verdict in zip(rows, comparer.compare(read, model, options), strict=True):
        assert verdict.evidence
        if row["grade"] == "non":
            causes.append(_marks_cause(row, verdict))
        else:
            false_marks.append(any(each.kind != "extra" for each in verdict.evidence.differences))
    header = ["rewordings with a conflict marked", "flips with their cause marked"]
    return table("Evidence on them, %", header, [[_share(np.array(false_marks)), _share(np.array(causes))]])


def _marks_cause(row: dict[str, Any], verdict: Verdict) -> bool:
    """Whether a difference overlaps the words that the label names, in either text."""
    assert verdict.evidence
    for side, cause in row["cause"].items():
        start = row[f"text_{side}"].find(cause) if cause else -1
        spans = [getattr(each, side) for each in verdict.evidence.differences]
        if start >= 0 and any(
            span and span.start < start + len(cause) and start < span.end for span in spans
        ):
            return True
    return False


def _share(flags: np.ndarray) -> float:
    return 100 * float(flags.mean())
