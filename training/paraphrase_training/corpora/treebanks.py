"""Dependency treebanks in the CoNLL-U format."""

from dataclasses import dataclass
from pathlib import Path

from paraphrase_training.corpora.files import CorpusError, read_text

COLUMNS = 10


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    lemma: str  # the form, where the treebank has no lemmas
    upos: str
    feats: dict[str, str]
    head: int  # counted from 0; the root's is -1
    relation: str
    space_after: bool


def read_conllu(path: Path) -> list[list[Token]]:
    """The sentences of a file, without multiword ranges and empty nodes."""
    sentences: list[list[Token]] = []
    tokens: list[Token] = []
    range_end, space_after_range = 0, True
    for number, line in enumerate([*read_text(path).split("\n"), ""], start=1):
        if not line.strip():
            if any(not -1 <= token.head < len(tokens) for token in tokens):
                raise CorpusError(f"{path}, line {number - 1}: a head lies outside its sentence.")
            if tokens:
                sentences.append(tokens)
            tokens, range_end = [], 0
        elif not line.startswith("#"):
            try:
                index, form, lemma, upos, _, feats, head, relation, _, misc = line.split("\t")
                space_after = "SpaceAfter=No" not in misc
                if "-" in index:
                    range_end, space_after_range = int(index.split("-")[1]), space_after
                elif "." not in index:
                    if int(index) <= range_end:
                        space_after = int(index) == range_end and space_after_range
                    lemma = form if lemma == "_" else lemma
                    tokens.append(
                        Token(form, lemma, upos, _feats(feats), int(head) - 1, relation, space_after)
                    )
            except ValueError as error:
                raise CorpusError(
                    f"{path}, line {number}: expected {COLUMNS} tab-separated columns, ID and HEAD numeric."
                ) from error
    return sentences


def _feats(column: str) -> dict[str, str]:
    return dict(feature.split("=", 1) for feature in column.split("|") if "=" in feature)
