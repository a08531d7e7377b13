"""The model-labelled suite of meaning flips and rewordings."""

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.inference.models import Models
from paraphrase.options import LANGUAGES
from paraphrase_training.corpora.files import read_rows
from paraphrase_training.corpora.held_out import SUITE
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.evaluation.markdown import table
from paraphrase_training.evaluation.scoring import score_pairs


def read_suite() -> list[Pair]:
    """A pair's `source` is its language, and its `group` its kind."""
    return [
        Pair(row["text_a"], row["text_b"], row["grade"], language, row["kind"])
        for language in LANGUAGES
        for row in read_rows(SUITE / f"{language}.jsonl")
    ]


def suite_tables(models: Models, cache: Cache | None) -> str:
    pairs = read_suite()
    scored = score_pairs(models, cache, pairs, "meaning suite")
    best = models.names[-1]
    passed = {name: (each >= 0.5) == scored.truth for name, each in scored.probabilities().items()}
    kinds, languages, labels = (
        np.array(each) for each in zip(*((p.group, p.source, p.label) for p in pairs), strict=True)
    )
    rows = []
    for kind in [*dict.fromkeys(kinds.tolist()), "all"]:
        chosen = (kinds == kind) | (kind == "all")
        by_language = [_share(passed[best][chosen & (languages == each)]) for each in LANGUAGES]
        rows.append([kind, *by_language, *(_share(each[chosen]) for each in passed.values())])
    header = ["kind", *(f"{best}, {each}" for each in LANGUAGES), *passed]
    is_strict_non = (labels == "non") | (kinds == "added_detail")
    strict = [
        [
            name,
            *(
                _share(scored.grades[name][chosen, 0] >= 0.5)
                for chosen in (is_strict_non, labels == "precise")
            ),
        ]
        for name in reversed(models.names)
    ]
    strict_header = ["model", "flips and added details let through", "true rewordings kept"]
    return "\n".join(
        [
            table("Meaning suite, % passed", header, rows),
            table("The suite with min_grade precise, %", strict_header, strict),
        ]
    )


def _share(flags: np.ndarray) -> float:
    return 100 * float(flags.mean())
