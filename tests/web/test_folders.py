"""A folder on the page: from its files to a saved report."""

from playwright.sync_api import expect

from support.essays import ESSAYS, HEADER
from web.browsing import SCRIPT, answered, drop

MARKUP_NAME = "<img src=x onerror=alert(1)> & $&.txt"


def drop_from_disk(page, path):
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 100, "data": data})


def test_a_dropped_folder_gives_a_report_that_is_the_same_once_saved(page, open_page, tmp_path):
    folder = tmp_path / "class 10B"
    files = {
        "anna.txt": HEADER + ESSAYS["anna"],
        f"late/{MARKUP_NAME}": f"{HEADER}{ESSAYS['anna']}\nI once typed {SCRIPT} <!-- by mistake.",
        "ben.rtf": "{\\rtf1 " + (HEADER + ESSAYS["ben"]).replace("\n", "\\par ") + "}",
        "broken.docx": "PK\x03\x04",
        "dots.txt": "...",
        "marks.xlsx": "",
        "~$anna.docx": "a lock",
        ".DS_Store": "hidden",
    }
    (folder / "late").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    drop_from_disk(page, folder)
    expect(page.locator("#chosen")).to_have_text("6 files in class 10B")
    page.get_by_text("Leave out a template").click()
    drop(page, "#template", {"task.txt": HEADER.encode()})
    expect(page.locator("#template")).to_have_value(HEADER)
    page.route("**/documents/text?name=anna.txt", lambda route: route.fulfill(status=429, json={}), times=1)
    answered(page, page.get_by_role("button", name="Compare").click)

    expect(page.locator(".outcome")).to_have_text(
        "3 texts compared. 1 pair overlaps. 3 texts could not be compared."
    )
    assert page.locator(".knot .name").all_text_contents() == ["anna.txt", f"late/{MARKUP_NAME}"]
    assert page.locator(".names li").all_text_contents() == ["ben.rtf"]
    refused = [line.split()[0].strip(":") for line in page.locator(".refused li").all_text_contents()]
    assert refused == ["broken.docx", "marks.xlsx", "dots.txt"]
    assert "".join(page.locator(".pane.a .left-out").all_text_contents()).split() == HEADER.split()

    with page.expect_download() as download:
        page.get_by_role("button", name="Save report").click()
    assert download.value.suggested_filename == "Report on class 10B.html"
    download.value.save_as(path := tmp_path / "saved.html")
    saved = open_page(path.as_uri())
    assert saved.text_content(".report") == page.text_content(".report").replace("Save report", "")
    assert saved.text_content(".pane.b") == files[f"late/{MARKUP_NAME}"]
    assert saved.locator("main :is(img, script)").count() == 0
    assert "My grandmother" not in path.read_text(encoding="utf-8")


def test_progress_is_shown_and_the_limits_are_told_before_any_comparing(page, tmp_path):
    def choose(count, text):
        (folder := tmp_path / str(count)).mkdir()
        for number in range(count):
            (folder / f"{number}.txt").write_text(text)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a folder").click()
        chooser.value.set_files(folder)
        expect(page.locator("#chosen")).to_have_text(f"{count} files in {count}")
        page.get_by_role("button", name="Compare").click()

    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.get_by_label("A folder", exact=True).check()
    choose(21, "Some words.")
    expect(page.locator("#error")).to_contain_text(
        "That is 21 documents, and this service takes 20. The command"
    )
    assert not [url for url in sent if "documents" in url]
    choose(7, "word " * 3900)
    expect(page.locator("#error")).to_contain_text("more text than this service takes at once")

    page.route("**/documents/text?name=2.txt", lambda route: None)
    choose(3, "Some words.")
    expect(page.locator("#doing")).to_have_text("Reading 3 of 3…")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("form.busy")).to_have_count(0)
    assert not [url for url in sent if url.endswith("/mine")]
