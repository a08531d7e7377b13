import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from opencc import OpenCC

from paraphrase.text.normalise import normalise
from paraphrase.text.reading import read_article, read_sentence

SENTENCES = [
    'Zoë said "it\'s 25% off" at the café, so we bought 3 cakes.',
    'Ёжик сказал: "Всё ещё идёт мой 25-й год", и ушёл.',
    '他看着著名的台湾作家说:"这里为什么没有3个干净的面包?"',
]
INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\u00ad\u200e"
GAPS = [" ", "   ", "\u00a0", "\u202f", "\u3000", "\t", " \u200b ", "\n", "\r\n", "\r"]


def sentence(text):
    return read_sentence(text).sentence


def full_width(text):
    return "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in text)


def curly(text, opening="“", closing="”"):
    return text.replace('"', opening, 1).replace('"', closing, 1).replace("'", "’")


RESPELLINGS = {
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "full width": full_width,
    "curly quotes": curly,
    "guillemets": lambda text: curly(text, "«", "»"),
    "corner brackets": lambda text: curly(text, "「", "」"),
    "without ё": lambda text: text.replace("ё", "е").replace("Ё", "Е"),
    "traditional": OpenCC("s2t").convert,
    "Taiwan": OpenCC("s2tw").convert,
    "Hong Kong": OpenCC("s2hk").convert,
    "padded": lambda text: f"\ufeff \r\n{text}\u00a0\n\n",
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
@pytest.mark.parametrize("text", SENTENCES)
def test_another_spelling_reads_the_same(text, respell):
    assert sentence(respell(text)) == sentence(text)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(SENTENCES), st.sampled_from(list(RESPELLINGS)), st.randoms(use_true_random=True))
def test_noise_changes_nothing_and_spans_follow_it(text, respelling, random):
    noisy = "".join(
        (random.choice(GAPS) if each == " " else each) + random.choice(["", "", *INVISIBLE])
        for each in RESPELLINGS[respelling](text)
    )
    passage = read_sentence(noisy)
    assert passage.sentence == sentence(text)
    for word in passage.sentence.words:
        span = passage.span(word.start, word.end)
        assert noisy[span.start : span.end] == span.text
        assert normalise(span.text).text == normalise(passage.sentence.text[word.start : word.end]).text


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2028", "\x85"])
def test_line_end_style_changes_no_passage(line_end):
    text = "A headline\n\nIt was the first day of the\nyear. We left.\n- milk\n- eggs\n"
    plain, other = (read_article(each).passages for each in (text, text.replace("\n", line_end)))
    assert [passage.sentence for passage in other] == [passage.sentence for passage in plain]
    assert len(plain) == 5


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("10²", "102"),
        ("1½", "11/2"),
        ("👍", "👍🏿"),
        ("👨‍👩‍👧", "👨👩👧"),
        ("🇫🇷", "🇩🇪"),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "🏴"),
        ("𠮷", "𠀋"),
        ("мой", "мои"),
    ],
)
def test_different_characters_stay_different(first, second):
    assert sentence(first).text != sentence(second).text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("He said `` I do n't know '' , then left .", 'He said "I don\'t know", then left'),
        ("John 's fee ( about $ 5 ) rose 3 % !", "John's fee (about $5) rose 3%!"),
        ('She called him " the witness " .', 'She called him "the witness"'),
        ("It runs on .NET for .5 seconds...", "It runs on .NET for .5 seconds..."),
        ("a well-\nknown  fact", "a well-known fact"),
        ("The word 你好 is a greeting", "The word 你好 is a greeting"),
        ("我 买 了 iPhone 15 ， 很 好 。", "我买了iPhone 15,很好"),
        ("他說：「甚麼？」", '他说:"什么?"'),
        ("乾隆的著作很乾淨", "乾隆的著作很干净"),
        ("Большо́й теа́тр.", "Большой театр"),
    ],
)
def test_the_line_is_canonical(text, line):
    assert sentence(text).text == line
    assert sentence(line).text == line
