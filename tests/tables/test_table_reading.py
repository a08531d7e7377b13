import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from paraphrase import InputError
from paraphrase.tables import TableOptions, find_pair_columns, open_table
from support.tables import csv_text

HEADER = ["id", "text_a", "text_b"]
PAIRS = {
    "en": [('The café said "no", twice; then closed.', "It shut."), ("One line\nand another.", "Naïve two.")],
    "ru": [("Поезд отходит в семь, не позже.", "Отправление в семь."), ("Он не пришёл.", "Его не было.")],
    "zh": [("火车七点出发，不会晚点。", "列车七点开。"), ("他今天没有来上班。", "他不在。")],
}


def rows_of(language):
    return [HEADER, *([str(number), *pair] for number, pair in enumerate(PAIRS[language]))]


def pairs_in(path, **options):
    table = open_table(path, TableOptions(**options))
    a, b = find_pair_columns(table)
    assert [row.error for row in table if row.error] == []
    return [(row.text(a), row.text(b)) for row in table]


def saved(tmp_path, content, name="pairs.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        ("en", "utf-8-sig"),
        ("en", "cp1252"),
        ("ru", "cp1251"),
        ("ru", "utf-16"),
        ("ru", "utf-16-le"),
        ("zh", "gbk"),
    ],
)
def test_however_it_was_saved(tmp_path, delimiter, line_end, language, encoding):
    text = csv_text(rows_of(language), delimiter=delimiter, lineterminator="\n").replace("\n", line_end)
    assert pairs_in(saved(tmp_path, text.encode(encoding))) == PAIRS[language]


def test_a_title_and_empty_rows_are_passed_over(tmp_path):
    header, first, second = rows_of("en")
    rows = [["Pairs to check, March"], ["", "", ""], header, first, [], ["", "", ""], second, []]
    path = saved(tmp_path, csv_text(rows))
    assert pairs_in(path) == PAIRS["en"]
    assert [row.number for row in open_table(path)] == [4, 7]


@pytest.mark.parametrize(
    "names",
    [("Text A", "Text B"), ("sentence1", "sentence2"), ("question1", "question2"), ("句子1", "句子2")],
)
def test_usual_names(tmp_path, names):
    assert pairs_in(saved(tmp_path, csv_text([["id", *names], *rows_of("ru")[1:]]))) == PAIRS["ru"]


def test_json_lines_workbooks_parquet_and_gzip(tmp_path):
    header, *rows = rows_of("zh")
    records = [dict(zip(header, row, strict=True)) for row in rows]
    book = openpyxl.Workbook()
    book.active.append(["Notes on the next sheet"])
    sheet = book.create_sheet("Pairs")
    for row in (["A title"], [], header, *rows):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "b.parquet")
    saved(tmp_path, "\r\n\r\n".join(map(json.dumps, records)), "c.jsonl")
    saved(tmp_path, json.dumps(records, indent=2), "d.json")
    saved(tmp_path, gzip.compress(csv_text([header, *rows]).encode()), "e.csv.gz")
    assert [pairs_in(path) for path in tmp_path.iterdir()] == [PAIRS["zh"]] * 5


def test_the_quotes_of_an_msrpc_file_are_text(tmp_path):
    pairs = [('"We won," she said.', '"It is over'), ('A 5" nail.', 'He said "go".')]
    lines = ["\ufeffQuality\t#1 ID\t#2 ID\t#1 String\t#2 String", *(f"1\t7\t8\t{a}\t{b}" for a, b in pairs)]
    assert pairs_in(saved(tmp_path, "\r\n".join(lines), "msr_paraphrase_test.txt")) == pairs


def test_paraphraser_xml_with_many_pairs_on_a_line(tmp_path):
    pairs = [(f"Цена {number}", f"Ставка {number}") for number in range(3)]
    values = '<paraphrase><value name="text_1">{}</value><value name="text_2">{}</value></paraphrase>'
    text = f"<data><corpus>{''.join(values.format(*pair) for pair in pairs)}</corpus></data>"
    assert pairs_in(saved(tmp_path, text, "paraphrases.xml")) == pairs


def test_paraphraser_xml(tmp_path):
    values = '<value name="text_1">Цены &amp; ставки</value><value name="text_2">Ставки и цены</value>'
    text = '<?xml version="1.0" encoding="UTF8"?>\n'
    text += f"<data><corpus><paraphrase>{values}</paraphrase></corpus></data>"
    assert pairs_in(saved(tmp_path, text, "paraphrases.xml")) == [("Цены & ставки", "Ставки и цены")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pairs.csv", b"text_a,text_b\nOne.,Two.\nWell, yes.,Yes.\nFive.,Six.\n"),
        ("pairs.csv", "text_a,text_b\nОдин раз.,Два раза.\n".encode() + b"Th\xffree.,Four.\nFive.,Six.\n"),
        ("pairs.jsonl", b'{"text_a":"1","text_b":"2"}\n{"text_a":"Th\n{"text_a":"Five.","text_b":"Six."}'),
    ],
)
def test_a_bad_row_spoils_no_other(tmp_path, name, content):
    rows = list(open_table(saved(tmp_path, content, name)))
    assert [bool(row.error) for row in rows] == [False, True, False]
    assert rows[2].cells == {"text_a": "Five.", "text_b": "Six."}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"The train leaves at seven.,It goes at seven.\n", "--no-header"),
        (b"old,new\nOne,Two\n", "--text-a and --text-b"),
        (b"sentence1,sentence2,question1,question2\na,b,c,d\n", "more than one pair"),
        (b"x,y;z\na,b;c\nd,e;f\n", "--delimiter"),
        (b"PK\x03\x04 cut short", "not an Excel workbook"),
        (b"PAR1 cut short", "not Parquet"),
        (b"\xd0\xcf\x11\xe0 old", ".xls"),
        (b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "b">]><data>&a;</data>', "not XML that can be read"),
    ],
)
def test_a_refusal_names_the_cause_or_the_flag(tmp_path, content, words):
    with pytest.raises(InputError) as refusal:
        pairs_in(saved(tmp_path, content))
    assert words in str(refusal.value)


def test_two_sheets_of_pairs_need_a_choice(tmp_path):
    book = openpyxl.Workbook()
    for language in ("ru", "zh"):
        sheet = book.create_sheet(language)
        for row in rows_of(language):
            sheet.append(row)
    book.save(tmp_path / "pairs.xlsx")
    with pytest.raises(InputError, match="--sheet"):
        pairs_in(tmp_path / "pairs.xlsx")
    assert pairs_in(tmp_path / "pairs.xlsx", sheet="ZH") == PAIRS["zh"]
