"""Weighing `hybrid` against the entailment model: a logit for paraphrase or not, and for precise or near."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, FiniteFloat, ValidationError, field_validator

from paraphrase.errors import SetupError
from paraphrase.graders.protocol import SentencePair
from paraphrase.inference.bundle import Bundle
from paraphrase.inference.entailment import CONTRADICTS, ENTAILS

JOIN_FILE = "deep.json"

# Log-odds, but for the last two. "Less" and "more" are of the two directions, so no order shows.
_SIGNS = (
    *("alike", "precise"),
    *("entails_less", "entails_more", "contradicts_less", "contradicts_more"),
    *("cosine", "constant"),
)
# How much a sign counts depends on the kind of pair: questions entail nothing, and news is labelled loosely.
_KINDS = "any", "length", "question"
FEATURES = tuple(f"{sign} * {kind}" for kind in _KINDS for sign in _SIGNS)

_LEAST_SHARE = 1e-3
_USUAL_WORDS = 12


class Opinions(NamedTuple):
    grades: np.ndarray  # [pairs, 3], from `hybrid`
    cosines: np.ndarray  # [pairs]
    inferences: np.ndarray  # [pairs, 2, 3], from `Entailer.both_ways`


class Join(BaseModel):
    model_config = ConfigDict(frozen=True)

    # For each feature, its weight in the two logits. One that is left out has none.
    weights: dict[str, tuple[FiniteFloat, FiniteFloat]]

    @field_validator("weights")
    @classmethod
    def _check_names(cls, weights: dict[str, tuple[float, float]]) -> dict[str, tuple[float, float]]:
        if unknown := weights.keys() - FEATURES:
            raise ValueError(f"this release has no feature {min(unknown)!r}")
        return weights

    @property
    def matrix(self) -> np.ndarray:
        return np.array([self.weights.get(name, (0.0, 0.0)) for name in FEATURES])

    def grades(self, features: np.ndarray) -> np.ndarray:
        alike, precise = np.exp(-np.logaddexp(0, -features @ self.matrix)).T
        return np.column_stack([alike * precise, alike * (1 - precise), 1 - alike])


# For a bundle with no join of its own. Every bundle's `hybrid` is calibrated, so round weights carry over.
PLAIN_JOIN = Join(
    weights={
        "alike * any": (0.8, 0),
        "precise * any": (0, 0.8),
        "entails_less * any": (0.1, 0.3),
        "contradicts_more * any": (-0.2, 0),
    }
)


@lru_cache(4)
def join_of(bundle: Bundle) -> Join:
    if JOIN_FILE not in bundle:
        return PLAIN_JOIN
    try:
        return Join.model_validate_json(bundle.path(JOIN_FILE).read_bytes())
    except ValidationError as error:
        raise SetupError(
            f"{bundle.path(JOIN_FILE)} cannot be used: {error.errors()[0]['msg']}. "
            "`paraphrase-train deep` fits it again."
        ) from error


def join_features(pairs: Sequence[SentencePair], opinions: Opinions) -> np.ndarray:
    """[pairs, FEATURES]"""
    precise, near, non = opinions.grades.T
    shares = np.exp(opinions.inferences)
    signs = np.column_stack(
        [
            _log_odds(1 - non),
            _log_odds(precise / np.maximum(precise + near, 1e-12)),
            np.sort(_log_odds(shares[:, :, ENTAILS])),
            np.sort(_log_odds(shares[:, :, CONTRADICTS])),
            10 * (opinions.cosines - 0.75),
            np.ones(len(pairs)),
        ]
    )
    kinds = np.array([_kinds(pair) for pair in pairs]).reshape(-1, len(_KINDS))
    return (kinds[:, :, None] * signs[:, None]).reshape(-1, len(FEATURES))


def _kinds(pair: SentencePair) -> tuple[float, float, float]:
    length = np.log(sum(len(each.words) for each in pair) / (2 * _USUAL_WORDS))
    # Beyond the lengths that it is fitted on, a weight would soon change its sign.
    return 1, float(np.clip(length, -1, 1)), any(each.text.endswith(("?", "？", "؟")) for each in pair)


def _log_odds(shares: np.ndarray) -> np.ndarray:
    shares = np.clip(shares, _LEAST_SHARE, 1 - _LEAST_SHARE)
    return np.log(shares / (1 - shares))
