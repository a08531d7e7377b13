"""From three probabilities to a verdict."""

from typing import Any

import numpy as np

from paraphrase.options import Language, ModelName, Options
from paraphrase.results import GRADES, Grades, Notice
from paraphrase.text.repair import has_lookalikes

_DECIMALS = 6


def verdict_fields(
    grades: np.ndarray,
    languages: tuple[Language, Language],
    model: ModelName,
    options: Options,
    warnings: list[Notice],
) -> dict[str, Any]:
    """The fields that sentence and article verdicts share."""
    shares = dict(zip(GRADES, (round(share, _DECIMALS) for share in grades.tolist()), strict=True))
    cut = GRADES.index(options.min_grade) + 1
    probability = min(round(sum(shares[grade] for grade in GRADES[:cut]), _DECIMALS), 1.0)
    is_paraphrase = probability >= options.threshold
    return {
        "probability": probability,
        "is_paraphrase": is_paraphrase,
        "grade": max(GRADES[:cut] if is_paraphrase else GRADES[cut:], key=shares.__getitem__),
        "grades": Grades(**shares),
        "language": languages[0] if languages[0] == languages[1] else "mixed",
        "model": model,
        "warnings": warnings,
    }


def disguise_warnings(text: str, field: str) -> list[Notice]:
    if not has_lookalikes(text):
        return []
    message = f"{field} has look-alike letters from another script, a way to hide a copy. They were mended."
    return [Notice(code="lookalike_letters", message=message)]
