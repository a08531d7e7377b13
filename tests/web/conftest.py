import pytest
from benchmarks.processes import Service

from web.browsing import CHROMIUM, DESKTOP, KEY, open_browser


@pytest.fixture(scope="package")
def site():
    with Service(workers=1, api_keys=KEY, max_article_chars=20_000) as service:
        yield service


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright is open, its event loop keeps other tests from running theirs."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed: there is no chromium or google-chrome on PATH")
    with open_browser() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Opens a page. A script error, a breach of the policy or a request to elsewhere fails the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith((f"{site.url}/", "data:")):
            faults.append(request.url)

    def note_message(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(path="/", *, key=KEY, **device):
        contexts.append(browser.new_context(**DESKTOP | device, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("request", note_request)
        page.on("console", note_message)
        page.on("pageerror", faults.append)
        page.goto(site.url + path)
        if key:
            page.fill("#key", key)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()
