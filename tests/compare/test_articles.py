"""Articles through the released bundle: grades, alignments and the promises."""

import textwrap
from itertools import combinations

import opencc
import pytest

from paraphrase import Detector, timing
from paraphrase.cache import MemoryCache
from support.articles import CHINESE, DESKS, ENGLISH, ESSAYS

MODELS = ("hybrid", "wurae")
each_model = pytest.mark.parametrize("model", MODELS)
each_desk = pytest.mark.parametrize("desk", DESKS.values(), ids=DESKS)
each_two_languages = pytest.mark.parametrize(("first", "second"), list(combinations(DESKS, 2)))


def paragraph(text, number):
    return text.split("\n\n")[number]


def shares(verdict):
    return list(verdict.grades.model_dump().values())


@each_desk
@pytest.mark.parametrize(
    ("kind", "grade"), [("rewrite", "precise"), ("report", "near"), ("other_event", "non")]
)
def test_a_rewrite_another_report_and_another_event(detector, desk, kind, grade):
    assert detector.compare_articles(desk.story, getattr(desk, kind)).grade == grade


@each_model
@each_desk
def test_unrelated_texts_score_low_and_align_nothing(detector, desk, model):
    verdict = detector.compare_articles(desk.story, desk.unrelated, model=model)
    assert verdict.probability < 0.1
    assert (verdict.alignments, verdict.coverage.a, verdict.coverage.b) == ([], 0, 0)


@each_desk
def test_page_furniture_neither_hides_a_rewrite_nor_joins_strangers(detector, desk):
    page = desk.furniture.format
    assert detector.compare_articles(desk.story, page(desk.rewrite)).grade == "precise"
    assert detector.compare_articles(page(desk.story), page(desk.unrelated)).probability < 0.2


@each_model
@each_two_languages
def test_a_translation_is_precise(detector, first, second, model):
    verdict = detector.compare_articles(DESKS[first].story, DESKS[second].story, model=model)
    assert (verdict.grade, verdict.language) == ("precise", "mixed")
    assert min(verdict.coverage.a, verdict.coverage.b) > 0.8


@each_two_languages
def test_the_grades_keep_their_order_across_languages(detector, first, second):
    story, desk = DESKS[first].story, DESKS[second]
    rewrite, report, other = (
        detector.compare_articles(story, text) for text in (desk.rewrite, desk.report, desk.other_event)
    )
    assert (rewrite.grade, other.grade) == ("precise", "non")
    assert report.grades.near > max(report.grades.precise, other.probability + 0.1)


@each_model
def test_independent_essays_are_not_precise(detector, model):
    assert detector.compare_articles(*ESSAYS, model=model).grades.precise < 0.2


@each_desk
def test_articles_of_a_sentence_or_two(detector, desk):
    lead = paragraph(desk.story, 1)
    assert detector.compare_articles(lead, paragraph(desk.rewrite, 1)).is_paraphrase
    assert not detector.compare_articles(lead, paragraph(desk.other_event, 1)).is_paraphrase
    assert detector.compare_articles(paragraph(desk.story, 0), paragraph(desk.unrelated, 0)).probability < 0.2


@each_model
@each_desk
@pytest.mark.parametrize("place", [0, 3, 6])
def test_a_lifted_paragraph_shows_wherever_it_lies(detector, desk, model, place):
    lifted = paragraph(desk.story, 2)
    host = [part for each in DESKS.values() for part in each.unrelated.split("\n\n")[1:]]
    text = "\n\n".join([*host[:place], lifted, *host[place:]])
    verdict = detector.compare_articles(desk.story, text, model=model)
    assert [(each.a.text, each.b.text) for each in verdict.alignments] == [(lifted, lifted)]
    assert verdict.coverage.a == pytest.approx(len(lifted) / len(desk.story), abs=0.03)
    assert verdict.coverage.b == pytest.approx(len(lifted) / len(text), abs=0.03)


@each_model
def test_moved_paragraphs_come_in_the_order_of_text_a(detector, model):
    paragraphs = ENGLISH.story.split("\n\n")[1:]
    verdict = detector.compare_articles("\n\n".join(paragraphs), "\n\n".join(paragraphs[::-1]), model=model)
    assert verdict.grade == "precise"
    assert [(each.a.text, each.b.text) for each in verdict.alignments] == [
        (part, part) for part in paragraphs
    ]


@each_model
def test_a_split_sentence_aligns_with_its_parts_and_shows_only_real_differences(detector, model):
    whole = (
        "The storm destroyed 12 houses in the fishing village, and the army brought tents for the families."
    )
    parts = "The storm destroyed 15 houses in the fishing village. The army brought tents for the families."
    text_a, text_b = f"{ENGLISH.unrelated}\n\n{whole}", f"{paragraph(ENGLISH.report, 2)}\n\n{parts}"
    (alignment,) = detector.compare_articles(text_a, text_b, model=model, explain=True).alignments
    assert (alignment.a.text, alignment.b.text) == (whole, parts)
    (difference,) = alignment.differences
    assert (difference.kind, difference.a.text, difference.b.text) == ("number", "12", "15")
    assert text_b[difference.b.start : difference.b.end] == "15"


@each_model
@each_desk
def test_spans_are_exact_in_untidy_text(detector, desk, model):
    texts = {
        "a": "\ufeff😀 " + desk.story.replace("\n", "\r\n"),
        "b": "\u200b" + desk.rewrite.replace(" ", "  "),
    }
    verdict = detector.compare_articles(texts["a"], texts["b"], model=model, explain=True)
    assert verdict.alignments
    for alignment in verdict.alignments:
        for side, text in texts.items():
            passage = getattr(alignment, side)
            for span in filter(None, [passage, *(getattr(each, side) for each in alignment.differences)]):
                assert text[span.start : span.end] == span.text
                assert passage.start <= span.start < span.end <= passage.end


@each_model
@pytest.mark.parametrize(
    "other", [ENGLISH.rewrite, ENGLISH.report, CHINESE.rewrite], ids=["rewrite", "report", "zh"]
)
def test_swapping_the_texts_only_swaps_the_sides(detector, model, other):
    forth = detector.compare_articles(ENGLISH.story, other, model=model)
    back = detector.compare_articles(other, ENGLISH.story, model=model)
    assert forth.grades == back.grades
    assert (forth.coverage.a, forth.coverage.b) == (back.coverage.b, back.coverage.a)
    assert {(x.a, x.b) for x in forth.alignments} == {(x.b, x.a) for x in back.alignments}


@each_model
@pytest.mark.parametrize("text", [ENGLISH.story, "Yes.", "好", "7", "Hi. " * 50])
def test_a_text_is_a_copy_of_itself(detector, model, text):
    verdict = detector.compare_articles(text, text + "\n", model=model, min_grade="precise")
    assert verdict.probability > 0.95
    assert (verdict.coverage.a, verdict.coverage.b, len(verdict.alignments)) == (1, 1, 1)


@each_model
def test_how_a_text_was_saved_changes_nothing(detector, model):
    wrapped = "\r\n\r\n".join("\r\n".join(textwrap.wrap(part, 72)) for part in ENGLISH.report.split("\n\n"))
    traditional = opencc.OpenCC("s2t").convert(CHINESE.report)
    for desk, variant in ((ENGLISH, wrapped), (CHINESE, traditional)):
        clean = detector.compare_articles(desk.story, desk.report, model=model)
        saved = detector.compare_articles(desk.story, variant, model=model)
        assert (saved.grades, saved.coverage) == (clean.grades, clean.coverage)


@each_model
def test_one_lookup_a_request_and_nothing_encoded_twice(monkeypatch, model):
    lookups, get_many = [], MemoryCache.get_many
    monkeypatch.setattr(MemoryCache, "get_many", lambda self, keys: lookups.append(1) or get_many(self, keys))
    with Detector(device="cpu") as detector:
        with timing.collect() as first:
            fresh = detector.compare_articles(ENGLISH.story, ENGLISH.rewrite, model=model)
        with timing.collect() as second:
            cached = detector.compare_articles(ENGLISH.story, ENGLISH.rewrite, model=model)
    assert cached == fresh
    assert len(lookups) == 2
    assert (second.cache_hits, second.cache_misses) == (first.cache_misses, 0) != (0, 0)


@each_model
def test_a_long_text_is_read_to_its_end(detector, model):
    filler = " ".join(f"Shelf {number} holds {number * 7} jars of plum jam." for number in range(20, 320))
    lifted = paragraph(ENGLISH.story, 3)
    verdict = detector.compare_articles(f"{filler}\n\n{lifted}", ENGLISH.story, model=model)
    assert [each.a.text for each in verdict.alignments] == [lifted]
    assert verdict.grade != "precise"


@each_model
def test_a_repetitive_text_aligns_in_one_piece(detector, model):
    text = "\n\n".join([paragraph(ENGLISH.story, 2)] * 30)
    verdict = detector.compare_articles(text, text.replace("Free ferries", "Free boats"), model=model)
    assert (verdict.grade, verdict.coverage.a, len(verdict.alignments)) == ("precise", 1, 1)


@each_model
def test_text_without_punctuation_is_divided_and_matched(detector, model):
    bare = "".join(each for each in ENGLISH.story.lower().replace("\n", " ") if each.isalnum() or each == " ")
    verdict = detector.compare_articles(ENGLISH.story, bare, model=model)
    assert verdict.grade == "precise"
    assert verdict.coverage.b > 0.8


@each_model
@pytest.mark.parametrize("odd", ["😀", "0", "a" * 3000, "龘" * 600, "x\n" * 300, "😀😺" * 400])
def test_odd_texts_get_a_sound_verdict(detector, model, odd):
    verdict = detector.compare_articles(odd, ENGLISH.story, model=model, explain=True)
    assert sum(shares(verdict)) == pytest.approx(1, abs=1e-4)
    assert not verdict.is_paraphrase


def test_a_menu_is_left_out_and_a_list_of_words_is_not(detector):
    words, story = "Home\nSport\nWeather\n", DESKS["en"].story
    assert [span.text for span in detector.compare_articles(words + "\n" + story, story).left_out.a] == [
        words.strip()
    ]
    assert detector.compare_articles(words + "Travel\nMoney", story).left_out is None
