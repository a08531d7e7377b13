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
from paraphrase.measuring.labelled import Columns, note_refusals, read_pairs
from paraphrase.options import Options
from paraphrase_training.corpora.pair import Pair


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
        kept, errors = [], {}
        for pair in tqdm(self.pairs, "reading", leave=False, mininterval=2):
            try:
                comparer.read_pair(pair.text_a, pair.text_b, model, options)
                kept.append(pair)
            except InputError as error:
                errors[pair.source] = error
        notes = note_refusals(self.path, errors, len(self.pairs))
        return replace(self, pairs=kept, notes=self.notes + notes)


def read_labelled(path: Path, arguments: argparse.Namespace, group: str | None = None) -> LabelledTable:
    """`arguments` holds the flags of `add_table_flags`, and `group` names a column."""
    columns = Columns(arguments.text_a, arguments.text_b, arguments.label, group)
    pairs, reading = read_pairs(path, table_options(arguments), columns)
    return LabelledTable(path, [Pair(*pair) for pair in pairs], [reading])
