"""Files opened or dropped into the page."""

from playwright.sync_api import expect

ENGLISH = "The café’s owner said “no”.\nIt costs £5 — or €6."
RUSSIAN = "Вчера в Москве открыли «новую» станцию.\nЕё строили 5 лет."
CHINESE = "市图书馆新馆将于下周一开放。\n新馆共有6层，藏书80万册。"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
SAVED = [
    *((text, encoding) for text in (ENGLISH, RUSSIAN, CHINESE, "Plain text.") for encoding in UNICODE),
    *((text, "windows-1252") for text in (ENGLISH, "It isn’t so.", "A naïve résumé", "Déjà vu à Paris")),
    *((text, "windows-1251") for text in (RUSSIAN, "Привет", "МОСКВА", "Apple выпустила iPhone")),
    *((text, "gbk") for text in (CHINESE, "你好", "這個圖書館很大。", "Apple 发布了 iPhone")),
    ("你好 😀", "gb18030"),
]


def drop(page, selector, files):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
            return transfer;
        }""",
        [[name, list(data)] for name, data in files.items()],
    )
    page.dispatch_event(selector, "drop", {"dataTransfer": transfer})


def test_every_usual_encoding_gives_the_same_text(page):
    read = page.evaluate(
        """async files => {
            const { decode, recognise } = await import("./static/page/decoding.js");
            const read = (bytes) => decode(bytes, recognise(bytes).encoding);
            return files.map((file) => read(Uint8Array.from(file)));
        }""",
        [list(text.replace("\n", "\r\n").encode(encoding)) for text, encoding in SAVED],
    )
    assert [(saved, text) for saved, text in zip(SAVED, read, strict=True) if text != saved[0]] == []


def test_two_dropped_files_fill_both_boxes_and_a_guess_can_be_corrected(page):
    drop(page, "h1", {"<b>ru.txt": RUSSIAN.encode("windows-1251"), "zh.txt": (CHINESE * 2).encode("utf-16")})
    expect(page.locator("#text_a")).to_have_value(RUSSIAN)
    expect(page.locator("#text_b")).to_have_value(CHINESE * 2)
    expect(page.locator("#box-a .source")).to_have_text(f"<b>ru.txt, {len(RUSSIAN)} characters")
    expect(page.get_by_label("Articles")).to_be_checked()
    expect(page.get_by_label("Encoding of the second file")).to_be_hidden()

    page.get_by_label("Encoding of the first file").select_option("Windows-1252")
    expect(page.locator("#text_a")).to_have_value(RUSSIAN.encode("windows-1251").decode("windows-1252"))


def test_a_file_that_is_not_text_is_refused_and_the_box_keeps_its_text(page):
    page.fill("#text_b", "Mine.")
    for name, data, cause in (
        ("a.pdf", b"%PDF-1.7", "is a PDF. Save it as plain text"),
        ("a.docx", b"PK\x03\x04", "is a Word"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not text"),
        ("a.txt", b"", "is empty"),
    ):
        drop(page, "#text_b", {name: data})
        expect(page.get_by_role("alert")).to_contain_text(f"{name} {cause}")
    assert page.input_value("#text_b") == "Mine."

    with page.expect_file_chooser() as chooser:
        page.get_by_label("Open a file as the second text").press("Enter")
    chooser.value.set_files({"name": "zh.txt", "mimeType": "text/plain", "buffer": CHINESE.encode("gbk")})
    expect(page.locator("#text_b")).to_have_value(CHINESE)
    expect(page.locator("#error")).to_be_hidden()
