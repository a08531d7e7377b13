"""From filled sheets to labels, by ParaPhraser's rules."""

import contextlib
import math
import statistics
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from paraphrase.corpus.spelling import text_key
from paraphrase.errors import InputError
from paraphrase.results import Grade
from paraphrase.tables import Row, Table, find_column, find_pair_columns
from paraphrase.tables.names import plain

MIN_VOTES = 3
GRADE_OF: dict[int, Grade] = {1: "precise", 0: "near", -1: "non"}
_VOTE_WORDS = {"same": 1, "similar": 0, "different": -1} | {grade: vote for vote, grade in GRADE_OF.items()}
_NOT_VOTES = ("voter", "voterid", "votername", "votes", "votedat")
# Word processors and input methods turn a typed minus into any of these.
_MINUS = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {",": ".", " ": None, "'": None})


@dataclass
class VotedPair:
    text_a: str
    text_b: str
    votes: dict[str, int] = field(default_factory=dict)  # by voter


class Ballots:
    """Pairs are known by their texts, so voters may sort, split or trim their sheets."""

    def __init__(self) -> None:
        self.pairs: dict[frozenset[str], VotedPair] = {}

    def add_sheet(
        self, table: Table, text_a: str | None = None, text_b: str | None = None, label: str | None = None
    ) -> int:
        """Returns the number of votes in it. The last three arguments are columns that the user named."""
        texts = find_pair_columns(table, text_a, text_b)
        voter_column = find_column(table, ("voter", "voter_id", "voter_name", "annotator"))
        columns = _vote_columns(table, label)
        found = 0
        for row in table:
            if row.error:
                raise _bad_row(table, row, row.error)
            votes = {name: _read_vote(table, row, name) for name in columns if row.text(name).strip()}
            a, b = (row.text(name) for name in texts)
            if not a.strip() or not b.strip():
                if votes:
                    raise _bad_row(table, row, "It has a vote, but a text is missing.")
                continue
            pair = self.pairs.setdefault(frozenset((text_key(a), text_key(b))), VotedPair(a, b))
            for column, vote in votes.items():
                voter = row.text(voter_column).strip() if voter_column else str(table.path)
                if not voter:
                    raise _bad_row(table, row, f"It has a vote, but {voter_column} is empty.")
                voter += f" ({column})" * (len(columns) > 1)
                if pair.votes.setdefault(voter, vote) != vote:
                    raise _bad_row(table, row, f"{voter} gave this pair another vote before. Keep one.")
                found += 1
        return found


def label_of(votes: Collection[int]) -> Grade | Literal["too few", "opposed"]:
    if 1 in votes and -1 in votes:
        return "opposed"
    if len(votes) < MIN_VOTES:
        return "too few"
    return GRADE_OF[math.floor(statistics.median(votes))]


def _vote_columns(table: Table, chosen: str | None) -> list[str]:
    if chosen is not None:
        return [str(find_column(table, (), chosen, "--label"))]
    # `voter` holds names, and `votes` is in the output of this very command.
    columns = [
        name for name in table.columns if plain(name).startswith("vote") and plain(name) not in _NOT_VOTES
    ]
    if not columns:
        detail = f"{table.path} has no column named vote. Say which holds the votes with --label."
        raise InputError("invalid_request", detail)
    return columns


def _read_vote(table: Table, row: Row, column: str) -> int:
    typed = row.text(column).strip()
    spelled = unicodedata.normalize("NFKC", typed).casefold().translate(_MINUS)
    if spelled in _VOTE_WORDS:
        return _VOTE_WORDS[spelled]
    with contextlib.suppress(ValueError):
        if float(spelled) in GRADE_OF:
            return int(float(spelled))
    cause = f"{column} is {typed[:40]!r}. A vote is 1 (the same), 0 (similar) or -1 (different), or empty."
    raise _bad_row(table, row, cause)


def _bad_row(table: Table, row: Row, cause: str) -> InputError:
    return InputError("unreadable_file", f"{table.place(row)}: {cause}")
