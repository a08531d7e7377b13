"""The `hybrid` article model: a small network over the features of the whole pair."""

from dataclasses import dataclass

import numpy as np

from paraphrase.features.articles.course import course_features
from paraphrase.features.articles.links import Linking
from paraphrase.features.articles.whole import Features, alignment_features, fact_features, wording_features
from paraphrase.graders.checks import Plan, checked, meaning_features, outcome_features, plan_checks
from paraphrase.graders.protocol import SentenceGrader
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.timing import stage

HYBRID_GRAPH = "article_hybrid"


@dataclass(frozen=True)
class HybridArticles:
    models: Models
    grader: SentenceGrader

    def plan(self, linking: Linking) -> Plan:
        return plan_checks(self.models, linking, self.grader)

    def grade(self, linking: Linking, plan: Plan, encodings: Encodings) -> tuple[np.ndarray, Linking]:
        before, linking = linking, checked(encodings, linking, plan)
        meaning = meaning_features(encodings, plan) | outcome_features(before, linking, plan.doubtful)
        with stage("articles"):
            neutral = alignment_features(linking) | fact_features(linking.a, linking.b) | meaning
            is_mixed = linking.a.language != linking.b.language
            feeds = {
                "features": hybrid_features(wording_features(linking), neutral, is_mixed=is_mixed)[None],
                "course": course_input(course_features(linking), is_mixed=is_mixed)[None],
            }
            return self.models.graph(HYBRID_GRAPH).run(feeds)[0][0], linking


def hybrid_features(wording: Features, neutral: Features, *, is_mixed: bool) -> np.ndarray:
    """Across languages the wording is hidden, and the network reads the neutral features alone."""
    shown = [0.0] * len(wording) if is_mixed else wording.values()
    return np.array([is_mixed, *shown, *neutral.values()], np.float32)


def course_input(course: Features, *, is_mixed: bool) -> np.ndarray:
    """An input of its own, which older bundles' graphs do not take. It too is hidden across languages."""
    return np.array([0.0] * len(course) if is_mixed else [*course.values()], np.float32)
