"""What the page shows is what the service said."""

import pytest
from playwright.sync_api import expect

from support.essays import ESSAYS, HEADER
from web.browsing import KEY, PHONE, SCRIPT, answered, assert_no_sideways_scroll, compare, try_example


def marked(page, side, kind):
    return page.locator(f".pane.{side} mark.{kind}").all_text_contents()


def answer_to(reply):
    is_near_article = "alignments" in reply and reply["grade"] == "near"
    if reply.get("shares_passage") and reply["grade"] != "precise":
        return "A passage is shared"
    if not reply["is_paraphrase"]:
        return "Not a paraphrase"
    if any(warning["code"] == "conflict" for warning in reply["warnings"]):
        return "Alike, but they disagree"
    return "The same matter" if is_near_article else "Paraphrase"


def test_every_example_shows_its_verdict_grades_matches_and_matrix(page):
    languages = set()
    for name in page.locator(".chip").all_text_contents():
        reply = try_example(page, name)
        languages.add((reply["language"], "alignments" in reply))
        assert page.text_content(".answer") == answer_to(reply), name
        figures = [int(text.strip("<>%")) for text in page.locator(".grades .figure").all_text_contents()]
        assert figures == pytest.approx([100 * share for share in reply["grades"].values()], abs=1)
        matches = reply["alignments"] if "alignments" in reply else reply["evidence"]["matches"]
        assert page.locator(".ribbons path").count() == len(matches) > 0, name
        assert page.locator(".cell").count() == len(reply["matrix"]["a"]) * len(reply["matrix"]["b"])
    assert languages >= {("en", False), ("zh", False), ("ru", False), ("en", True), ("mixed", True)}


def test_marks_stay_on_their_words_after_emoji(page):
    a, b = (f"👨‍👩‍👧 😀 𠀀 The shop sold {count} cakes on Monday." for count in (12, 45))
    reply = compare(page, a, f"🎂 {b}")
    assert (marked(page, "a", "conflict"), marked(page, "b", "conflict")) == (["12"], ["45"])
    assert marked(page, "a", "match") == [match["a"]["text"] for match in reply["evidence"]["matches"]] != []
    assert page.text_content(".pane.a") == a

    page.get_by_role("button", name="Number 12 → 45").click()
    assert marked(page, "b", "selected") == ["45"]


@pytest.mark.parametrize("unit", ["sentence", "article"])
def test_markup_in_a_text_stays_text(page, unit):
    title = page.title()
    page.get_by_label("Compare as").select_option(unit)
    compare(page, f"{SCRIPT} It costs 5 dollars.", f"{SCRIPT} It costs 7 dollars. <b>Bold</b> &amp;")
    assert page.text_content(".pane.b") == page.input_value("#text_b")
    assert page.locator("main :is(script, img, b)").count() == 0
    assert page.title() == title


def test_choosing_a_passage_scrolls_to_its_partner(page):
    moved = "The museum bought a painting by a Dutch master."
    filler = "\n\n".join(f"Train {number} leaves from platform {number + 3}." for number in range(70))
    compare(page, f"{moved} Nobody had expected snow. Prices rose.", f"{filler}\n\n{moved}")
    partner = page.locator(".pane.b mark", has_text=moved)
    page.locator(".passages").scroll_into_view_if_needed()
    expect(partner).not_to_be_in_viewport()
    page.locator(".pane.a mark", has_text=moved).click()
    expect(partner).to_be_in_viewport()
    assert marked(page, "b", "selected") == [moved]
    assert page.locator(".cell").count() == 3 * 55


def test_the_keyboard_alone_does_everything(page):
    def tab_to(selector):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    page.focus("header a")
    tab_to("#text_a")
    page.keyboard.insert_text("The firm sold 12 ships last year.")
    tab_to("#text_b")
    page.keyboard.insert_text("Last year the firm sold 45 ships.")
    reply = answered(page, lambda: page.keyboard.press("Control+Enter"))

    tab_to("[aria-label^=Next]")
    page.keyboard.press("Enter")
    assert marked(page, "b", "selected") == [reply["evidence"]["matches"][0]["b"]["text"]]
    tab_to(".differences button")
    page.keyboard.press("Enter")
    assert marked(page, "a", "selected") == ["12"]
    tab_to("#heat-map")
    assert page.locator("#readout bdi").all_text_contents() == ["The", "the"]
    for key in ("ArrowUp", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert page.locator("#readout > *").all_text_contents() == ["Similarity 1.00", "firm", "firm"]


def test_a_phone_in_dark_mode_needs_no_sideways_scrolling(visit):
    page = visit(**PHONE, color_scheme="dark")
    background = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)")
    assert max(background) < 40
    try_example(page, "Rewritten article")
    assert_no_sideways_scroll(page)
    page.locator(".pane.a mark.match").first.tap()
    assert marked(page, "b", "selected")
    compare(page, "See " + "w" * 120 + " for the red and green and blue and white list", "See the list " * 7)
    assert_no_sideways_scroll(page)

    words = (
        "The committee unanimously recommended replacing the old bridge over the river before next winter."
    )
    compare(page, words, words.replace("old", "ancient"))
    assert_no_sideways_scroll(page)
    is_cut = "label => label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight"
    labels = page.locator("#heat-map :is(.row, .column)")
    assert "unanimously" in labels.all_text_contents()
    assert labels.evaluate_all(f"labels => labels.filter({is_cut}).map(label => label.textContent)") == []


def test_options_compare_again_and_edits_mark_the_result_as_old(page):
    try_example(page, "Reworded")
    reply = answered(page, page.get_by_label("Only the same meaning counts").check)
    assert reply["probability"] == reply["grades"]["precise"]
    expect(page.locator("#stale")).to_be_hidden()
    page.fill("#text_b", "Something else.")
    expect(page.locator("#stale")).to_be_visible()


def test_texts_too_long_for_sentences_are_compared_as_articles(page):
    page.get_by_label("Compare as").select_option("sentence")
    compare(page, "The river rose again last night. " * 60, "The river rose again last night.")
    expect(page.locator(".facts")).to_contain_text("compared as articles")
    expect(page.locator(".matches h2")).to_have_text("Matching passages")
    expect(page.locator("#stale")).to_be_hidden()


def test_short_messages_are_compared_as_sentences_even_after_an_article(page):
    assert "alignments" in try_example(page, "Rewritten article")
    expect(page.locator(".verdict .warnings")).to_contain_text("Number: 14 million euros → 17 million euros")
    for text in (
        "Prof. Smith and Prof. Jones will {}attend the meeting.",
        "Hi Tom,\n\nThanks for the first draft. I read it on the train. We can {}sign it today.\n\nAnna",
    ):
        reply = compare(page, text.format(""), text.format("not "))
        assert "alignments" not in reply
        assert page.text_content(".answer") == answer_to(reply)


def test_a_template_is_left_out_in_grey_and_a_lifted_passage_is_on_the_card(page):
    page.get_by_text("Leave out a template").click()
    page.fill("#template", HEADER)
    page.get_by_label("Only the same meaning counts").check()
    reply = compare(page, HEADER + ESSAYS["dara"], HEADER + ESSAYS["kit"])
    assert "".join(marked(page, "a", "left-out")).split() == HEADER.split()
    expect(page.locator(".legend")).to_contain_text("left out before judging: template")
    assert reply["shares_passage"]
    assert page.text_content(".answer") == ("Paraphrase" if reply["is_paraphrase"] else "A passage is shared")


def test_changed_code_is_listed(page):
    compare(page, "Run it with the flag --force to finish.", "Run it with the flag --dry-run to finish.")
    expect(page.get_by_role("button", name="Exact text --force → --dry-run")).to_be_visible()


def test_the_choices_follow_the_service_and_a_relation_is_shown(page):
    info = {"version": "9", "models": ["wurae", "hybrid", "deep"], "default_model": "hybrid"}
    languages = ["en", "zh", "ru", "ja", "de"]

    def answer(route):
        if "authorization" in route.request.headers:
            route.fulfill(json=info | {"languages": languages})
        else:
            route.continue_()

    page.route("**/info", answer)
    page.reload()
    page.fill("#key", KEY)
    page.press("#key", "Tab")
    expect(page.get_by_label("Model")).to_have_value("hybrid")
    expect(page.locator(".lead")).to_contain_text("in 5 languages")
    reply = try_example(page, "Reworded") | {"model": "deep", "language": "de", "relation": "b_says_more"}

    page.route("**/paraphrase/sentence", lambda route: route.fulfill(json=reply))
    answered(page, lambda: page.get_by_label("Model").select_option("deep"))
    with page.expect_request("**/paraphrase/sentence") as sent:
        page.get_by_label("Language").select_option(label="German")
    assert sent.value.post_data_json.items() >= {"model": "deep", "language": "de"}.items()
    expect(page.locator(".relation")).to_have_text("The second text says more than the first.")
    expect(page.locator(".facts")).to_have_text("German · compared as sentences · deep model")


def test_typed_text_outlives_examples_and_a_reload(page):
    def texts():
        return [page.input_value("#text_a"), page.input_value("#text_b")]

    page.fill("#text_a", "My own words.")
    page.reload()
    page.fill("#key", KEY)
    assert texts() == ["My own words.", ""]
    try_example(page, "Reworded")
    page.fill("#text_b", "An edited example.")
    edited = texts()
    try_example(page, "Contradicted")
    page.reload()
    for expected in (edited, ["My own words.", ""]):
        page.get_by_role("button", name="Bring back my texts").click()
        assert texts() == expected
