"""`deep`: `hybrid` joined with a pretrained entailment model, which reads each pair both ways round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paraphrase.downloads.deep import DOWNLOAD
from paraphrase.errors import InputError
from paraphrase.features.articles.links import Linking
from paraphrase.graders.caps import allowed_grades
from paraphrase.graders.checks import Plan
from paraphrase.graders.hybrid import embed, open_hybrid
from paraphrase.graders.hybrid_articles import HybridArticles
from paraphrase.graders.join import Opinions, join_features, join_of
from paraphrase.graders.protocol import Model, SentenceGrader, SentencePair
from paraphrase.graders.sentences import in_canonical_order
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.entailment import CONTRADICTS, ENTAILS, Entailer
from paraphrase.inference.models import Models
from paraphrase.results import Grade, Relation

# Below the first of both the entailment model is not asked, and from the second of either it counts in full.
# A ramp, so that a rounding error moves no probability far.
_COSINES, _PROBABILITIES = (0.25, 0.3), (0.01, 0.02)
_CONTRADICTION = 0.4  # the mean of both directions: one alone is often wrong
_LINK_BUDGET = 600  # word pieces


def open_deep(models: Models) -> Model | None:
    if not (hybrid := open_hybrid(models)):
        return None
    if models.bundle.manifest.terms == "commercial":
        raise InputError(
            "invalid_request",
            "Option model: a bundle for commercial use has no deep, whose entailment model learned from "
            "non-commercial corpora. Use hybrid.",
        )
    if models.entailer is None:
        raise InputError(
            "model_not_installed",
            f"The model deep is not installed: run `{DOWNLOAD.command}` where the detector runs, "
            "and restart it.",
        )
    sentences = DeepSentences(hybrid.sentences, models.entailer)
    articles = DeepArticles(HybridArticles(models, hybrid.sentences), sentences)
    return Model("deep", sentences, articles, embed, sentences.relate)


@dataclass(frozen=True)
class DeepSentences:
    hybrid: SentenceGrader
    entailer: Entailer

    @property
    def encodings(self) -> tuple[str, ...]:
        return self.hybrid.encodings

    def fits(self, pair: SentencePair) -> bool:
        return self.hybrid.fits(pair) and self.entailer.fits(pair[0].text, pair[1].text)

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        grades, shares, features = self.examine(pairs, encodings)
        if len(asked := np.flatnonzero(shares)):
            joined = join_of(encodings.models.bundle).grades(features)
            grades[asked] += shares[asked, None] * (joined - grades[asked])
        return grades

    def examine(
        self, pairs: Sequence[SentencePair], encodings: Encodings
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`hybrid`'s grades, the join's share in each verdict, and the features of those where it has one."""
        grades, cosines = self.hybrid.grade(pairs, encodings).astype(float), _cosines(pairs, encodings)
        shares = np.maximum(
            np.interp(cosines, _COSINES, (0, 1)), np.interp(1 - grades[:, 2], _PROBABILITIES, (0, 1))
        )
        asked = np.flatnonzero(shares)
        chosen = [pairs[row] for row in asked.tolist()]
        opinions = Opinions(grades[asked], cosines[asked], self._infer(chosen, encodings))
        return grades, shares, join_features(chosen, opinions)

    def relate(self, pair: SentencePair, grade: Grade, encodings: Encodings) -> Relation:
        if grade == "precise":
            return "same"
        ordered = in_canonical_order(*pair)
        cosine = _cosines([ordered], encodings)[0]
        if grade == "non" and allowed_grades(encodings.models, *ordered)[0] == "non":
            return "conflict"
        # The entailment model learned to call two scenes a contradiction if they have nothing in common.
        if grade == "non" and cosine <= _COSINES[0]:
            return "unrelated"
        shares = np.exp(self._infer([ordered], encodings)[0])
        entails, contradicts = shares[:, ENTAILS], shares[:, CONTRADICTS].mean()
        if grade == "non":
            # Texts that seem to entail each other, and yet are no paraphrases, differ in one point.
            if contradicts > max(entails.max(), _CONTRADICTION) or entails.min() > 0.5:
                return "conflict"
            if entails.max() <= 0.5:
                return "unrelated"
        fuller = ordered[0] if entails[0] > entails[1] else ordered[1]
        return "a_says_more" if fuller is pair[0] else "b_says_more"

    def _infer(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        return self.entailer.both_ways([(a.text, b.text) for a, b in pairs], encodings.cache)


@dataclass(frozen=True)
class DeepArticles:
    """`hybrid`'s checks, of which the most doubtful get `deep`'s grades."""

    hybrid: HybridArticles
    sentences: DeepSentences

    def plan(self, linking: Linking) -> Plan:
        plan = self.hybrid.plan(linking)
        chosen, left = set(), _LINK_BUDGET
        for pair in plan.pairs:
            cost = sum(map(self.hybrid.models.count_pieces, pair))
            if cost <= left and self.sentences.fits(pair):
                chosen.add(in_canonical_order(*pair))
                left -= cost
        return replace(plan, grader=_Rationed(self.sentences, chosen.__contains__))

    def grade(self, linking: Linking, plan: Plan, encodings: Encodings) -> tuple[np.ndarray, Linking]:
        return self.hybrid.grade(linking, plan, encodings)


@dataclass(frozen=True)
class _Rationed:
    deep: DeepSentences
    is_chosen: Callable[[SentencePair], bool]

    @property
    def encodings(self) -> tuple[str, ...]:
        return self.deep.encodings

    def fits(self, pair: SentencePair) -> bool:
        return self.deep.hybrid.fits(pair)

    def grade(self, pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
        grades = np.empty((len(pairs), 3))
        for grader, wanted in ((self.deep, True), (self.deep.hybrid, False)):
            if rows := [row for row, pair in enumerate(pairs) if self.is_chosen(pair) == wanted]:
                grades[rows] = grader.grade([pairs[row] for row in rows], encodings)
        return grades


def _cosines(pairs: Sequence[SentencePair], encodings: Encodings) -> np.ndarray:
    vectors = embed([sentence for pair in pairs for sentence in pair], encodings)
    return np.einsum("kd,kd->k", vectors[::2], vectors[1::2])
