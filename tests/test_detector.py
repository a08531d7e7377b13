"""The promises of the API, for both models, through the released bundle."""

import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase import Detector, InputError, Verdict

PARAPHRASES = [
    (
        "The airline cancelled all flights to Madrid on Monday.",
        "On Monday the airline called off every flight to Madrid.",
    ),
    ("怎样才能提高英语口语水平？", "如何提高英语口语水平？"),
    ("В Казани открыли новую станцию метро.", "Новая станция метро открылась в Казани."),
]
UNRELATED = [
    ("The airline cancelled all flights to Madrid.", "Sourdough needs a long, cold rise."),
    ("怎样才能提高英语口语水平？", "昨晚的比赛因大雨推迟了。"),
    ("В Казани открыли новую станцию метро.", "Учёные нашли воду на далёкой планете."),
    ("Yes", "Potato"),
    ("The airline cancelled all flights.", "昨晚的比赛很精彩。"),
]

both_models = pytest.mark.parametrize("model", ["wurae", "hybrid"])


@both_models
def test_paraphrases_are_found_and_unrelated_sentences_score_low(detector, model):
    found = detector.compare_many(PARAPHRASES, model=model)
    assert [(each.is_paraphrase, each.language) for each in found] == [
        (True, "en"),
        (True, "zh"),
        (True, "ru"),
    ]
    unrelated = detector.compare_many(UNRELATED, model=model)
    assert max(each.probability for each in unrelated[:3]) < 0.2
    # Single words, and two languages, give `wurae` little to go on.
    assert max(each.probability for each in unrelated[3:]) < (0.2 if model == "hybrid" else 0.3)
    assert unrelated[-1].language == "mixed"


@both_models
def test_order_batching_threads_and_caching_change_nothing(detector, model):
    pairs = PARAPHRASES + UNRELATED
    expected = [detector.compare(*pair, model=model).probability for pair in pairs]
    with Detector(threads=1) as fresh:
        swapped = fresh.compare_many([(b, a) for a, b in pairs], model=model)
    with Detector() as fresh, ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(lambda pair: fresh.compare(*pair, model=model), pairs * 2))
    assert [each.probability for each in swapped + threaded] == pytest.approx(expected * 3, abs=1e-5)


@both_models
@pytest.mark.parametrize(
    ("clean", "typed", "other"),
    [
        (
            'He said "no café" today.',
            "\ufeff  He\u00a0said  “no cafe\u0301”\r\nto\u200bday. ",
            "He refused a cafe.",
        ),
        ("会议在A楼3层举行。", "會議在Ａ樓３層舉行。", "会议地点是A楼三层。"),
        ("Еще один новый самолет", unicodedata.normalize("NFD", "Ещё один новый самолёт"), "Другой самолет"),
    ],
)
def test_how_a_text_was_typed_changes_nothing(detector, model, clean, typed, other):
    assert detector.compare(typed, other, model=model) == detector.compare(clean, other, model=model)
    assert detector.compare(typed, clean, model=model).grades.precise > 0.95


@both_models
@pytest.mark.parametrize("pair", [("🪿", "🫎"), ("👍", "👎"), ("𪚥", "𠀀"), ("🇦🇹", "🇹🇷")])
def test_different_rare_characters_are_not_the_same(detector, model, pair):
    for frame in ("{}", "She answered with {} today.", "他的名字叫王{}。"):
        assert not detector.compare(*map(frame.format, pair), model=model).is_paraphrase
    reworded = f"She answered with {pair[0]}", f"Her answer was {pair[1]}"
    assert detector.compare(*reworded, model=model).grades.precise == 0


def test_a_skin_tone_makes_no_other_emoji(detector):
    assert detector.compare("Well done, all of you 👍🏻", "Well done, all of you 👍🏽").is_paraphrase


@both_models
def test_a_conflicting_figure_is_never_precise(detector, model):
    frame = "The council said on Friday that the new library will open with {} seats for readers."
    assert detector.compare(frame.format(340), frame.format(350), model=model).grades.precise == 0


@pytest.mark.parametrize("min_grade", ["near", "precise"])
@pytest.mark.parametrize("threshold", [0, 0.5, 1])
def test_the_grade_never_disagrees_with_the_answer(detector, min_grade, threshold):
    counted = {"precise", min_grade}
    for verdict in detector.compare_many(PARAPHRASES + UNRELATED, min_grade=min_grade, threshold=threshold):
        assert verdict.probability == pytest.approx(sum(verdict.grades[grade] for grade in counted), abs=1e-6)
        assert verdict.is_paraphrase == (verdict.probability >= threshold) == (verdict.grade in counted)


def test_the_default_is_the_most_accurate_model(detector):
    assert detector.compare(*PARAPHRASES[0]).model == "hybrid"


def test_a_long_sentence_is_read_to_its_end_or_refused(detector):
    start = "we walked and " * 80
    assert detector.compare(start + "won", start + "never won") != detector.compare(
        start + "won", start + "then won"
    )
    with pytest.raises(InputError, match=r"text_b.*article") as raised:
        detector.compare("Short", start * 2)
    assert raised.value.code == "text_too_long"


@pytest.mark.parametrize(
    ("arguments", "options", "code", "named"),
    [
        (("Hello", " \u200b"), {}, "blank_text", "text_b"),
        (("مرحبا بالعالم", "Hello"), {}, "unsupported_language", "text_a"),
        ((None, "Hello"), {}, "invalid_request", "text_a"),
        (("Hello", "Hi"), {"threshold": 1.5}, "invalid_request", "threshold"),
        (("Hello", "Hi"), {"model": "bert"}, "invalid_request", "model"),
        (("Hello", "Hi"), {"treshold": 0.5}, "invalid_request", "treshold"),
    ],
)
@pytest.mark.parametrize("method", ["compare", "compare_articles"])
def test_bad_input_raises_with_the_code_of_the_api(detector, method, arguments, options, code, named):
    with pytest.raises(ValueError, match=named) as raised:
        getattr(detector, method)(*arguments, **options)
    assert raised.value.code == code


def test_compare_many_names_a_refused_pair_or_returns_its_error(detector):
    pairs = [PARAPHRASES[0], ("Hello", ""), "ab", {"text_a": "Hi", "text_b": "Hi"}]
    with pytest.raises(InputError, match="Pair 1"):
        detector.compare_many(pairs)
    found = detector.compare_many(iter(pairs * 100), return_errors=True)
    assert [type(each) for each in found] == [Verdict, InputError, InputError, Verdict] * 100
    assert detector.compare_many([]) == []


def test_a_text_that_looks_french_gets_a_warning(detector):
    verdict = detector.compare("Le chat est dans le jardin avec les enfants.", "The cat is in the garden.")
    assert ["text_a" in warning.message for warning in verdict.warnings] == [True]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=30), st.text(max_size=30), st.sampled_from(["wurae", "hybrid"]))
def test_any_text_gets_a_verdict_or_a_refusal(detector, text_a, text_b, model):
    (result,) = detector.compare_many(
        [("a " + text_a, text_b)], return_errors=True, explain=True, model=model
    )
    if isinstance(result, Verdict):
        assert sum(result.grades.model_dump().values()) == pytest.approx(1, abs=1e-4)
    else:
        assert result.code in {"blank_text", "unsupported_language"}


def test_serving_needs_no_torch_and_sends_no_telemetry():
    program = (
        "import os, sys, paraphrase; paraphrase.Detector().warm_up();"
        "unwanted = {'torch', 'onnx', 'paraphrase_training'} & set(sys.modules);"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], unwanted)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "1 set()"
