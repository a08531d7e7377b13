import csv

import openpyxl
import pytest

from paraphrase import InputError
from paraphrase.tables import write_table
from paraphrase.tables.writing import FORMATS
from support.tables import cells

FORMULAS = ["=1+1", "@SUM(A1)", "+7 is the code", "+79161234567", "- a dash", "'=quoted"]
TEXTS = [*FORMULAS, "007", "-5", 'a "b", c;\td', "two\nlines", "😀 汉字 ё", "bell\x07 _x0007_", "#N/A"]
ROWS = [{"text_a": text, "text_b": "x"} for text in TEXTS]


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_text_comes_back(tmp_path, suffix):
    write_table(tmp_path / f"out{suffix}", list(ROWS[0]), ROWS)
    assert cells(tmp_path / f"out{suffix}") == ROWS


def test_a_spreadsheet_runs_no_cell(tmp_path):
    rows = [{"=name": text} for text in FORMULAS]
    for name in ("out.csv", "out.xlsx"):
        write_table(tmp_path / name, ["=name"], rows)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row[0][0] for row in csv.reader(file)} == {"'"}
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type) for (cell,) in sheet] == [
        (text, "s") for text in ["=name", *FORMULAS]
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_failed_write_leaves_the_old_file(tmp_path, suffix):
    def rows():
        yield ROWS[0]
        raise OSError(28, "No space left on device")

    output = tmp_path / f"out{suffix}"
    output.write_text("old")
    with pytest.raises(InputError, match="No space"):
        write_table(output, list(ROWS[0]), rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_not_overwritten_through_a_link(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("precious")
    (tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(InputError, match="never overwritten"):
        write_table(tmp_path / "link.csv", ["a"], [], inputs=[source])
    assert source.read_text() == "precious"


def test_a_text_too_long_for_a_cell_is_refused_not_cut(tmp_path):
    with pytest.raises(InputError, match="32,767"):
        write_table(tmp_path / "out.xlsx", ["text"], [{"text": "a" * 40_000}])
