import gzip
import socket

import pytest

from paraphrase import InputError, read_document
from paraphrase.documents import markup, office, pdf_lines, reading, rtf
from paraphrase.documents.reading import read_bytes
from paraphrase.documents.sources import read_source
from paraphrase.tables import TableOptions
from support.documents import BODY, FIRST, TITLE, web_page
from support.small_documents import docx, package, pdf, run

RUSSIAN = "Гавань заилилась за сорок лет, и купцы ушли."
LINE = "The fleet left the harbour."
BOX = f"<w:txbxContent><w:p>{run('A box.')}</w:p></w:txbxContent>"


def refusal(data, name="a"):
    with pytest.raises(InputError) as caught:
        read_bytes(data, name)
    assert caught.value.code == "unreadable_document"
    return caught.value.detail


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"<w:p>{run('It was ')}<w:moveFrom>{run('not ')}</w:moveFrom>{run('sold.')}</w:p>", "It was sold."),
        (
            f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('It was ')}</w:p><w:p>{run('sold.')}</w:p>",
            "It was sold.",
        ),
        (f"<w:p><w:r><w:instrText>CITATION x</w:instrText></w:r>{run('(Lee, 2020)')}</w:p>", "(Lee, 2020)"),
        (
            f"<w:p>{run('It was ')}<w:Choice>{BOX}</w:Choice>"
            f"<w:Fallback>{BOX}</w:Fallback>{run('sold.')}</w:p>",
            "It was sold.\n\nA box.",
        ),
    ],
)
def test_what_only_word_writes(body, text):
    assert read_bytes(docx(body)).text == text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (rb"{\rtf1\ansi\ansicpg1251 " + RUSSIAN.encode("cp1251") + b"}", RUSSIAN),
        (rb"{\rtf1\ansi\ansicpg936 \'c4\'e3\'ba\'c3}", "你好"),
        (rb"{\rtf1\ansi Well done \u-10179?\u-9139?}", "Well done 👍"),
    ],
)
def test_rtf_in_a_code_page(data, text):
    assert read_bytes(data).text == text


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = f'<html><head><meta charset="windows-1251"></head><body><p>{RUSSIAN}</p></body></html>'
    for saved_as in ("cp1251", "utf-8", "utf-16"):
        assert read_bytes(page.encode(saved_as)).model_dump() == {"text": RUSSIAN, "warnings": []}


def test_a_guessed_encoding_and_a_large_frame_are_warned_of():
    assert [each.code for each in read_bytes(RUSSIAN.encode("cp1251")).warnings] == ["guessed_encoding"]
    page = read_bytes(web_page(TITLE, [FIRST, BODY[0]]).encode())
    assert page.text == "\n\n".join([TITLE, FIRST, BODY[0]])
    assert [each.code for each in page.warnings] == ["main_text_only"]


def test_prose_outside_any_paragraph_is_kept():
    page = f"<html><body><h2>{TITLE}</h2>{FIRST}<p>{'<p>'.join(BODY[:3])}</body></html>"
    assert read_bytes(page.encode()).text.endswith("\n\n".join([FIRST, *BODY[:3]]))


@pytest.mark.parametrize("text", ["Close each <p> with </p>.", "<p> opens a paragraph.", "<3 you all"])
def test_prose_that_mentions_a_tag_is_left_alone(text):
    assert read_bytes(text.encode()).text == text


@pytest.mark.parametrize("opening", ["", "<style>p { margin: 0 }</style>"])
def test_markup_sent_as_a_text_is_left_out(detector, opening):
    page = f"{opening}<div><p>{FIRST}</p><script>track(1)</script><p>{BODY[0]}</p></div>"
    verdict = detector.compare_articles(page, f"{FIRST}\n\n{BODY[0]}")
    assert verdict.probability > 0.95
    assert {each.kind for each in verdict.left_out.a} == {"markup"}
    assert all(page[each.start : each.end] == each.text for each in verdict.left_out.a)
    assert any("track(1)" in each.text for each in verdict.left_out.a)


def test_two_pages_of_one_site_are_judged_on_their_main_text(detector):
    recipe = [
        "Rub the butter into the flour until the mixture looks like crumbs. Stir in the sugar and the milk.",
        "Roll the dough out thickly and cut it into rounds. Bake them for twelve minutes, until golden.",
        "Serve the scones warm, with jam and cream. They keep for a day in a tin, and they freeze well.",
    ]
    verdict = detector.compare_articles(web_page(TITLE, [FIRST, BODY[0]]), web_page("Scones", recipe))
    assert verdict.grade == "non"
    assert verdict.alignments == []


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.docx", "is empty"),
        (docx("<w:p/>"), "a.docx", "has no text"),
        (b"Hello.", "a.pdf", "is not a .pdf file"),
        (package({"a.txt": "Hello."}), "a.zip", "zip archive"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "a.png", "not text"),
        (docx("<w:p>" * 5000 + "</w:p>" * 5000), "a.docx", "damaged"),
        (docx(run("&a;"), '<!DOCTYPE d [<!ENTITY a "aaaa">]>'), "a.docx", "damaged"),
    ],
    ids=["empty", "blank", "misnamed", "zip", "picture", "nested", "entities"],
)
def test_a_refusal_names_the_file_and_the_cause(data, name, cause):
    detail = refusal(data, name)
    assert detail.startswith(name)
    assert cause in detail


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: docx(" " * office.MAX_PART_BYTES), "unpacks to over 32 MB"),
        (lambda: docx("<w:p/>" * office.MAX_PART_TAGS), "500,000 tags"),
        (lambda: docx("<w:p" + ' a=""' * office.MAX_PART_ATTRIBUTES + "/>"), "1,000,000 attributes"),
        (lambda: pdf(LINE, pdf_lines.MAX_PAGES + 1), "1,000 pages"),
        (lambda: rb"{\rtf1 " + b"so " * (rtf.MAX_CHARS // 3) + b"}", "8 MB"),
        (lambda: b"<html>" + b"<p>a</p>" * (markup.MAX_TAGS // 2), "100,000 tags"),
    ],
    ids=["unpacked", "tags", "attributes", "pages", "rtf", "page"],
)
def test_a_file_past_a_limit_is_refused(make, limit):
    assert limit in refusal(make())


def test_a_packed_file_is_unpacked_only_up_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 1 << 20)
    # The cut end would be an error of its own, if it were reached.
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"so " * (1 << 20))[:-10])
    with pytest.raises(InputError, match="may have 1 MB"):
        read_document(tmp_path / "a.txt.gz")


def test_a_pdf_reader_that_dies_costs_only_its_file(tmp_path, monkeypatch):
    (tmp_path / "dying.py").write_text("import os; os._exit(139)")
    with monkeypatch.context() as patch:
        patch.setattr(pdf_lines, "__file__", str(tmp_path / "dying.py"))
        assert "is damaged, or needs over" in refusal(pdf(LINE))
    assert read_bytes(pdf(LINE)).text == LINE


def test_nothing_that_a_document_links_to_is_fetched():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        page = (
            f'<!DOCTYPE html SYSTEM "{url}"><html><head><meta http-equiv="refresh" content="0;url={url}">'
            f'<link rel="stylesheet" href="{url}"></head><body><p>{LINE}</p><img src="{url}">'
            f'<iframe src="{url}"></iframe></body></html>'
        )
        picture = r'{\rtf1 LINE{\field{\*\fldinst INCLUDEPICTURE "URL"}}}'.replace("LINE", LINE)
        assert read_bytes(page.encode()).text == LINE
        assert read_bytes(picture.replace("URL", url).encode()).text == LINE
        assert "damaged" in refusal(docx(run("&a;"), f'<!DOCTYPE d [<!ENTITY a SYSTEM "{url}">]>'))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_folder_gives_its_documents_and_names_what_it_skips(tmp_path):
    files = {
        "a.docx": docx(run(LINE)),
        "~$a.docx": b"lock",
        "b.html": f"<p>{LINE}</p>".encode(),
        "b_files/frame.html": b"<p>Buy now.</p>",
        "cut.docx": docx(run(LINE))[:100],
        "late/C.PDF": pdf(LINE),
        "photo.jpg": b"\xff\xd8",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    source = read_source(tmp_path, TableOptions(), None)
    assert (source.places, source.texts) == (["a.docx", "b.html", "late/C.PDF"], [LINE] * 3)
    photo, cut = source.problems
    assert "photo.jpg" in photo
    assert "cut.docx is damaged" in cut
