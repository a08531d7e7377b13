"""Languages beyond the built-in three: held-out groups, and the model-labelled suite."""

import random
from dataclasses import replace
from pathlib import Path

from paraphrase.cache.protocol import Cache
from paraphrase.downloads.languages import DOWNLOAD
from paraphrase.errors import SetupError
from paraphrase.inference.models import Models
from paraphrase.options import ModelName
from paraphrase.text.languages import BUILT_IN, ENCODER_LANGUAGES, name_of
from paraphrase_training import metrics
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.multilingual import held_out_pairs
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import score_pairs

SUITE = Path(__file__).parents[1] / "suite" / "languages"
_MOST_PAIRS = 500
_LEAST_OF_A_CLASS = 40


def languages_table(models: Models, cache: Cache | None, data: Path, model: ModelName | None = None) -> str:
    """No text is told its language, so faults of identification count."""
    if not models.coverage.is_installed:
        raise SetupError(f"Measuring other languages needs `{DOWNLOAD.command}`.")
    suite = {path.stem: _read_suite(path) for path in sorted(SUITE.glob("*.jsonl"))}
    suite_table = _table("The suite in other languages", models, cache, suite, model)
    if not (held_out := measurable_pairs(data)):
        return suite_table
    return "\n".join(
        [_table("Held-out groups in other languages", models, cache, held_out, model), suite_table]
    )


def measurable_pairs(data: Path) -> dict[str, list[Pair]]:
    """A fixed sample for each language that has enough of both classes."""
    chosen = {}
    for language, pairs in sorted(held_out_pairs(data).items()):
        sample = random.Random(0).sample(pairs, min(len(pairs), _MOST_PAIRS))
        n_non = sum(pair.label == "non" for pair in sample)
        is_other = language in ENCODER_LANGUAGES and language not in BUILT_IN
        if is_other and min(n_non, len(sample) - n_non) >= _LEAST_OF_A_CLASS:
            chosen[language] = [replace(pair, language_a="auto", language_b="auto") for pair in sample]
    return chosen


def _read_suite(path: Path) -> list[Pair]:
    return [
        Pair(row["text_a"], row["text_b"], row["grade"], path.stem, row["kind"]) for row in read_rows(path)
    ]


def _table(
    title: str, models: Models, cache: Cache | None, pairs: dict[str, list[Pair]], model: ModelName | None
) -> str:
    rows: list[list[object]] = []
    columns: dict[str, list[float]] = {}
    for language, own in pairs.items():
        scored = score_pairs(models, cache, own, f"{title}: {language}", model)
        for system, probabilities in scored.probabilities().items():
            columns.setdefault(system, []).append(metrics.balanced_accuracy(scored.truth, probabilities))
        figures = (column[-1] for column in columns.values())
        rows.append([f"{name_of(language)} (`{language}`)", len(own), scored.n_refused, *figures])
    rows.append(["mean", "", "", *(sum(column) / len(column) for column in columns.values())])
    return table(f"{title}, balanced accuracy", ["language", "pairs", "refused", *columns], rows)
