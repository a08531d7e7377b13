"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
KEY = "ключ-1"
SCRIPT = '<script>document.title="run"</script> <img src=x onerror="document.title=`run`">'
DESKTOP = {"viewport": {"width": 1200, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=60_000)


@contextmanager
def open_browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


def answered(page, action):
    """Does what sends a comparison, waits until the page shows the reply, and returns it."""
    with page.expect_response("**/paraphrase/*", timeout=60_000) as exchange:
        action()
    expect(page.locator("form.busy")).to_have_count(0)
    return exchange.value.json()


def try_example(page, name):
    return answered(page, page.get_by_role("button", name=name, exact=True).click)


def compare(page, text_a, text_b):
    page.fill("#text_a", text_a)
    page.fill("#text_b", text_b)
    return answered(page, page.get_by_role("button", name="Compare").click)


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


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
