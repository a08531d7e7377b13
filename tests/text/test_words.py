import os
import subprocess
import sys

import pytest

from paraphrase.text.reading import read_sentence
from paraphrase.text.words import make_word, stem


def words(text):
    return read_sentence(text).sentence.words


@pytest.mark.parametrize(
    "case",
    [
        "I| do|n't| know|,| John|'s| dog| ca|n't| swim",
        "O'Brien| left| the| U.S.| on| the| 3rd",
        "$|1,200.50| for| 5|km| of| well|-|known| H1N1| tests",
        "see| https://example.org/a?b=1|,| please|?!",
        "ok|👨‍👩‍👧|👍🏽|🇫🇷|🇩🇪",
        "Кто-то| пришел| 5-го|,| т.е.| вчера",
        "我|在|北京|买|了|1,000|部|iPhone15|和|café",
    ],
)
def test_words_end_at_the_bars(case):
    assert [word.key for word in words(case.replace("|", ""))] == case.lower().replace(" ", "").split("|")


@pytest.mark.parametrize(
    ("kind", "forms"),
    [
        (
            "negation",
            "not n't Never no cannot dont 不 没 没有 未 无法 不能 不是 不会 找不到 не нет ни нельзя без",
        ),
        ("word", "note 不错 不过 非常 未来 是不是 一起 十分 небо неделя"),
        ("number", "7 2,5 3rd twenty million 两百万 三本 двух тысячи"),
        ("symbol", "$ € % + 😀 👍🏽 ‼ ²"),
        ("punctuation", ', ... ?! " 。 、 —'),
    ],
)
def test_kinds(kind, forms):
    assert {form: make_word(form, "en").kind for form in forms.split()} == dict.fromkeys(forms.split(), kind)


def test_a_word_is_stemmed_by_its_own_script():
    assert stem("running", "ru") == stem("runs", "en") == "run"
    assert stem("книгами", "zh") == stem("книга", "ru") == "книг"
    assert stem("学习", "zh") == "学习"


def test_loading_chinese_is_quiet_and_writes_no_file(tmp_path):
    result = subprocess.run(
        [sys.executable, "-W", "error", "-c", "from paraphrase.text.words import warm_up; warm_up()"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert result.stdout + result.stderr == b""
    assert list(tmp_path.iterdir()) == []
