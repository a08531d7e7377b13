"""Labelled pairs through a bundle, as the service would grade them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from paraphrase.cache.protocol import Cache
from paraphrase.graders import model_names, open_model
from paraphrase.graders.sentences import grade_pairs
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
    # [pairs, 3] for the model, and then for each of the bundle's that is less accurate.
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
    best = open_model(model, models)
    names = model_names(models)
    scored = [open_model(name, models) for name in names[names.index(best.name) :: -1]]
    grades = {each.name: np.tile(_REFUSED, (len(pairs), 1)) for each in scored}
    cosines = np.zeros(len(pairs))
    n_read = 0
    for first in tqdm(range(0, len(pairs), _PAIRS_AT_ONCE), title, leave=False, mininterval=2):
        rows = range(first, min(first + _PAIRS_AT_ONCE, len(pairs)))
        read = {row: pair for row in rows if (pair := read_pair(models, pairs[row]))}
        sentences = [sentence for pair in read.values() for sentence in pair]
        encodings = Encodings(models, cache, sentences, best.sentences.encodings)
        n_read += len(read)
        for each in scored:
            grades[each.name][list(read)] = grade_pairs(encodings, list(read.values()), each.sentences)
        if best.embed and read:
            vectors = best.embed(sentences, encodings)
            cosines[list(read)] = (vectors[::2] * vectors[1::2]).sum(1)
    return Scored(pairs, grades, cosines if best.embed else None, len(pairs) - n_read)


def served_grades(grades: np.ndarray) -> np.ndarray:
    """The index of the `grade` that a verdict would name, with the default options."""
    return np.where(grades[:, 2] > 0.5, 2, grades[:, :2].argmax(1))
