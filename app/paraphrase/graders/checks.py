"""Spends a bounded amount of the sentence model where it tells most."""

from dataclasses import dataclass, replace

import numpy as np

from paraphrase.features.articles.links import Linking
from paraphrase.features.articles.profile import Profile
from paraphrase.features.articles.whole import Features
from paraphrase.graders.protocol import SentenceGrader
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.word_vectors import unit
from paraphrase.text.sentence import Sentence

CHECKS_GRAPH = "article_checks"

_KEY_SENTENCES = 3
# Word pieces that may go through the encoder. The cached count too, or the answer would depend on the cache.
_BUDGET, _BUDGET_ACROSS_LANGUAGES = 600, 2600
_WORDS_COVERED = 1500  # longer pairs of articles get some pieces on top for each further word
_PIECES_A_WORD = 0.125
_MOST_EXCESS = 5000
_PAIR_COST = 5  # the sentence model's head, in pieces of the encoder's time
_CHUNK = 32
_SETTLED = 0.02  # a link this near 0 or 1 is not worth a check


@dataclass(frozen=True)
class Plan:
    """The sentences that stand for each article, and the candidates to check."""

    keys_a: list[Sentence]
    keys_b: list[Sentence]
    doubtful: list[int]
    pairs: list[tuple[Sentence, Sentence]]
    grader: SentenceGrader

    @property
    def sentences(self) -> list[Sentence]:
        return [*self.keys_a, *self.keys_b, *(sentence for pair in self.pairs for sentence in pair)]


def plan_checks(models: Models, linking: Linking, grader: SentenceGrader) -> Plan:
    a, b, found, probabilities = linking.a, linking.b, linking.found, linking.probabilities
    keys_a, keys_b = _key_sentences(models, a), _key_sentences(models, b)
    paid = {sentence.text for sentence in keys_a + keys_b}
    left = _budget(a, b) - sum(map(models.count_pieces, keys_a + keys_b))

    best_a, best_b = linking.best_probabilities()
    is_first_choice = (probabilities == best_a[found.rows]) | (probabilities == best_b[found.columns])
    doubts = np.minimum(probabilities, 1 - probabilities)
    # In articles this short one link decides the grade, and every sentence is encoded anyway.
    is_open = (doubts > _SETTLED) | (max(len(a), len(b)) <= _KEY_SENTENCES)
    wanted = np.flatnonzero(is_first_choice & is_open)
    doubtful, pairs = [], []
    for index in wanted[np.argsort(-doubts[wanted], kind="stable")]:
        pair = a.sentences[found.rows[index]], b.sentences[found.columns[index]]
        unpaid = [sentence for sentence in pair if sentence.text not in paid]
        if _PAIR_COST + sum(len(sentence.words) for sentence in unpaid) > left:
            continue  # it has no fewer pieces than words, and counting them takes time
        cost = _PAIR_COST + sum(map(models.count_pieces, unpaid))
        if cost <= left and grader.fits(pair):
            left -= cost
            paid.update(sentence.text for sentence in pair)
            doubtful.append(int(index))
            pairs.append(pair)
    return Plan(keys_a, keys_b, doubtful, pairs, grader)


def checked(encodings: Encodings, linking: Linking, plan: Plan) -> Linking:
    """The same candidates, the doubtful ones scored again."""
    if not plan.pairs:
        return linking
    return rescored(encodings.models, linking, plan.doubtful, check_features(encodings, linking, plan))


def rescored(models: Models, linking: Linking, doubtful: list[int], features: np.ndarray) -> Linking:
    logits = linking.logits.copy()
    logits[doubtful] = models.graph(CHECKS_GRAPH).run({"features": features})[0][:, 0]
    return replace(linking, logits=logits)


def check_features(encodings: Encodings, linking: Linking, plan: Plan) -> np.ndarray:
    embeddings = _embeddings(encodings, [sentence for pair in plan.pairs for sentence in pair])
    found = linking.found
    masses = np.log1p([linking.a.masses[found.rows], linking.b.masses[found.columns]])[:, plan.doubtful]
    return np.column_stack(
        [
            linking.logits[plan.doubtful],
            np.einsum("kd,kd->k", embeddings[::2], embeddings[1::2]),
            _log_odds(grade_pairs(encodings, plan.pairs, plan.grader)),
            masses.min(axis=0),
            masses.max(axis=0),
            np.full(len(plan.pairs), linking.a.language != linking.b.language),
        ]
    ).astype(np.float32)


def outcome_features(before: Linking, after: Linking, doubtful: list[int]) -> Features:
    """The checked links are a sample, which speaks for those that the budget left unchecked."""
    gains = after.probabilities[doubtful] - before.probabilities[doubtful]
    return {"check_gain": float(gains.sum() / (len(gains) + 2))}


def meaning_features(encodings: Encodings, plan: Plan) -> Features:
    """How alike the key sentences are. The encoder gives a sentence and its translation like vectors."""
    cosines, together, odds = np.zeros((1, 1)), 0.0, _log_odds(np.array([[0.0, 0.0, 1.0]]))[0]
    if plan.keys_a and plan.keys_b:
        a, b = _embeddings(encodings, plan.keys_a), _embeddings(encodings, plan.keys_b)
        cosines, together = a @ b.T, unit(a.sum(axis=0)) @ unit(b.sum(axis=0))
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        odds = _log_odds(grade_pairs(encodings, [(plan.keys_a[row], plan.keys_b[column])], plan.grader))[0]
    return {
        "keys_together": float(together),
        "keys_best": float(cosines.max()),
        "keys_first": float(max(cosines[0].max(), cosines[:, 0].max())),
        "keys_matched": float(cosines.max(axis=0).mean() + cosines.max(axis=1).mean()) / 2,
        "best_keys_alike": float(odds[0]),
        "best_keys_precise": float(odds[1]),
    }


def _budget(a: Profile, b: Profile) -> float:
    words = sum(len(sentence.words) for sentence in a.sentences + b.sentences)
    excess = min(_PIECES_A_WORD * max(words - _WORDS_COVERED, 0), _MOST_EXCESS)
    return (_BUDGET if a.language == b.language else _BUDGET_ACROSS_LANGUAGES) + excess


def _key_sentences(models: Models, profile: Profile) -> list[Sentence]:
    """Early, and sharing terms with the rest: a lead, but not a page's menu. The other article has no say."""
    sketches = profile.sketches
    centrality = np.einsum("nd,nd->n", sketches, unit(sketches.sum(axis=0) - sketches))
    earliness = 1 + 4 / (2 + np.arange(len(profile)))
    scores = (np.maximum(centrality, 0) + 0.1) * earliness * np.minimum(profile.masses / 4, 1)
    best = np.argsort(-scores, kind="stable")[:_KEY_SENTENCES]
    return [profile.sentences[index] for index in best if not models.is_too_long(profile.sentences[index])]


def _embeddings(encodings: Encodings, sentences: list[Sentence]) -> np.ndarray:
    """In chunks, between which an abandoned request can be dropped."""
    chunks = (sentences[start : start + _CHUNK] for start in range(0, len(sentences), _CHUNK))
    return np.array([states.embedding for chunk in chunks for states in encodings.states(chunk)])


def _log_odds(grades: np.ndarray) -> np.ndarray:
    """Of "precise or near", and of "precise"."""
    shares = np.clip(np.column_stack([1 - grades[:, 2], grades[:, 0]]), 0.005, 0.995)
    return np.log(shares / (1 - shares))
