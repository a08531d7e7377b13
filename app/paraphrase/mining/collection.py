"""A list of texts, with the copies of each folded into one entry."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase.errors import InputError
from paraphrase.mining.examiner import Examiner
from paraphrase.mining.results import Side, Skipped


@dataclass(frozen=True)
class Collection:
    """Entries are numbered in the order of their first copies."""

    texts: Sequence[str]
    copies: list[list[int]]  # for each entry, its indexes into `texts`
    entries: dict[bytes, int]  # by key
    languages: np.ndarray  # [entries]
    vectors: np.ndarray  # [entries, width]
    skipped: list[Skipped]

    def text_of(self, entry: int) -> str:
        return self.texts[self.copies[entry][0]]


def read_collection(examiner: Examiner, texts: Sequence[str], field: Side) -> Collection:
    places: dict[str, list[int]] = {}
    skipped = []
    for index, text in enumerate(texts):
        if isinstance(text, str):
            places.setdefault(text, []).append(index)
        else:
            detail = f"The text must be a string, not {type(text).__name__}."
            skipped.append(Skipped(field=field, index=index, code="invalid_request", detail=detail))

    copies: list[list[int]] = []
    entries: dict[bytes, int] = {}
    languages, vectors = [], np.empty((0, 0), np.float32)
    for described, indexes in zip(examiner.describe(list(places)), places.values(), strict=True):
        if isinstance(described, InputError):
            code, detail = described.code, described.detail
            skipped += [Skipped(field=field, index=index, code=code, detail=detail) for index in indexes]
        elif described.key in entries:
            copies[entries[described.key]] += indexes
        else:
            if not copies:
                vectors = np.empty((len(places), len(described.vector)), np.float32)
            vectors[len(copies)] = described.vector
            entries[described.key] = len(copies)
            copies.append(indexes)
            languages.append(described.language)
    skipped.sort(key=lambda each: each.index)
    return Collection(texts, copies, entries, np.array(languages), vectors[: len(copies)], skipped)
