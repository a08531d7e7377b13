"""Article verdicts rest on the authors' own words, and say what they left out or doubt."""

import pytest

from paraphrase import InputError
from paraphrase.compare.articles import prepared
from paraphrase.compare.articles.prepared import prepare_article
from paraphrase.features.articles.links import link_articles
from paraphrase.graders import open_model
from paraphrase.options import Options
from support.articles import ENGLISH

BEES = (
    "Bees find flowers by colour and by scent. A forager that comes home dances to show the others the way. "
    "In winter the colony huddles together and lives on its honey."
)
BEES_REWORDED = (
    "Colour and scent lead bees to flowers. When a forager returns, it shows the rest the way by dancing. "
    "The colony spends the winter huddled together, living on its honey."
)
TIDES = (
    "The moon pulls the sea into two bulges. Most coasts therefore get high water twice a day. "
    "Harbour masters publish tables so that no boat is left lying on the mud."
)
HEADER = (
    "Write a short explanation of something in nature for a reader who is ten years old. Use plain words and "
    "short sentences throughout. Do not copy from the textbook or from the internet. Marks are given for "
    "accuracy, for clarity and for spelling. Late work loses a tenth of its marks for each day. Ask your "
    "teacher if anything here is unclear."
)
REFERENCES = (
    "References\n"
    "Adler, R. (2009). Nature explained for the young reader. Lantern Press.\n"
    "Boyle, K., & Shah, M. (2016). Teaching science with short texts. Primary Science, 41(2), 10-19.\n"
    "Cole, D. (2020). The living world and the physical world. Meadow Publishing."
)
FOOTER = (
    "Kind regards,\nIda Berg\nHarbour Museum\n\nThis message is confidential and intended solely for the "
    "addressee. If you have received it in error, please notify the sender. The museum accepts no liability "
    "for viruses. Views expressed here do not necessarily reflect those of the museum."
)
PAGE = (
    "<!doctype html><html><head><title>Nature notes</title><style>p { margin: 0 }</style></head><body>"
    '<nav><a href="/">Home</a> <a href="/all">All our nature notes</a></nav><article><p>{}</p></article>'
    "</body></html>"
)
FRAMES = {
    "references": f"{{}}\n\n{REFERENCES}",
    "signature": f"{{}}\n\n{FOOTER}",
    "markup": PAGE,
    "template": "### What did you observe?\n{}\n\n### Checklist\n- [x] I have read the rules of the club\n"
    "- [x] I have searched the earlier notes for this topic\n- [ ] I would like a reply by post",
    "shared": f"System: {HEADER}\n\nUser: {{}}",
}


def codes(verdict):
    return [warning.code for warning in verdict.warnings]


@pytest.mark.parametrize("kind", FRAMES)
def test_a_known_frame_neither_joins_strangers_nor_hides_a_rewrite(detector, kind):
    bees, reworded, tides = (FRAMES[kind].replace("{}", text) for text in (BEES, BEES_REWORDED, TIDES))
    strangers = detector.compare_articles(bees, tides)
    assert (strangers.grade, strangers.alignments, strangers.warnings) == ("non", [], [])
    for text, spans in ((bees, strangers.left_out.a), (tides, strangers.left_out.b)):
        assert {span.kind for span in spans} == {kind}
        assert all(text[span.start : span.end] == span.text for span in spans)
    rewrite = detector.compare_articles(bees, reworded)
    assert (rewrite.grade, rewrite.coverage.a, rewrite.coverage.b) == ("precise", 1, 1)


def test_nothing_is_reported_where_nothing_is_left_out(detector):
    assert "left_out" not in detector.compare_articles(BEES, TIDES).model_dump()


def test_an_unknown_frame_is_warned_of_and_can_be_ignored(detector):
    bees, reworded, tides = (f"{HEADER}\n\n{text}" for text in (BEES, BEES_REWORDED, TIDES))
    doubtful = detector.compare_articles(bees, tides)
    assert (doubtful.is_paraphrase, codes(doubtful)) == (True, ["shared_frame"])
    assert codes(detector.compare_articles(bees, reworded)) == []

    told = detector.compare_articles(bees, tides, ignore=[HEADER])
    assert (told.grades, told.warnings) == (detector.compare_articles(BEES, TIDES).grades, [])
    assert [(span.kind, span.text) for span in told.left_out.b] == [("template", HEADER)]
    assert detector.compare_articles(bees, reworded, ignore=[HEADER]).grade == "precise"


def test_instructions_between_the_answers_are_a_frame_too(detector):
    form = (
        "\n\n".join(f"{line.rstrip('.')}.\n\n{{}}" for line in HEADER.split(". ")[:3]) + f"\n\n{HEADER[190:]}"
    )
    a, b = (form.format(*(f"{line.rstrip('.')}." for line in text.split(". "))) for text in (BEES, TIDES))
    verdict = detector.compare_articles(a, b)
    assert (verdict.is_paraphrase, codes(verdict)) == (True, ["shared_frame"])


def test_a_copy_with_its_frame_is_still_a_copy(detector):
    text = f"{HEADER}\n\n{BEES}\n\n{REFERENCES}"
    verdict = detector.compare_articles(text, text.replace("Cole, D.", "Dunn, E."))
    assert (verdict.grades.precise, verdict.warnings) == (1, [])


def test_a_text_that_is_only_the_template_is_warned_of(detector):
    verdict = detector.compare_articles(HEADER, f"{HEADER}\n\n{BEES}", ignore=[HEADER])
    assert (verdict.grade, codes(verdict)) == ("non", ["only_template"])


@pytest.mark.parametrize(
    ("ignore", "code"),
    [
        (HEADER, "invalid_request"),
        ([7], "invalid_request"),
        ([" "], "blank_text"),
        (["a " * 150_000], "text_too_long"),
    ],
    ids=["a string", "a number", "blank", "too long"],
)
def test_a_bad_template_is_refused_by_name(detector, ignore, code):
    with pytest.raises(InputError, match="ignore") as refusal:
        detector.compare_articles(BEES, TIDES, ignore=ignore)
    assert refusal.value.code == code


def test_sentences_take_no_template(detector):
    with pytest.raises(InputError, match="ignore is for articles"):
        detector.compare("It rains.", "It is raining.", ignore=[HEADER])


def test_the_command_takes_templates_from_files(paraphrase, tmp_path):
    first, second = HEADER.split(" Marks")
    files = {
        "a": f"{HEADER}\n\n{BEES}",
        "b": f"{HEADER}\n\n{TIDES}",
        "first": first,
        "second": f"Marks{second}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = "compare", "--article", tmp_path / "a", tmp_path / "b", "--ignore", tmp_path / "first"
    status, output, _ = paraphrase(*command, "--ignore", tmp_path / "second")
    assert status == 0
    assert output.startswith("Not a paraphrase")
    assert f"Left out of the second text: template ({len(HEADER)} characters)" in output
    status, _, errors = paraphrase(*command, "--ignore", tmp_path / "missing")
    assert status == 2
    assert "missing" in errors


QUOTATION = (
    'The naturalist Rosa Adler writes: "Whoever watches one small thing for a whole year will learn more '
    'than a library can teach. Patience is the only instrument that a beginner needs."'
)


def test_a_quotation_joins_no_strangers_but_goes_with_a_copied_passage(detector):
    strangers = detector.compare_articles(f"{BEES} {QUOTATION}", f"{TIDES} {QUOTATION}")
    assert (strangers.grade, strangers.alignments) == ("non", [])
    assert [(span.kind, span.text) for span in strangers.left_out.a] == [("quotation", QUOTATION)]
    copied = detector.compare_articles(f"{BEES} {QUOTATION}", f"{TIDES}\n\n{BEES} {QUOTATION}")
    assert [each.b.text for each in copied.alignments] == [f"{BEES} {QUOTATION}"]
    assert copied.left_out is None


@pytest.mark.parametrize("model", ["hybrid", "wurae"])
@pytest.mark.parametrize("opening", ["", "Prof. Smith has written to us. "])
def test_a_sentence_or_two_get_the_sentence_models_judgement(detector, model, opening):
    a, b = (f"{opening}The meeting will {word}take place on Monday." for word in ("", "not "))
    verdict = detector.compare_articles(a, b, model=model)
    assert verdict.grades == detector.compare(a, b, model=model).grades
    assert model == "wurae" or not verdict.is_paraphrase


def test_a_mail_of_two_sentences_is_short_too(detector):
    mail = "Hello Tom,\n\nThe hall is {}free on Monday. Bring the keys.\n\nBest regards,\nIda"
    verdict = detector.compare_articles(mail.format(""), mail.format("not "))
    assert not verdict.is_paraphrase
    assert [span.kind for span in verdict.left_out.a] == ["signature", "shared", "signature"]


@pytest.mark.parametrize(
    ("old", "new"), [("will open", "will not open"), ("40 stalls", "60 stalls"), ("higher", "lower")]
)
def test_matching_passages_that_disagree_are_warned_of(detector, old, new):
    notice = (
        "The new market hall will open on Saturday. It has room for 40 stalls under one roof. "
        "Rents are higher than in the old square. Traders can apply at the town hall."
    )
    assert codes(detector.compare_articles(notice, notice.replace(old, new))) == ["conflict"]
    assert codes(detector.compare_articles(notice, notice.replace("can apply", "may apply"))) == []


def test_a_faithful_rewrite_has_no_conflict(detector):
    assert codes(detector.compare_articles(ENGLISH.story, ENGLISH.rewrite)) == []


@pytest.mark.parametrize("model", ["hybrid", "wurae"])
@pytest.mark.parametrize(
    "own", ["My uncle keeps bees and lets me help him.", "I think that this dance is a wonderful thing."]
)
def test_a_sentence_of_the_writers_own_stays_out_of_the_match(detector, model, own):
    verdict = detector.compare_articles(
        BEES, BEES_REWORDED.replace("dancing. ", f"dancing. {own} "), model=model
    )
    assert len(verdict.alignments) == 2
    assert not any(own in each.b.text for each in verdict.alignments)


def test_a_prepared_article_is_profiled_once(detector, monkeypatch):
    made, make = [], prepared.make_profile
    monkeypatch.setattr(prepared, "make_profile", lambda *given: made.append(1) or make(*given))
    articles, options = detector._comparer.articles, Options()
    first, *others = (articles.prepare(text, options, "text") for text in (BEES, BEES_REWORDED, TIDES))
    assert [articles.compare(first, other, options).grade for other in others] == ["precise", "non"]
    assert len(made) == 3


def test_the_encoders_budget_counts_word_pieces(detector):
    models = detector._models
    texts = (
        "\n\n".join(
            f"The code {letter} is {'A.B.C.' * 25}{number} and {end}."
            for number, letter in enumerate("DEFGHJKL" * 4)
        )
        for end in ("it works", "that is all we know of it")
    )
    a, b = (prepare_article(text).profile(models.word_vectors) for text in texts)
    plan = open_model("hybrid", models).articles.plan(link_articles(models, a, b))
    assert sum(map(models.count_pieces, a.sentences)) > 4000
    assert sum(map(models.count_pieces, set(plan.sentences))) < 1200
