import pytest

from paraphrase.text.foreign import language_warnings
from paraphrase.text.reading import read_article


def warnings(text):
    return language_warnings([passage.sentence for passage in read_article(text).passages], "text_a")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("French", "Le chat dort sur le canapé."),
        ("French", "Le gouvernement a annoncé une nouvelle réforme des retraites."),
        ("German", "Der Zug ist heute leider zu spät."),
        ("Spanish", "El tren llega tarde por la nieve."),
        ("Italian", "Il treno è in ritardo per la neve."),
        ("Portuguese", "Eu não sei onde fica a estação."),
        ("Dutch", "Ik weet niet waar het station is."),
        ("Polish", "Pociąg jest dzisiaj spóźniony."),
        ("Turkish", "Bugün hava çok güzel."),
        ("Ukrainian", "Потяг сьогодні запізнюється."),
        ("Bulgarian", "Влакът ще закъснее днес."),
        ("Serbian", "Воз је данас каснио."),
        ("Kazakh", "Бүгін ауа райы жақсы."),
        ("Japanese", "東京都知事選挙の投票率が過去最高"),
    ],
)
def test_a_language_that_shares_our_script_is_named(language, text):
    (warning,) = warnings(text)
    assert warning.code == "unsupported_language_suspected"
    assert warning.message.startswith("text_a ")
    assert language in warning.message


@pytest.mark.parametrize(
    "text",
    [
        "Charles de Gaulle flew to Los Angeles and Las Vegas.",
        "The café serves crème brûlée à la carte.",
        "Łukasz met Erdoğan in Gdańsk.",
        "Ludwig van der Rohe, et al.",
        "ha ha ha ha",
        "Объявление о съезде висит у подъезда.",
        "Компания Київстар подняла цены.",
        "Măgheruş河是一条支流",
    ],
)
def test_names_and_loanwords_raise_no_alarm(text):
    assert warnings(text) == []


def test_one_foreign_quotation_does_not_mark_an_article():
    assert warnings("The minister spoke to the press today. " * 10 + "Je ne suis pas content.") == []
