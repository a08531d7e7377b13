"""Pairs from the model-written sentence families in data/written.

A family is a block of lines: `=` lines mean the same, a `~` line is near them, and a `!` line conflicts.
"""

import random
from itertools import combinations
from pathlib import Path

from rapidfuzz.distance import Indel

from paraphrase.options import LANGUAGES
from paraphrase_training.corpora.files import read_text
from paraphrase_training.corpora.pair import Label, Pair

FOLDER = Path(__file__).parent / "data" / "written"
_LABELS: dict[str, Label] = {"~": "near", "!": "non"}
_MOST_PRECISE_PAIRS = 5


def written_pairs(seed: int, rounds: int | None = None) -> list[Pair]:
    """The first families, and those of so many later rounds; by default, of all."""
    pairs = []
    folders = [FOLDER, *sorted(FOLDER.glob("round*"))[:rounds]]
    for path in (path for folder in folders for path in sorted(folder.glob("*.txt"))):
        name = path.stem.partition("-")[0]
        source = f"written/{name}"
        language = "auto" if name in (*LANGUAGES, "mixed") else name
        for family in read_text(path).strip().split("\n\n"):
            lines = [(line[0], line[1:].strip()) for line in family.strip().split("\n")]
            same = [text for mark, text in lines if mark == "="]
            rng = random.Random(f"{seed} {same[0]}")
            equal = list(combinations(same, 2))
            chosen = rng.sample(equal, min(len(equal), _MOST_PRECISE_PAIRS))
            found: list[tuple[str, str, Label]] = [(a, b, "precise") for a, b in chosen]
            for mark, text in lines:
                if mark != "=":
                    found += [(partner, text, _LABELS[mark]) for partner in _partners(text, same, rng)]
            pairs += [Pair(a, b, label, source, same[0], language, language) for a, b, label in found]
    return pairs


def _partners(text: str, same: list[str], rng: random.Random) -> list[str]:
    """The line that `text` was edited from, and mostly a rewording of it too."""
    closest, *others = sorted(same, key=lambda each: Indel.normalized_distance(each, text))
    return [closest, rng.choice(others)] if others and rng.random() < 0.75 else [closest]
