import pytest
from benchmarks.processes import Service

from web.browsing import CHROMIUM, DESKTOP, KEY, open_browser


@pytest.fixture(scope="package")
def site():
    with Service(
        workers=1, api_keys=KEY, max_article_chars=20_000, max_mine_texts=20, max_body_bytes=100_000
    ) as service:
        yield service


# While it is open an event loop runs in this thread, and no other file's tests could start their own.
@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright is open, its event loop keeps other tests from running theirs."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed: there is no chromium or google-chrome on PATH")
    with open_browser() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens an address. A script error, a breach of the policy or a request to elsewhere fails the test."""
    contexts, faults, allowed = [], [], ["data:"]

    def note_request(request):
        if not request.url.startswith(tuple(allowed)):
            faults.append(request.url)

    def note_message(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_page(url, home=None, **device):
        allowed.append(home or url)
        contexts.append(browser.new_context(**DESKTOP | device, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("request", note_request)
        page.on("console", note_message)
        page.on("pageerror", faults.append)
        page.set_default_timeout(60_000)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(open_page, site):
    def visit(path="/", *, key=KEY, **device):
        page = open_page(site.url + path, f"{site.url}/", **device)
        if key:
            page.fill("#key", key)
        return page

    return visit


@pytest.fixture
def page(visit):
    return visit()
