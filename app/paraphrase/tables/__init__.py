"""Reads and writes tables. A format's library is imported only when a file needs it."""

from paraphrase.tables.cells import as_text
from paraphrase.tables.columns import find_column, find_label_column, find_pair_columns, find_text_column
from paraphrase.tables.reading import open_table
from paraphrase.tables.table import Row, Table, TableOptions
from paraphrase.tables.verdicts import VerdictColumns
from paraphrase.tables.writing import check_output, write_table

__all__ = [
    "Row",
    "Table",
    "TableOptions",
    "VerdictColumns",
    "as_text",
    "check_output",
    "find_column",
    "find_label_column",
    "find_pair_columns",
    "find_text_column",
    "open_table",
    "write_table",
]
