"""Pairs in many languages that no bundle learns from."""

from collections import defaultdict
from pathlib import Path

from paraphrase_training.corpora import sentence_pairs
from paraphrase_training.corpora.pair import Pair

_CORPORA = "multi/tatoeba-paraphrases", "multi/home-assistant", "multi/parakqc", "multi/flores200"


def held_out_pairs(data: Path) -> dict[str, list[Pair]]:
    """By the language of the second text. Those of FLORES are translations from another language."""
    by_language = defaultdict(list)
    for corpus in _CORPORA:
        for pair in sentence_pairs.held_out_pairs(data, corpus) if (data / corpus).is_dir() else []:
            by_language[pair.language_b].append(pair)
    return dict(by_language)
