"""The makers' own weights. Run by name, with REAL_DOWNLOADS at a folder that `paraphrase download` filled."""

import os
from pathlib import Path

import numpy as np
import pytest

from paraphrase import Detector
from paraphrase.downloads import deep
from paraphrase.inference.entailment import Entailer
from paraphrase.inference.runtime import Runtime


@pytest.fixture(scope="module")
def detector():
    with Detector(device="cpu", downloads=os.environ["REAL_DOWNLOADS"]) as multilingual:
        yield multilingual


@pytest.mark.parametrize(
    ("language", "text", "reworded", "negated"),
    [
        (
            "de",
            "Der Schaden ist versichert.",
            "Der Schaden ist von der Versicherung gedeckt.",
            "Der Schaden ist nicht versichert.",
        ),
        (
            "es",
            "¿Cómo puedo cambiar mi contraseña?",
            "¿Cómo cambio mi contraseña?",
            "¿Por qué no puedo cambiar mi contraseña?",
        ),
        ("ja", "明日は店が開いています。", "店は明日営業しています。", "明日は店が開いていません。"),
        (
            "ko",
            "주문한 물건이 도착했습니다.",
            "주문한 상품이 도착했어요.",
            "주문한 물건이 도착하지 않았습니다.",
        ),
    ],
)
@pytest.mark.parametrize("model", ["hybrid", "deep"])
def test_a_rewording_is_told_from_a_negation(detector, request, model, language, text, reworded, negated):
    same, other = detector.compare_many([(text, reworded), (text, negated)], model=model)
    assert (same.language, same.warnings, other.is_paraphrase) == (language, [], False)
    if (model, language) == ("hybrid", "ko"):
        request.applymarker(pytest.mark.xfail(reason="hybrid gives this rewording only 0.33", strict=True))
    assert (same.is_paraphrase, other.is_paraphrase) == (True, False)


def test_a_translation_is_a_paraphrase(detector):
    assert detector.compare(
        "Le train est en retard à cause de la neige.", "The train is late due to snow."
    ).is_paraphrase


@pytest.mark.parametrize(
    ("text_a", "text_b", "relation", "mirrored"),
    [
        ("The firm was sold last year.", "Last year the company was sold.", "same", "same"),
        ("Anna bought a red bicycle in Oslo.", "Anna bought a bicycle.", "a_says_more", "b_says_more"),
        ("The museum is open on Mondays.", "The museum stays closed on Mondays.", "conflict", "conflict"),
        ("The museum is open on Mondays.", "My cat hates the vacuum cleaner.", "unrelated", "unrelated"),
        ("Der Zug fällt heute aus.", "Der Zug fährt heute wie geplant.", "conflict", "conflict"),
        ("他去了北京。", "他昨天和妹妹去了北京。", "b_says_more", "a_says_more"),
    ],
)
def test_deep_tells_how_two_texts_are_related(detector, text_a, text_b, relation, mirrored):
    verdict, swapped = detector.compare_many([(text_a, text_b), (text_b, text_a)], model="deep")
    assert (verdict.relation, swapped.relation) == (relation, mirrored)


@pytest.mark.parametrize(("batched", "tolerance"), [(True, 0.05), (False, 0.4)])
def test_the_converted_entailment_model_is_its_makers(batched, tolerance):
    """The expected log-probabilities are from their own weights and tokenizer, run by `transformers`."""
    installed = deep.DOWNLOAD.find(Path(os.environ["REAL_DOWNLOADS"]))
    pairs = [
        ("The firm was sold last year.", "Last year the company was not sold."),
        ("他昨天去了北京。", "他去了北京。"),
    ]
    expected = [
        [[-6.289, -6.349, -0.004], [-6.534, -7.216, -0.002]],
        [[-0.040, -3.276, -6.758], [-6.518, -0.002, -8.349]],
    ]
    found = Entailer(installed, Runtime(batched=batched), 1).both_ways(pairs, None)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance)
