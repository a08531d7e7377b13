"""Labelled sentence pairs made by rule: docs/generated-pairs.md describes them."""

from paraphrase_training.generation.pairs import generate_pairs

__all__ = ["generate_pairs"]
