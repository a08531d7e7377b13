"""Files that LibreOffice and Chromium write in this run."""

import json
import shutil
import subprocess

import pytest

from paraphrase import InputError, read_document
from support import documents
from support.documents import BODY, ESSAY, FIRST, FOREIGN, TITLE
from web.browsing import CHROMIUM, open_browser

PAGE = "\n\n".join([TITLE, FIRST, *FOREIGN, *BODY])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])):
        pytest.skip("No Chinese font is installed: Debian's is fonts-noto-cjk")
    return tmp_path_factory.mktemp("documents")


@pytest.fixture(scope="module")
def office(folder):
    if not documents.SOFFICE:
        pytest.skip("LibreOffice is not installed: there is no soffice on PATH")
    documents.write_with_libreoffice(folder)
    return folder


@pytest.fixture(scope="module")
def browsed(folder):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed: there is no chromium or google-chrome on PATH")
    with open_browser() as browser:
        documents.write_with_chromium(browser, folder)
    return folder


def paragraphs(text):
    return [line for line in text.split("\n") if line]


def refusal(path):
    with pytest.raises(InputError) as caught:
        read_document(path)
    assert caught.value.code == "unreadable_document"
    assert path.name in caught.value.detail
    return caught.value.detail


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf"])
def test_an_essay_reads_as_typed(office, suffix):
    """With its table, footnote and insertion, and without its deletion, comment, header and page numbers."""
    document = read_document(office / f"essay.{suffix}")
    assert paragraphs(document.text) == paragraphs(ESSAY)
    assert document.warnings == []


@pytest.mark.parametrize("suffix", ["html", "mhtml", "pdf"])
def test_a_web_page_gives_its_main_text(browsed, suffix):
    assert read_document(browsed / f"page.{suffix}").text == PAGE


def test_words_that_a_browser_broke_are_whole_again(browsed):
    assert paragraphs(read_document(browsed / "book.pdf").text) == [FIRST, *BODY]


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf"])
def test_the_content_tells_the_format(office, tmp_path, suffix):
    shutil.copy(office / f"essay.{suffix}", tmp_path / "essay.doc")
    assert FIRST in read_document(tmp_path / "essay.doc").text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("locked.docx", "password"),
        ("locked.odt", "password"),
        ("locked.pdf", "password"),
        ("old.doc", "old format"),
    ],
)
def test_a_file_that_cannot_be_opened_says_why(office, name, cause):
    assert cause in refusal(office / name)


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "pdf"])
def test_half_a_file_is_refused(office, tmp_path, suffix):
    data = (office / f"essay.{suffix}").read_bytes()
    (tmp_path / f"cut.{suffix}").write_bytes(data[: len(data) // 2])
    assert "damaged" in refusal(tmp_path / f"cut.{suffix}")


def test_a_scan_is_refused_and_a_scanned_page_is_warned_of(browsed):
    assert "is a scan" in refusal(browsed / "scan.pdf")
    half = read_document(browsed / "half.pdf")
    assert half.text == FIRST
    assert [each.code for each in half.warnings] == ["pages_without_text"]
    assert half.warnings[0].message.endswith(": 2.")


def test_a_document_gets_the_verdict_of_its_pasted_text(office, paraphrase, detector, tmp_path):
    other = "\n\n".join([FIRST, *BODY[:2]])
    (tmp_path / "other.txt").write_text(other)
    status, output, _ = paraphrase(
        "compare", "--article", "--json", office / "essay.pdf", tmp_path / "other.txt"
    )
    pasted = detector.compare_articles(ESSAY, other)
    assert status == 0
    assert json.loads(output)["probability"] == pytest.approx(pasted.probability, abs=1e-3)


def test_a_folder_is_mined_past_its_unreadable_files(office, browsed, paraphrase, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    for path in (office / "essay.docx", office / "locked.pdf", browsed / "page.mhtml", browsed / "scan.pdf"):
        shutil.copy(path, folder)
    status, output, _ = paraphrase("mine", folder, "--output", tmp_path / "pairs.jsonl")
    pair = json.loads((tmp_path / "pairs.jsonl").read_text(encoding="utf-8"))
    assert (status, pair["place_a"], pair["place_b"]) == (0, "essay.docx", "page.mhtml")
    assert "locked.pdf is locked" in output
    assert "scan.pdf is a scan" in output
