import json

import pytest

from paraphrase import InputError
from paraphrase.documents.sources import read_source
from paraphrase.tables import TableOptions
from support.tables import csv_text

TEXTS = ['She said "go"\nand left.', "How do I reset it, please?", "Where is the train?"]


def texts_in(tmp_path, content, name="texts.txt", column=None, **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_source(tmp_path / name, TableOptions(**options), column).texts


def test_lines_with_ids_ask_for_the_column(tmp_path):
    lines = "".join(f"{number}\t{text}\n" for number, text in enumerate(TEXTS[1:]))
    with pytest.raises(InputError, match=r"tabs.*--column.*--no-header"):
        texts_in(tmp_path, lines)
    assert texts_in(tmp_path, lines, column="2", header_row=0) == TEXTS[1:]


def test_a_spreadsheets_unicode_text_keeps_its_cells_whole(tmp_path):
    column = csv_text([[text] for text in TEXTS], delimiter="\t")
    assert texts_in(tmp_path, column.encode("utf-16")) == TEXTS
    assert len(texts_in(tmp_path, column, quotes="text")) == 4
    table = csv_text([["id", "question"], *enumerate(TEXTS)], delimiter="\t")
    assert texts_in(tmp_path, table.encode("utf-16")) == TEXTS


@pytest.mark.parametrize(
    "lines",
    [
        ['"Go home."', "He left."],
        ['"It is over', 'A nail of 5"', '"We won," she said.'],
        ["\tAn indented line.", "\tAnother, with a\ttab.", "A third."],
    ],
)
def test_the_quotes_and_tabs_of_plain_lines_are_text(tmp_path, lines):
    assert texts_in(tmp_path, "\n".join(lines)) == [line.strip() for line in lines]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_of_strings(tmp_path, indent):
    assert texts_in(tmp_path, json.dumps([*TEXTS, None], indent=indent), "texts.json") == TEXTS
