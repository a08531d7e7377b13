from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase.errors import InputError
from paraphrase.text.reading import read_article, read_sentence

BOTH_READERS = pytest.mark.parametrize("read", [read_sentence, read_article])

# Single characters seldom meet a rule, so the pieces that rules look for are mixed in.
FRAGMENTS = """
    the Mr. U.S. n't 's `` '' " . ... ? , - ( ) $ % 1 000 2.5 3:30 pm one hundred and a half million point m
    не два тысячи млн ё 他 不 一 十 万 点 半 百分之 负 下午 著 。 ， 👨 ‍ 🏽 🇫 ́ ️ ﬁ … ５
"""
ANY_TEXT = st.lists(
    st.sampled_from(FRAGMENTS.split()) | st.sampled_from([" ", "\n", "\r\n\r\n"]) | st.text(max_size=2),
    max_size=40,
).map("".join)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hello there", "en"),
        ("2020", "en"),
        ("🎉", "en"),
        ("α = 5", "en"),
        ("What does 一石二鸟 mean?", "en"),
        ("He said спасибо and left", "en"),
        ("The Greek word λόγος means reason", "en"),
        ("iPhone 15 Pro Max多少钱", "zh"),
        ("たんぽぽ翻译成中文是什么意思", "zh"),
        ("Купил Samsung Galaxy Note Ultra", "ru"),
    ],
)
def test_language_follows_the_main_script(text, language):
    assert read_sentence(text).sentence.language == language


def test_a_forced_language_is_honoured():
    assert read_sentence("Hello there", language="ru").sentence.language == "ru"
    article = read_article("Hello there. Привет всем.", language="zh")
    assert {article.language, *(passage.sentence.language for passage in article.passages)} == {"zh"}


@BOTH_READERS
@pytest.mark.parametrize("language", ["auto", "en"])
@pytest.mark.parametrize(
    ("text", "code"),
    [
        (None, "invalid_request"),
        (b"bytes", "invalid_request"),
        ("secret \ud83d", "invalid_request"),
        ("", "blank_text"),
        (" \u200b\ufeff\r\n\x00", "blank_text"),
        ("... ?! —。", "blank_text"),
        ("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ", "unsupported_language"),
        pytest.param("secret" + "\u0301\u0323" * 100_000, "text_too_long", id="marks"),
        pytest.param("secret" + "\u0301\u200b" * 1000, "text_too_long", id="marks in hiding"),
    ],
)
def test_refusals_name_the_field_and_never_the_text(read, language, text, code):
    with pytest.raises(InputError) as refusal:
        read(text, language=language, field="text_b")
    assert refusal.value.code == code
    assert refusal.value.detail.startswith("text_b ")
    assert "secret" not in refusal.value.detail


@BOTH_READERS
@pytest.mark.parametrize(
    "text",
    [
        "مرحبا بالعالم",
        "私は東京に住んでいます",
        "안녕하세요 여러분",
        "Καλημέρα κόσμε",
        "สวัสดีครับ",
        "नमस्ते दुनिया",
    ],
)
def test_a_built_in_language_cannot_be_forced_on_another_script(read, text):
    with pytest.raises(InputError, match=r"^text_b .*English does not use") as refusal:
        read(text, language="en", field="text_b")
    assert refusal.value.code == "unsupported_language"


def test_a_code_must_be_a_languages():
    with pytest.raises(InputError, match="xx is not an ISO 639-1 code"):
        read_sentence("Hello", language="xx")


def test_an_endless_sentence_is_sent_to_the_article_route():
    with pytest.raises(InputError, match="Compare it as an article") as refusal:
        read_sentence("a" * 1_000_000)
    assert refusal.value.code == "text_too_long"


def test_padding_is_not_length():
    padding = " \u200b" * 50_000
    passage = read_sentence(f"{padding}Hello{padding}world.{padding}")
    assert passage.sentence.text == "Hello world"
    assert (passage.whole.start, passage.whole.text[-6:]) == (len(padding), "world.")


def test_a_span_takes_in_the_whole_of_an_emoji():
    passage = read_sentence("I ❤️ it")
    heart = passage.sentence.words[1]
    assert passage.span(heart.start, heart.end).text == "❤️"


def test_each_passage_has_its_own_language():
    article = read_article("Это первая фраза. Вот ещё одна, длиннее.\nThis is English.\n你好。\nمرحبا\n2020")
    assert article.language == "ru"
    assert [passage.sentence.language for passage in article.passages] == ["ru", "ru", "en", "zh", "ru", "ru"]


def check_passage(text, passage):
    sentence, whole = passage.sentence, passage.whole
    assert text[whole.start : whole.end] == whole.text
    assert sentence.words
    assert sentence.text == " ".join(sentence.text.split())
    assert "".join(sentence.text[word.start : word.end] for word in sentence.words) == sentence.text.replace(
        " ", ""
    )
    for part in (*sentence.words, *sentence.numbers):
        span = passage.span(part.start, part.end)
        assert whole.start <= span.start < span.end <= whole.end
        assert text[span.start : span.end] == span.text
    assert all(first.end <= second.start for first, second in pairwise(sentence.numbers))
    assert all(abs(number.value) < float("inf") for number in sentence.numbers)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(ANY_TEXT, st.sampled_from(["auto", "en", "zh", "ru"]))
def test_any_text_is_read_with_exact_spans_or_refused(text, language):
    try:
        whole = read_sentence(text, language=language)
    except InputError as refusal:
        assert refusal.code in ("blank_text", "unsupported_language")
        return
    passages = read_article(text, language=language).passages
    assert passages
    for passage in (whole, *passages):
        check_passage(text, passage)
    assert all(first.whole.start <= second.whole.start for first, second in pairwise(passages))
    read = {at for passage in passages for at in range(passage.whole.start, passage.whole.end)}
    assert all(at in read for at, each in enumerate(text) if each.isascii() and each.isalnum())
