"""The organisers' system: an SVM or gradient boosting over three groups of features."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from tqdm import tqdm

from paraphrase.inference.models import LEXICON_FILE, Models
from paraphrase.inference.word_vectors import TABLE_FILE
from paraphrase.text import TEXT_VERSION
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.reproduce.memory import digest, remembered
from paraphrase_training.reproduce.paraphraser.distributional import (
    DiscriminativeWeights,
    distributional_features,
)
from paraphrase_training.reproduce.paraphraser.headlines import Rarity, read_headline
from paraphrase_training.reproduce.paraphraser.overlap import (
    N_SEMANTIC,
    N_SHALLOW,
    semantic_features,
    shallow_features,
)
from paraphrase_training.reproduce.paraphraser.task import Task, classes_of
from paraphrase_training.splitting import split_pairs

Learner = Literal["SVM", "gradient boosting"]

_GRIDS: dict[Learner, dict[str, list[float]]] = {
    "SVM": {"learner__C": [0.3, 1, 3]},
    "gradient boosting": {"learner__max_depth": [2, 4]},
}
_TUNING_SHARE = 0.2
_FOLDS = 5

logger = logging.getLogger(__name__)


class Organisers:
    """Features, tuned settings and answers are each kept in the work folder once made."""

    def __init__(self, training: Sequence[Pair], test: Sequence[Pair], models: Models, work: Path) -> None:
        self._training, self._test, self._models = training, test, models
        held_out = set(split_pairs(training, _TUNING_SHARE, seed=0)[1])
        self._is_held_out = np.array([pair in held_out for pair in training])
        if not held_out or len({pair.label for pair in training if pair not in held_out}) < 3:
            raise CorpusError("Too few ParaPhraser training pairs: each of the three classes needs some.")
        origin = models.bundle.fingerprint(TABLE_FILE, LEXICON_FILE)
        self._folder = work / f"paraphraser-{digest(training, test, origin, TEXT_VERSION)}"

    def answers(self, learner: Learner, task: Task, seed: int, *, is_standard: bool) -> np.ndarray:
        """For the test pairs. Tuned on a fifth of the training pairs, then trained on all of them."""
        name = f"{learner} {task} {'standard' if is_standard else 'non-standard'}".replace(" ", "-")
        truth, n_training = classes_of(self._training, task), len(self._training)
        columns = slice(N_SHALLOW + N_SEMANTIC if is_standard else None)

        def tune() -> dict[str, Any]:
            split = np.flatnonzero(~self._is_held_out), np.flatnonzero(self._is_held_out)
            search = GridSearchCV(_pipeline(learner, seed=0), _GRIDS[learner], cv=[split], refit=False)
            search.fit(self.features[:n_training, columns], truth)
            logger.info(
                "%s: validation accuracy %.1f with %s", name, 100 * search.best_score_, search.best_params_
            )
            return dict(search.best_params_)

        def answer() -> list[int]:
            settings = remembered(self._folder / f"{name}-settings.json", tune)
            logger.info("%s: training with seed %s", name, seed)
            pipeline = _pipeline(learner, seed).set_params(**settings)
            pipeline.fit(self.features[:n_training, columns], truth)
            return list(pipeline.predict(self.features[n_training:, columns]).tolist())

        return np.array(remembered(self._folder / f"{name}-seed{seed}.json", answer))

    @cached_property
    def features(self) -> np.ndarray:
        """The training pairs' rows, then the test pairs'."""
        return np.array(remembered(self._folder / "features.json", self._compute_features))

    def _compute_features(self) -> list[list[float]]:
        vectors, lexicon, n_training = self._models.word_vectors, self._models.lexicon, len(self._training)
        pairs = [
            (read_headline(pair.text_a), read_headline(pair.text_b))
            for pair in tqdm([*self._training, *self._test], "reading", leave=False, mininterval=2)
        ]
        rarity = Rarity(headline for pair in pairs[:n_training] for headline in pair)
        # The weights come from labels, so each pair gets weights that were learned without it.
        folds = [*KFold(_FOLDS).split(range(n_training)), (range(n_training), range(n_training, len(pairs)))]
        features = []
        for known, rows in tqdm(folds, "features", leave=False):
            answers = [self._training[row].label != "non" for row in known]
            weights = DiscriminativeWeights([pairs[row] for row in known], answers, vectors)
            features += [
                shallow_features(a, b, rarity)
                + semantic_features(a, b, rarity, lexicon)
                + distributional_features(a, b, vectors, rarity, weights)
                for a, b in (pairs[row] for row in rows)
            ]
        return features


def _pipeline(learner: Learner, seed: int) -> Pipeline:
    boosting = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=150,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    )
    return Pipeline([("scaler", StandardScaler()), ("learner", SVC() if learner == "SVM" else boosting)])
