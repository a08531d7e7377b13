from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase.errors import InputError
from paraphrase.text.languages import ENCODER_LANGUAGES, name_of, profile_of
from paraphrase.text.reading import read_article, read_sentence
from paraphrase.text.words import is_function_word


def read(text, language):
    return read_sentence(text, language=language).sentence


def test_every_language_of_the_encoder_has_a_profile_and_a_name():
    for language in ENCODER_LANGUAGES:
        assert name_of(language)
        assert [number.value for number in read("a 25 b", language).numbers] == [25], language


@pytest.mark.parametrize(
    ("language", "decimal_comma", "day_first"),
    [("en", False, False), ("ru", True, True), ("de", True, True), ("ja", False, False), ("hi", False, True)],
)
def test_conventions(language, decimal_comma, day_first):
    profile = profile_of(language)
    assert (profile.decimal_comma, profile.day_first) == (decimal_comma, day_first)


@pytest.mark.parametrize("language", ["de", "mn"])
def test_no_other_language_gets_english_stems_numerals_or_word_lists(language):
    sentence = read("not running the two hundred", language)
    assert sentence.words[1].stem == "running"
    assert {word.kind for word in sentence.words} == {"word"}
    assert sentence.numbers == ()
    assert not is_function_word(sentence.words[2], language)


def test_a_language_gets_its_own_stems():
    assert len({word.stem for word in read("Haus Häuser Häusern", "de").words}) == 1


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("de", "1.250,5 Euro und 2,5 Mio. Kunden", [1250.5, 2.5e6]),
        ("de", "ein Hund, zweiundneunzig Katzen, -3 Grad um 15:30", [92, -3, 15.5]),
        ("de", "2 Millionen 2020 und 5 m", [2e6, 2020, 5]),
        ("fr", "quatre-vingt-douze livres neufs, un vélo neuf, 1 250 €", [92, 1250]),
        ("es", "dos mil trescientos treinta y dos o 3 mil millones", [2332, 3e9]),
        ("uk", "п'ять хвилин", [5]),
        ("hi", "1,00,000 और दो लाख", [1e5, 2e5]),
        ("ar", "٣٫٥ دولار", [3.5]),
        ("th", "แมวยี่สิบสองตัว", [22]),
        ("ja", "三日以内に1億2000万円と二十五万円", [3, 1.2e8, 25e4]),
        ("ja", "九州と千葉で一緒に十分休んだ", []),
        ("ko", "이 주문은 3만5천원이고 세 개입니다", [35000, 3]),
    ],
)
def test_numbers(language, text, values):
    assert [number.value for number in read(text, language).numbers] == values


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("fr", "Il n'a qu'un ami aujourd'hui", "il n' a qu' un ami aujourd'hui"),
        ("ja", "😀東京で会議があります", "😀 東京 で 会議 が あり ます"),
        ("th", "ฉันมีแมว", "ฉัน มี แมว"),
        ("ko", "iPhone을 3개 샀다", "iphone 을 3 개 샀다"),
        ("hi", "मैं घर नहीं जाऊँगा।", "मैं घर नहीं जाऊँगा"),
    ],
)
def test_words(language, text, words):
    assert [word.key for word in read(text, language).words] == words.split()


def test_japanese_keeps_its_own_characters_and_loses_its_line_breaks():
    assert read("　電車の時間を\n確認しました。", "ja").text == "電車の時間を確認しました"


@pytest.mark.parametrize(
    ("joint", "sentences"),
    [
        (" ", ["Dr. Müller kam z. B. am 3. Oktober 😀 nach Berlin.", "Er ging 2020.", "Warum ist er weg?"]),
        ("", ["明日は雨が降ります。", "傘を持って行きますか？", "はい。"]),
        (" ", ["मैं घर जा रहा हूँ।", "तुम कहाँ हो?"]),
        (" ", ["أين أنت؟", "أنا في البيت الكبير الذي يقع في\nنهاية الشارع الطويل قرب النهر."]),
    ],
)
def test_sentences(joint, sentences):
    assert [passage.whole.text for passage in read_article(joint.join(sentences)).passages] == sentences


def test_a_long_sentence_is_divided_by_its_words_not_its_letters():
    assert len(read_article("Η κυβέρνηση ανακοίνωσε νέα μέτρα " * 6).passages) == 1
    assert len(read_article("Η κυβέρνηση ανακοίνωσε νέα μέτρα " * 60).passages) > 4


FRAGMENTS = "zwei mil l' z. 3. 1 000 2,5 - . ? 。 । 😀 ‍ 万 億 三日 は ー 時間 만 세 แมว ั ٫ ٣ İ ́ ㍿ ⾦"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*FRAGMENTS.split(), " ", "\n"]) | st.text(max_size=2), max_size=25).map(
        "".join
    ),
    st.sampled_from(["auto", "de", "ja", "ko", "th", "ar"]),
)
def test_any_text_is_refused_or_read_whole(text, language):
    try:
        passages = [read_sentence(text, language=language), *read_article(text, language=language).passages]
    except InputError:
        return
    for passage in passages:
        sentence = passage.sentence
        written = "".join(sentence.text[word.start : word.end] for word in sentence.words)
        assert written == sentence.text.replace(" ", "") != ""
        assert all(a.end <= b.start for a, b in pairwise(sentence.numbers))
