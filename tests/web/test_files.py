"""Files opened or dropped into the page's boxes."""

from playwright.sync_api import expect

from web.browsing import answered, drop, try_example

RUSSIAN = "Вчера в Москве открыли «новую» станцию.\nЕё строили 5 лет."
CHINESE = "市图书馆新馆将于下周一开放。\n新馆共有6层，藏书80万册。"
ENGLISH = "The harbour of Wexmouth was once the busiest on the coast."


def test_two_dropped_files_fill_both_boxes_and_a_guess_can_be_corrected(page):
    drop(page, "h1", {"<b>ru.txt": RUSSIAN.encode("windows-1251"), "zh.txt": (CHINESE * 2).encode("utf-16")})
    expect(page.locator("#text_a")).to_have_value(RUSSIAN)
    expect(page.locator("#text_b")).to_have_value(CHINESE * 2)
    expect(page.locator("#box-a .source")).to_have_text(f"<b>ru.txt, {len(RUSSIAN)} characters")
    expect(page.get_by_label("Encoding of the second file")).to_be_hidden()

    page.get_by_label("Encoding of the first file").select_option("cp1252")
    expect(page.locator("#text_a")).to_have_value(RUSSIAN.encode("windows-1251").decode("windows-1252"))


def test_documents_are_read_and_compared_under_their_names(page):
    printer = page.context.new_page()
    printer.set_content(f"<p>{ENGLISH}</p>")
    drop(page, "h1", {"a & b.pdf": printer.pdf(), "b.rtf": rf"{{\rtf1\ansi {ENGLISH}\par}}".encode()})
    # Without waiting for the files.
    reply = answered(page, page.get_by_role("button", name="Compare").click)
    assert page.input_value("#text_a").strip() == page.input_value("#text_b").strip() == ENGLISH
    assert reply["grade"] == "precise"
    assert page.locator(".passages h3").all_text_contents() == ["a & b.pdf", "b.rtf"]


def test_each_refused_file_is_named_and_the_earlier_verdict_goes(page):
    try_example(page, "Reworded")
    kept = page.input_value("#text_b")
    drop(page, "h1", {"a.docx": b"PK\x03\x04", "b.txt": b""})
    expect(page.locator("#box-a").get_by_role("alert")).to_contain_text("a.docx is damaged")
    expect(page.locator("#box-b").get_by_role("alert")).to_contain_text("b.txt is empty")
    assert page.is_hidden("#result")

    for name, data, cause in (
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not text"),
        ("book.txt", b"word " * 4001, "has 20,005 characters, and an article may have 20,000"),
        ("large.pdf", bytes(100_001), "is too large for this service"),
    ):
        page.set_input_files("#box-b [type=file]", {"name": name, "mimeType": "", "buffer": data})
        expect(page.locator("#box-b").get_by_role("alert")).to_contain_text(f"{name} {cause}")
    assert page.input_value("#text_b") == kept

    with page.expect_file_chooser() as chooser:
        page.get_by_label("Open a file as the second text").press("Enter")
    chooser.value.set_files({"name": "zh.txt", "mimeType": "text/plain", "buffer": CHINESE.encode()})
    expect(page.locator("#text_b")).to_have_value(CHINESE)
    expect(page.get_by_role("alert")).to_have_count(1)
