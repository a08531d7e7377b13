"""A model-written class: eight essays of their own on one question, and four that are not."""

from pathlib import Path

HEADER = (
    "Geography 10B, Assignment 3\n"
    "Should private cars be banned from city centres? Argue for one view in about 200 words. "
    "Give at least one example, and answer one objection. Hand in your work by Friday.\n"
)
_BLOCKS = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split("# ")[1:]
ESSAYS = {block.split()[0].strip(","): block.partition("\n")[2] for block in _BLOCKS}
REWRITES = {("anna", "ivo"), ("ben", "jun")}
LIFTED = {("dara", "kit"), ("farah", "lea")}
