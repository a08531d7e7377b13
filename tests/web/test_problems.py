"""Keys, refusals and outages, in plain words."""

from playwright.sync_api import expect

from web.browsing import KEY, answered, compare, try_example


def test_a_key_is_asked_for_checked_and_not_stored(visit):
    page = visit(key=None)
    expect(page.get_by_label("API key")).to_be_visible()
    try_example(page, "Reworded")
    assert page.text_content("#error") == "This service needs a key. Enter yours and try again."
    expect(page.locator("#key")).to_be_focused()
    for key, shown in (
        ("wrong", page.get_by_text("That key was not accepted")),
        (KEY, page.locator(".answer")),
    ):
        page.fill("#key", f" {key} ")
        answered(page, lambda: page.keyboard.press("Enter"))
        expect(shown).to_be_visible()
    expect(page.locator("#error")).to_be_hidden()
    assert page.context.storage_state() == {"cookies": [], "origins": []}
    assert KEY not in page.evaluate("JSON.stringify(sessionStorage)")


def test_there_is_no_key_field_when_the_service_answers_without_one(visit):
    page = visit(key=None)
    info = {"version": "9", "models": ["wurae", "hybrid"], "default_model": "hybrid", "languages": ["en"]}
    page.route("**/info", lambda route: route.fulfill(json=info))
    page.reload()
    expect(page.get_by_label("Model")).to_have_value("hybrid")
    expect(page.get_by_label("API key")).to_be_hidden()


def test_a_refused_text_is_named_and_kept(page):
    try_example(page, "Reworded")
    for text, message in (
        (" ?! ", "has no words to compare. Type or paste some."),
        (
            "مرحبا بالعالم",
            "is in Arabic, which is not installed: run `paraphrase download languages` "
            "where the detector runs, and restart it.",
        ),
        ("word " * 4001, "has 20,005 characters, and an article may have 20,000. Compare it in parts."),
    ):
        compare(page, "Hello there.", text)
        assert page.text_content("#error") == f"The second text {message}"
        expect(page.locator("#text_b")).to_be_focused()
        assert page.input_value("#text_b") == text
        assert page.is_hidden("#result")


def test_a_warning_is_shown_with_the_verdict(page):
    compare(page, "Je ne suis pas dans la maison avec elle.", "I am not in the house with her.")
    expect(page.locator(".warnings")).to_contain_text("The first text seems to be in French")


def test_outages_are_explained_and_the_page_recovers(page):
    for reply, message in (
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=429, json={"code": "overloaded"}), "is busy"),
        (lambda route: route.fulfill(status=504, body="<h1>Gateway Time-out</h1>"), "took too long"),
        (lambda route: route.fulfill(status=500, headers={"X-Request-ID": "abc1"}), "report request abc1"),
    ):
        page.route("**/paraphrase/*", reply, times=1)
        page.get_by_role("button", name="Reworded").click()
        expect(page.get_by_role("alert")).to_contain_text(message)
    try_example(page, "Reworded")
    assert page.is_visible(".answer") and page.is_hidden("#error")


def test_a_slow_reply_never_replaces_a_newer_one(page):
    held = []
    page.route("**/paraphrase/article", lambda route: held.append(route))
    page.get_by_role("button", name="Rewritten article").click()
    with page.expect_event("requestfailed") as dropped:
        try_example(page, "Reworded")
    assert dropped.value.url.endswith("/article")
    assert page.text_content(".matches h2") == "Matching phrases" and page.is_hidden("#error")


def test_a_hung_service_is_reported_and_can_be_cancelled(page, site):
    try_example(page, "Reworded")
    page.clock.install()
    site.freeze()
    try:
        page.get_by_role("button", name="Contradicted").click()
        expect(page.locator("#waiting")).to_be_visible()
        page.clock.run_for(11_000)
        expect(page.locator("#slow")).to_contain_text("You can wait, or cancel")
        page.clock.run_for(10_000)
        expect(page.locator("#slow")).to_contain_text("the service has stopped answering")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("form.busy")).to_have_count(0)
    finally:
        site.thaw()
    assert page.is_hidden("#waiting") and page.is_hidden("#slow") and page.is_visible("#stale")
    try_example(page, "Contradicted")
    assert page.is_hidden("#stale")
