"""Which sentences of two articles say the same thing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paraphrase.features.articles.candidates import Candidates, find_candidates
from paraphrase.features.articles.link_features import link_features
from paraphrase.features.articles.profile import Profile
from paraphrase.inference.models import Models

LINKS_GRAPH = "article_links"

_LIKELY = 0.5
# A sentence that already has a partner takes a distant second one only at this probability.
_REPEAT = 0.9


class Link(NamedTuple):
    row: int
    column: int
    probability: float


@dataclass(frozen=True)
class Linking:
    """Two articles, the shorter first, and the log-odds that each candidate pair is a link."""

    a: Profile
    b: Profile
    found: Candidates
    logits: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        return 0.5 + 0.5 * np.tanh(self.logits.astype(np.float64) / 2)

    def best_probabilities(self) -> tuple[np.ndarray, np.ndarray]:
        """For each sentence of each article, that of its likeliest link."""
        best_a, best_b = np.zeros(len(self.a)), np.zeros(len(self.b))
        np.maximum.at(best_a, self.found.rows, self.probabilities)
        np.maximum.at(best_b, self.found.columns, self.probabilities)
        return best_a, best_b

    def links(self) -> list[Link]:
        """Chosen likeliest first, and returned in the order of the first article."""
        found, probabilities = self.found, self.probabilities
        # Repeats of one sentence tie on the first two keys, and the one in the same place wins.
        distances = np.abs(found.rows / len(self.a) - found.columns / len(self.b))
        order = np.lexsort((distances, -found.scores.round(3), -probabilities.round(1)))
        chosen: dict[tuple[int, int], float] = {}
        rows_taken, columns_taken = set(), set()
        for index in order[probabilities[order] >= _LIKELY]:
            row, column, probability = int(found.rows[index]), int(found.columns[index]), probabilities[index]
            taken = (row in rows_taken) + (column in columns_taken)
            beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            if not taken or (taken == 1 and (probability >= _REPEAT or any(k in chosen for k in beside))):
                chosen[row, column] = float(probability)
                rows_taken.add(row)
                columns_taken.add(column)
        return [Link(*place, probability) for place, probability in sorted(chosen.items())]


def link_articles(models: Models, a: Profile, b: Profile) -> Linking:
    found = find_candidates(a, b)
    (logits,) = models.graph(LINKS_GRAPH).run({"features": link_features(a, b, found)})
    return Linking(a, b, found, logits[:, 0])
