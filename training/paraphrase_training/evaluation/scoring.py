"""Labelled pairs through a bundle, as the service would grade them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from paraphrase.cache.protocol import Cache
from paraphrase.graders.sentences import grade_with_branches
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.options import ModelName
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.sentences import read_pair

# One cut for every corpus, as a user of the cosine would set it.
COSINE_CUT = 0.71
_PAIRS_AT_ONCE = 128
_REFUSED = (0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Scored:
    pairs: Sequence[Pair]
    # [pairs, 3] for each model; for a bundle with `hybrid` also "head", its alignment head alone.
    grades: dict[str, np.ndarray]
    # The base model's cosine, for a bundle with `hybrid`.
    cosines: np.ndarray | None
    n_refused: int

    @property
    def truth(self) -> np.ndarray:
        return np.array([pair.label != "non" for pair in self.pairs])

    def probabilities(self) -> dict[str, np.ndarray]:
        """For every system. The cosine is moved so that its cut falls at 0.5."""
        found = {name: 1 - grades[:, 2] for name, grades in self.grades.items()}
        return found if self.cosines is None else found | {"cosine": self.cosines - COSINE_CUT + 0.5}


def score_pairs(
    models: Models,
    cache: Cache | None,
    pairs: Sequence[Pair],
    title: str = "scoring",
    model: ModelName | None = None,
) -> Scored:
    """A pair that the service refuses counts as `non`."""
    model = model or models.names[-1]
    is_hybrid = model == "hybrid"
    names = ["hybrid", "head", "wurae"] if is_hybrid else ["wurae"]
    grades = {name: np.tile(_REFUSED, (len(pairs), 1)) for name in names}
    cosines = np.zeros(len(pairs))
    n_read = 0
    for first in tqdm(range(0, len(pairs), _PAIRS_AT_ONCE), title, leave=False, mininterval=2):
        rows = range(first, min(first + _PAIRS_AT_ONCE, len(pairs)))
        read = {row: pair for row in rows if (pair := read_pair(models, pairs[row]))}
        sentences = [sentence for pair in read.values() for sentence in pair]
        encodings = Encodings(models, cache, sentences, model)
        n_read += len(read)
        for name, found in grade_with_branches(encodings, list(read.values()), model).items():
            grades[name][list(read)] = found
        if is_hybrid:
            states = encodings.states(sentences)
            cosines[list(read)] = [
                a.embedding @ b.embedding for a, b in zip(states[::2], states[1::2], strict=True)
            ]
    return Scored(pairs, grades, cosines if is_hybrid else None, len(pairs) - n_read)


def served_grades(grades: np.ndarray) -> np.ndarray:
    """The index of the `grade` that a verdict would name, with the default options."""
    return np.where(grades[:, 2] > 0.5, 2, grades[:, :2].argmax(1))
