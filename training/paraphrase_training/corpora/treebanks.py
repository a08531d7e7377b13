"""Dependency treebanks in the CoNLL-U format."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from paraphrase_training.corpora.files import CorpusError, read_text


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
    try:
        for rows in conllu.parse_incr(io.StringIO(read_text(path))):
            sentences.append(list(_tokens(rows)))
            if any(not -1 <= token.head < len(sentences[-1]) for token in sentences[-1]):
                raise CorpusError(f"{path}, sentence {len(sentences)}: a head lies outside its sentence.")
    except (ParseException, KeyError, TypeError) as error:
        cause = "expected 10 tab-separated columns, ID and HEAD numeric"
        raise CorpusError(f"{path}, sentence {len(sentences) + 1}: {cause}.") from error
    return [tokens for tokens in sentences if tokens]


def _tokens(rows: conllu.TokenList) -> Iterator[Token]:
    range_end, space_after_range = 0, True
    for row in rows:
        space_after = (row["misc"] or {}).get("SpaceAfter") != "No"
        match row["id"]:
            case (_, "-", end):
                range_end, space_after_range = end, space_after
            case int(index):
                if index <= range_end:
                    space_after = index == range_end and space_after_range
                lemma = row["form"] if row["lemma"] == "_" else row["lemma"]
                feats = row["feats"] or {}
                yield Token(
                    row["form"], lemma, row["upos"], feats, row["head"] - 1, row["deprel"], space_after
                )
