import pytest

from paraphrase.text.coverage import LanguageCoverage
from paraphrase.text.identifying import shared_language
from paraphrase.text.reading import read_article, read_sentence


def warnings(text):
    sentences = [passage.sentence for passage in read_article(text).passages]
    coverage = LanguageCoverage(command="paraphrase download languages")
    coverage.check(sentences, "text_a")
    return coverage.warnings(sentences, "text_a")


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
        "Wolfgang Schäuble",
        "São Paulo, Rio de Janeiro",
        "OK",
        "u r late tmrw",
        "im so hungry",
        "pls delte my acount asap",
        "npm install lodash",
        "no problem",
        "Is it an actual file?",
        "RESET PASSWORD",
        "sudo apt-get install -y nginx",
        "def parse(data): return json.loads(data)",
        "SELECT nombre FROM usuarios WHERE id = 3",
        "Да",
        "на работа",
        "Петр Порошенко",
        "日本語の勉強这个词怎么读",
    ],
)
def test_names_and_loanwords_raise_no_alarm(text):
    assert warnings(text) == []


def test_one_foreign_quotation_does_not_mark_an_article():
    assert warnings("The minister spoke to the press today. " * 10 + "Je ne suis pas content.") == []


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ar", "مرحبا بالعالم"),
        ("fa", "امروز هوا خیلی خوب است"),
        ("ja", "私は東京に住んでいます"),
        ("ko", "iPhone을 샀어요"),
        ("el", "Καλημέρα κόσμε"),
        ("th", "สวัสดีครับ"),
        ("hi", "मैं आज घर नहीं जा रहा हूँ"),
        ("de", "DER ZUG IST HEUTE ZU SPÄT"),
        ("de", "Haben Sie Kopfschmerzen?"),
        ("nb", "Regjeringen har ikke gjort noe mye etter valget, sier hun til avisen."),
        ("vi", "Hôm nay trời rất đẹp."),
    ],
)
def test_languages_are_named_by_their_codes(language, text):
    assert read_sentence(text).sentence.language == language


@pytest.mark.parametrize(
    ("text_a", "text_b", "language"),
    [
        ("Guten Morgen", "Ich wünsche dir einen guten Morgen.", "de"),
        ("Good morning", "Ich wünsche dir einen guten Morgen.", None),
        ("The train is late.", "Поезд опаздывает.", None),
    ],
)
def test_a_short_text_may_take_its_partners_language(text_a, text_b, language):
    a, b = read_sentence(text_a).sentence, read_sentence(text_b).sentence
    assert shared_language(a, b) == shared_language(b, a) == language


def test_a_foreign_article_keeps_its_short_lines_and_marks_a_whole_quotation():
    article = read_article(
        "Top News\n\nDie Regierung hat am Montag ein neues Gesetz zur Rente beschlossen. "
        "Die Opposition lehnt es ab und will dagegen klagen. This is what we have been waiting for."
    )
    assert [passage.sentence.language for passage in article.passages] == ["de", "de", "de", "en"]
