"""北大 and 北京大学."""

import pytest

from paraphrase.text.chinese_short_forms import spelled_out
from paraphrase.text.reading import read_sentence


def found(own, other):
    own, other = (read_sentence(text).sentence for text in (own, other))
    return [(own.text[start:end], name) for start, end, name in spelled_out(own, other)]


@pytest.mark.parametrize(
    ("short", "name"),
    [
        ("北大", "北京大学"),
        ("工行", "中国工商银行"),
        ("世卫组织", "世界卫生组织"),
        # None of the rest is listed.
        ("厦大", "厦门大学"),
        ("哈工大", "哈尔滨工业大学"),
        ("海航", "海南航空"),
        ("发改委", "国家发展和改革委员会"),
    ],
)
def test_a_short_form_is_read_as_the_other_text_spells_it(detector, short, name):
    a, b = f"{short}昨天发了通知", f"{name}昨天发了通知"
    assert detector.compare(a, b).grades.precise == detector.compare(b, a).grades.precise == 1


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("他考上了北大", "他考上了东北大学"),
        ("他考上了北大", "他考上了北京师范大学"),
        ("中行的网点在哪", "中信银行的网点在哪"),
        ("东北大米很好吃", "北京大学很好"),
        ("北大很多", "北京大学生很多"),
        ("跨行转账要多久", "跨国银行转账要多久"),
        ("他长大了", "他去了长春大学"),
        ("他去了中国", "他去了中东国家"),
        ("北大是北京大学的简称", "北京大学很有名"),
    ],
)
def test_what_only_fits_the_characters_stays(own, other):
    assert found(own, other) == []


def test_an_opening_that_both_have_is_not_doubled():
    assert found("中国建行发了通知", "中国建设银行发了通知") == [("建行", "建设银行")]


def test_a_difference_beside_a_short_form_is_marked_in_the_text_as_sent(detector):
    a = "招行的年费是300元"
    verdict = detector.compare(a, "招商银行的年费是500元", explain=True)
    (difference,) = verdict.evidence.differences
    assert (verdict.grade, difference.kind) == ("non", "number")
    assert a[difference.a.start : difference.a.end] == difference.a.text
    assert "300" in difference.a.text
