"""The join behind `deep`: a logistic regression over `hybrid` and the entailment model."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logsumexp
from tqdm import tqdm

from paraphrase.cache.protocol import Cache
from paraphrase.downloads.deep import DOWNLOAD
from paraphrase.graders.deep import DeepSentences, open_deep
from paraphrase.graders.join import FEATURES, JOIN_FILE, PLAIN_JOIN, Join
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.grading import allowed_grades
from paraphrase_training.mixing import mix_pairs
from paraphrase_training.run import Run
from paraphrase_training.sentences import read_pair

logger = logging.getLogger(__name__)

# Validation pairs to take, at a fifth of a second each. The written families are most like what users send,
# and the corpora of news keep `near` as wide as people draw it. The entailment model learned from XNLI.
_PAIRS_OF = {"written": 1100, "en/mrpc": 130, "ru/paraphraser": 70, "multi/xnli-dev": 0}
_PAIRS_OF_ANOTHER = 16
_PAIRS_AT_ONCE = 32
# Towards the plain join, in units of one pair's loss.
_PULL = 20.0


def obstacle(run: Run) -> str | None:
    """Why this run can have no join."""
    if run.recipe.terms == "commercial":
        return "A bundle for commercial use has no `deep`."
    if run.recipe.hybrid is None or "hybrid" not in (models := run.models()).names:
        return "`deep` is built on `hybrid`. Run `paraphrase-train hybrid` first."
    return None if models.entailer else f"`deep` needs `{DOWNLOAD.command}`."


def train(run: Run) -> None:
    if cause := obstacle(run):
        raise CorpusError(cause)
    assert run.recipe.hybrid
    pairs = choose_pairs(mix_pairs(run, run.recipe.hybrid.pairs).validation, run.recipe.seed)
    with closing(run.cache()) as cache:
        pairs, features = examine(run.models(), cache, pairs)
    allowed = allowed_grades([pair.label for pair in pairs]).numpy()
    join = fit_join(features, allowed)
    losses = (_losses(features @ each.matrix, allowed)[0].mean() for each in (join, PLAIN_JOIN))
    logger.info("On %d pairs the join's loss is %.3f, and the plain join's %.3f.", len(pairs), *losses)
    run.add_to_bundle({JOIN_FILE: (join.model_dump_json(indent=1) + "\n").encode()})


def choose_pairs(pairs: Sequence[Pair], seed: int) -> list[Pair]:
    by_source = defaultdict(list)
    for pair in pairs:
        kind = pair.source.partition("/")[0]
        by_source[kind if kind in ("written", "generated") else pair.source].append(pair)
    return [
        pair
        for source, own in by_source.items()
        for pair in random.Random(seed).sample(own, len(own))[: _PAIRS_OF.get(source, _PAIRS_OF_ANOTHER)]
    ]


def examine(models: Models, cache: Cache | None, pairs: Sequence[Pair]) -> tuple[list[Pair], np.ndarray]:
    """Those pairs that the service would ask the join about, and their features."""
    model = open_deep(models)
    assert model and isinstance(model.sentences, DeepSentences)
    deep = model.sentences
    read = [(pair, both) for pair in pairs if (both := read_pair(models, pair))]
    read = [(pair, both) for pair, both in read if both[0].text != both[1].text and deep.fits(both)]
    kept, rows = [], [np.empty((0, len(FEATURES)))]
    for first in tqdm(range(0, len(read), _PAIRS_AT_ONCE), "entailment", leave=False, mininterval=2):
        labelled, sentences = zip(*read[first : first + _PAIRS_AT_ONCE], strict=True)
        encodings = Encodings(models, cache, [each for both in sentences for each in both], deep.encodings)
        _, shares, features = deep.examine(sentences, encodings)
        kept += [pair for pair, share in zip(labelled, shares, strict=True) if share]
        rows.append(features)
    return kept, np.concatenate(rows)


def fit_join(features: np.ndarray, allowed: np.ndarray) -> Join:
    """By the likelihood of the grades that each label allows, which calibrates it too."""
    start = PLAIN_JOIN.matrix

    def evaluate(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(start.shape)
        losses, slopes = _losses(features @ weights, allowed)
        moved = weights - start
        return losses.sum() + _PULL * np.square(moved).sum(), (
            features.T @ slopes + 2 * _PULL * moved
        ).ravel()

    found = minimize(evaluate, start.ravel(), jac=True, method="L-BFGS-B").x.reshape(start.shape)
    return Join(weights=dict(zip(FEATURES, map(tuple, found.round(4).tolist()), strict=True)))


def _losses(logits: np.ndarray, allowed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's loss, and its slope in the two logits."""
    yes, no = log_expit(logits), log_expit(-logits)
    logs = np.column_stack([yes[:, 0] + yes[:, 1], yes[:, 0] + no[:, 1], no[:, 0]])
    logs = np.where(allowed, logs, -np.inf)
    total = logsumexp(logs, axis=1)
    precise, near, _ = np.exp(logs - total[:, None]).T
    alike, if_alike = expit(logits).T
    return -total, np.column_stack([alike - precise - near, (precise + near) * if_alike - precise])
