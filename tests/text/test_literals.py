import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase.errors import InputError
from paraphrase.text.literals import compare_literals, read_literals
from paraphrase.text.reading import read_sentence


def compared(pair):
    return compare_literals(*(read_sentence(text).sentence for text in pair.split(" | ")))


def lines(text):
    return [line.strip() for line in text.strip().split("\n")]


EQUAL = """
    It is 3 km away | It is 3,000 metres away
    Ждали полтора часа | Ждали 90 минут
    Install v2.14 | Install version 2.14
    two thirds of the voters | ⅔ of the voters
    wait half an hour | wait 30 min
    an hour and a half | 90 minutes
    a third of them left | треть из них ушла
    三分之一的人 | one third of the people
    等了一个半小时 | 等了90分钟
    等了半小时 | 等了三十分钟
    两公斤米 | 四斤米
    через полчаса | через 30 минут
    twice a day | every 12 hours
    two times daily | twice a day
    每天两次 | twice a day
    два раза в день | дважды в день
    on 2026-04-09 | on April 9, 2026
    9 апреля 2026 года | 2026年4月9日
    on 04/09/2026 | on 9 April 2026
    at 3pm | at 15:00
    at half past three | at 3:30
    at noon | at 12pm
    下午三点 | at 3 pm
    it is $3.50 | it is three dollars and fifty cents
    it is $3.10 | it is $3.1
    sales fell 4% | sales growth was -4%
    about 5 miles | about 8 km
    at 100°C | at 212°F
    50% of it | half of it
    add 1 1/2 litres | add 1.5 l
    see https://www.Example.com/a | see example.com/a
    call +1 555 010 2233 | call +1 (555) 010-2233
    what is 4 + 9 | what is 9 plus 4
    if a > b | if b < a
    it costs $10 a month | it costs $10 monthly
    for a year | for 12 months
    in 2 weeks | in a fortnight
    it is 10² | it is 100
    это 40 000 000 рублей | это 40 млн рублей
"""
CONFLICTING = """
    run ls -r | run ls -R
    if a != b | if a !== b
    what is 15 - 4 | what is 4 - 15
    what is 15 / 3 | what is 15 * 3
    It was -6% | It was 6%
    on 2026-04-09 | on 2026-09-04
    on 04/09/2026 | on 09/04/2026
    use Python 3.2 | use Python 3.20
    three times a month | every three months
    每周两次 | 每两周一次
    in 10 minutes | in 10 hours
    at 7am | at 7pm
    ping 10.0.0.1 | ping 10.0.0.11
    mail a@x.org | mail b@x.org
    call get_user | call get_users
    learn C++ | learn C#
    order INV-204 | order INV-240
    edit /etc/hosts | edit /etc/hostname
    rename it to "alpha" | rename it to "beta"
    on Monday | on Tuesday
    it costs $10 a month | it costs $10 a year
    take 5 mg | take 5 g
    seat 14A | seat 14D
    it costs 5 dollars | it costs 5 euros
    买三斤 | 买三公斤
"""


@pytest.mark.parametrize("pair", lines(EQUAL))
def test_one_value_in_other_words_is_no_conflict(pair):
    found = compared(pair)
    assert found.equal or found.agreeing
    assert not found.conflicts + found.rounded
    assert all(each.is_weak for each in found.only_a + found.only_b)


@pytest.mark.parametrize("pair", lines(CONFLICTING))
def test_other_values_conflict(pair):
    assert compared(pair).conflicts


def test_a_rounded_figure_is_told_from_another():
    assert compared("about 2,000 came | 1,987 came").rounded
    assert compared("about 2,000 came | 1,287 came").conflicts


def test_a_name_that_the_other_text_has_as_words_is_not_missing():
    assert not compared("set the user_id | set the user id").only_a


PARTS = """0 1 2 12 3.10 ½ 1/3 - / : . % $ ² km a an half third every twice times day May pm v x ==
半 月 每 点 пол раз в"""


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.lists(st.sampled_from([*PARTS.split(), " ", " ", " "]), max_size=9).map("".join)] * 2)
def test_any_texts_are_read_within_their_bounds_and_alike_in_either_order(text_a, text_b):
    try:
        a, b = (read_sentence(text).sentence for text in (text_a, text_b))
    except InputError:
        return
    assert all(0 <= each.start < each.end <= len(a.text) for each in read_literals(a))
    assert bool(compare_literals(a, b).conflicts) == bool(compare_literals(b, a).conflicts)
