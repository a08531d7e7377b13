"""The report in one file, as the commands write it and a browser shows and prints it."""

from contextlib import nullcontext

import pypdfium2
import pytest
from playwright.sync_api import expect

from paraphrase.mining.results import Findings, FoundArticlePair
from paraphrase.options import Options
from paraphrase.report.contents import Named, report_on_findings
from paraphrase.report.packing import as_html
from support.collections import HEADLINES
from support.essays import ESSAYS, HEADER
from web.browsing import PHONE, SCRIPT, assert_no_sideways_scroll

TEXT = "😀 Task one. The bridge opens on Friday. My own words."


@pytest.fixture
def command(paraphrase, detector, monkeypatch):
    monkeypatch.setattr("paraphrase.detector.Detector", lambda: nullcontext(detector))
    return paraphrase


def span(words, **more):
    return {"start": TEXT.index(words), "end": TEXT.index(words) + len(words), "text": words, **more}


def found(a, b, grade, share, *, warning=None, shares_passage=False):
    passage = span("The bridge opens on Friday.")
    return FoundArticlePair(
        index_a=a,
        index_b=b,
        probability=0.05 if grade == "non" else 0.95,
        is_paraphrase=grade != "non",
        grade=grade,
        grades={"precise": 0.025, "near": 0.025, "non": 0.025} | {grade: 0.95},
        language="en",
        model="hybrid",
        warnings=[{"code": warning, "message": "text_b has a fault."}] if warning else [],
        left_out={"a": [span("Task one.", kind="template")], "b": []},
        coverage={"a": share, "b": share / 2},
        alignments=[{"a": passage, "b": passage, "probability": 0.9}],
        shares_passage=shares_passage,
    )


@pytest.fixture
def open_report(open_page, tmp_path):
    def open_report(names, pairs, templates=(), **device):
        findings = Findings(pairs=pairs, groups=[], keep=[], skipped=[], templates=templates)
        own = [Named(name, TEXT) for name in names]
        how = {"unit": "article", "passages": True, "options": Options()}
        report = report_on_findings(SCRIPT, own, None, findings, **how, refused=[SCRIPT], notes=[SCRIPT])
        (path := tmp_path / "report.html").write_text(as_html(report), encoding="utf-8")
        return open_page(path.as_uri(), **device)

    return open_report


def test_pairs_are_ranked_by_kind_and_extent_and_a_common_topic_accuses_nobody(open_report):
    pairs = [
        found(0, 7, "near", 0.1),
        found(3, 4, "precise", 0.9, warning="shared_frame"),
        found(0, 1, "precise", 0.6, warning="lookalike_letters"),
        found(1, 2, "precise", 0.8, warning="conflict"),
        found(5, 6, "non", 0.2, shares_passage=True),
    ]
    page = open_report([SCRIPT, *"bcdefg", "h" * 200], pairs, [{"text": SCRIPT, "count": 8}], **PHONE)
    assert page.locator(".ranking .finding").all_text_contents() == [
        *["Copy or rewrite"] * 2,
        "Shared passage",
        "Same opening or ending",
        "Same matter only",
    ]
    knots = [knot.locator(".name").all_text_contents() for knot in page.locator(".knot").all()]
    assert knots == [["b", "c", SCRIPT], ["f", "g"], ["d", "e"]]
    assert page.locator(".names li").all_text_contents() == ["h" * 200]
    assert page.text_content(".common li") == f"{SCRIPT} in 8 texts"
    assert page.text_content("#pair-2 .warnings") == "b has a fault."
    assert page.text_content("#pair-1 .pane.a .left-out") == "Task one."
    assert page.text_content("#pair-1 .pane.b .match") == "The bridge opens on Friday."

    page.locator(".ranking a").last.tap()
    expect(page.locator("#pair-5 .answer")).to_be_in_viewport()
    assert page.locator(".answer").all_text_contents() == [
        "Alike, but they disagree",
        "Paraphrase",
        "A passage is shared",
        "The same opening or ending",
        "The same matter",
    ]
    assert page.title() == f"Report on {SCRIPT}"
    assert page.locator("main :is(img, script)").count() == 0
    assert_no_sideways_scroll(page)


def test_a_large_report_says_what_it_holds_back_and_reaches_every_pair(open_report):
    page = open_report(list(map(str, range(500))), [found(n, n + 250, "precise", 0.9) for n in range(250)])
    expect(page.locator(".more")).to_contain_text("the first 200 of 250 pairs")
    assert page.locator(".verdict").count() == 20
    page.locator(".knot a").last.press("Enter")
    expect(page.locator("#pair-250 .answer")).to_be_in_viewport()
    expect(page.locator(".more")).to_be_hidden()


def test_a_folder_is_reported_and_printed_whole(command, open_page, tmp_path):
    (folder := tmp_path / "class").mkdir()
    essay = "\n".join(ESSAYS[name] for name in ("anna", "dara", "farah"))
    for name, text in {
        "anna": essay,
        "copy": essay + "That is all.",
        "ben": ESSAYS["ben"],
        "none": "",
    }.items():
        (folder / f"{name}.txt").write_text(text and HEADER + text, encoding="utf-8")
    (task := tmp_path / "task.txt").write_text(HEADER, encoding="utf-8")
    flags = ["--min-grade", "precise", "--passages", "--ignore", task, "--output", tmp_path / "r.html"]
    assert command("mine", folder, *flags)[0] == 0
    assert str(tmp_path) not in (tmp_path / "r.html").read_text(encoding="utf-8")

    page = open_page((tmp_path / "r.html").as_uri(), color_scheme="dark")
    assert page.locator(".knot .name").all_text_contents() == ["anna.txt", "copy.txt"]
    assert page.locator(".ribbons path").count() > 0
    expect(page.locator(".caveats")).to_contain_text("or when it shares a passage")
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as sheets:
        printed = " ".join(
            word for sheet in sheets for word in sheet.get_textpage().get_text_bounded().split()
        )
        assert sheets[0].render(scale=0.2).to_numpy().mean() > 220
    for words in ("none.txt is empty", "does and does not prove", "That is all.", "before judging: template"):
        assert words in printed
    assert "Print" not in printed.split()


def test_sentences_are_reported_alone_and_against_an_archive(command, open_page, tmp_path):
    report = tmp_path / "r.HTML"
    status, output, _ = command("compare", "It costs 5 dollars.", "It costs 7 dollars.", "--output", report)
    assert status == 0 and "probability" in output
    expect(open_page(report.as_uri()).locator(".differences")).to_contain_text("5 dollars → 7 dollars")

    (new := tmp_path / "new.txt").write_text(f"Cats purr.\n{HEADLINES[1]}", encoding="utf-8")
    (old := tmp_path / "old.txt").write_text("\n".join(HEADLINES[:4]), encoding="utf-8")
    assert command("mine", new, "--against", old, "--output", report)[0] == 0
    page = open_page(report.as_uri())
    assert page.text_content("#pair-1 summary h3") == "1. new.txt, line 2 and old.txt, line 2"
    assert page.locator("#pair-1 .pane").all_text_contents() == [HEADLINES[1]] * 2
    expect(page.locator(".outcome")).to_contain_text("2 texts compared with 4 others.")


def test_a_report_replaces_an_earlier_one_but_never_an_input(command, tmp_path):
    a, b, report = (tmp_path / name for name in ("a.html", "b.txt", "report.html"))
    a.write_text(page := "<p>The bridge opens on Friday.</p>")
    b.write_text("The bridge opens on Friday.")
    for arguments, cause in (
        (("compare", "--article", a, b, "--output", a), "is an input"),
        (("mine", tmp_path, "--output", a), "is an input"),
        (("compare", "--article", a, b, "--output", tmp_path / "report.pdf"), "must end in .html"),
        (("mine", tmp_path, "--output", tmp_path / "missing/report.html"), "not in a folder"),
    ):
        status, _, error = command(*arguments)
        assert (status, cause in error) == (2, True)
    assert a.read_text() == page

    assert command("compare", "--article", a, b, "--output", report)[0] == 0
    status, summary, _ = command("mine", tmp_path, "--output", report)
    assert status == 0 and "among 2 texts" in summary
