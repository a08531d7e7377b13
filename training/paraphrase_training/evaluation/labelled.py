"""A user's table of labelled sentence pairs."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from paraphrase.cache import MemoryCache
from paraphrase.cli.table_flags import table_options
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.errors import InputError
from paraphrase.graders import open_model
from paraphrase.inference.models import Models
from paraphrase.options import Options
from paraphrase.tables import find_column, find_label_column, find_pair_columns, open_table
from paraphrase_training.corpora.pair import Pair
from paraphrase_training.evaluation.labels import read_labels

_MOST_NAMED = 3


@dataclass(frozen=True)
class LabelledTable:
    path: Path
    # A pair's `source` is its place in the file, such as "row 7".
    pairs: list[Pair]
    # How the labels were read, and which rows were left out.
    notes: list[str]

    def usable(self, models: Models, options: Options) -> "LabelledTable":
        """Without the rows that the service would refuse, such as those with an empty text."""
        comparer, model = SentenceComparer(models, MemoryCache(0)), open_model(options.model, models)
        kept, refused = [], []
        for pair in tqdm(self.pairs, "reading", leave=False, mininterval=2):
            try:
                comparer.read_pair(pair.text_a, pair.text_b, model, options)
                kept.append(pair)
            except InputError as error:
                name = "the first text" if error.field == "text_a" else "the second text"
                refused.append(f"{pair.source}: {error.worded(name)}")
        if not kept:
            raise InputError("invalid_request", f"{self.path} has no row that can be used. {refused[0]}")
        notes = [f"Left out {each}" for each in refused[:_MOST_NAMED]]
        if len(refused) > _MOST_NAMED:
            notes.append(f"Left out {len(refused) - _MOST_NAMED:,} more that the service would refuse.")
        return replace(self, pairs=kept, notes=self.notes + notes)


def read_labelled(path: Path, arguments: argparse.Namespace, group: str | None = None) -> LabelledTable:
    """`arguments` holds the flags of `add_table_flags`, and `group` names a column."""
    table = open_table(path, table_options(arguments))
    text_a, text_b = find_pair_columns(table, arguments.text_a, arguments.text_b)
    label = find_label_column(table, arguments.label)
    group = find_column(table, (), group, "--group")
    rows = list(table)
    if not rows:
        raise InputError("invalid_request", f"{path} has no rows under its header.")
    for row in rows:
        if row.error:
            raise InputError("unreadable_file", f"{table.place(row)}: {row.error}")
    labels, reading = read_labels([row.text(label) for row in rows], list(map(table.place, rows)))
    pairs = [
        Pair(
            row.text(text_a),
            row.text(text_b),
            label,
            source=f"{table.row_word} {row.number}",
            group=row.text(group).strip() if group else "",
        )
        for row, label in zip(rows, labels, strict=True)
    ]
    return LabelledTable(path, pairs, [reading])
