"""The shared task: its files, its two sets of classes and its two baselines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from paraphrase.results import GRADES
from paraphrase_training.corpora.files import CorpusError
from paraphrase_training.corpora.originals import read_paraphraser
from paraphrase_training.corpora.pair import Pair

Task = Literal["three", "two"]
CORPUS = "ru/paraphraser"
PRECISE, NEAR, NON = map(GRADES.index, ("precise", "near", "non"))


def read_task(data: Path) -> tuple[list[Pair], list[Pair]]:
    """The training and test pairs, from the organisers' own XML."""
    return _read(data / CORPUS, "paraphrases.xml"), _read(data / CORPUS, "paraphrases_gold.xml")


def classes_of(pairs: Sequence[Pair], task: Task) -> np.ndarray:
    """The grade's index; in the task of two classes, 1 for a paraphrase."""
    grades = np.array([GRADES.index(pair.label) for pair in pairs])
    return grades if task == "three" else (grades != NON).astype(int)


def random_baseline(n_pairs: int, task: Task, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).integers(3 if task == "three" else 2, size=n_pairs)


def overlap_baseline(pairs: Sequence[Pair], task: Task) -> np.ndarray:
    """The organisers' baseline 2."""
    shares = np.array([shared_stems(pair.text_a, pair.text_b) for pair in pairs])
    if task == "two":
        return (shares > 0.5).astype(int)
    return np.select([shares > 0.5, shares > 1 / 3], [PRECISE, NEAR], NON)


def shared_stems(text_a: str, text_b: str) -> float:
    """The stems that both have, over the longer text's words. A stem is a word less its last two letters.

    Case and punctuation stay: of the readings that the paper allows, this one gives its two-class figures.
    """
    a, b = ([word[:-2] if len(word) > 2 else word for word in text.split()] for text in (text_a, text_b))
    return len(set(a) & set(b)) / max(len(a), len(b), 1)


def _read(folder: Path, name: str) -> list[Pair]:
    paths = [path for ending in ("", ".gz") for path in sorted(folder.rglob(name + ending))]
    if not paths:
        raise CorpusError(f"{folder} has no {name}, plain or gzipped. docs/corpora.md says where to get it.")
    pairs = [Pair(row["text_a"], row["text_b"], row["grade"], CORPUS) for row in read_paraphraser(paths[0])]
    if not pairs:
        raise CorpusError(f"{paths[0]} has no <paraphrase> element.")
    return pairs
