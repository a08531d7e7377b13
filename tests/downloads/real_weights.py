"""The makers' own weights. Run by name, with REAL_DOWNLOADS at a folder that `paraphrase download` filled."""

import os

import pytest

from paraphrase import Detector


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
def test_a_rewording_is_told_from_a_negation(detector, language, text, reworded, negated):
    same, other = detector.compare(text, reworded), detector.compare(text, negated)
    assert (same.language, same.warnings) == (language, [])
    assert (same.paraphrase, other.paraphrase) == (True, False)


def test_a_translation_is_a_paraphrase(detector):
    assert detector.compare(
        "Le train est en retard à cause de la neige.", "The train is late due to snow."
    ).paraphrase
