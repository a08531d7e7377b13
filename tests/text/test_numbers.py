import pytest

from paraphrase.text.reading import read_sentence

ENGLISH = {
    "It cost $2 million": [2e6],
    "2,000,000 people": [2e6],
    "2 000 000 people": [2e6],
    "a $2m deal, a 2bn loss and a $5k fee": [2e6, 2e9, 5e3],
    "a wall 2m high": [2],
    "1.1 billion": [1.1e9],
    "a 3-million-dollar house": [3e6],
    "twenty-one": [21],
    "one hundred and five": [105],
    "two hundred thousand and twelve": [200_012],
    "three million four hundred thousand": [3.4e6],
    "between two million and three million": [2e6, 3e6],
    "a thousand cuts and a dozen eggs": [1000, 12],
    "half a million": [5e5],
    "two and a half million": [2.5e6],
    "three point one four": [3.14],
    "five six": [5, 6],
    "the twenty-first and the 3rd": [21, 3],
    "the first million": [1, 1e6],
    "It fell to -5, then to minus seven": [-5, -7],
    "pages 10-12": [10, 12],
    "2-3 million": [2e6, 3e6],
    "from 500 to 2 million": [500, 2e6],
    "at 3:30 pm or 15:30 or 9am": [15.5, 15.5, 9],
    "They won 3:1": [3, 1],
    "on 12.05.2020": [12, 5, 2020],
    "5km at 30%": [5, 30],
    "one apple": [1],
    "No one came, and one of us waited a second": [],
    "hundreds of H1N1 cases": [],
}
CHINESE = {
    "花了两百万元": [2e6],
    "200万人": [2e6],
    "3万5": [35_000],
    "三千五": [3500],
    "三千零五人": [3005],
    "一百二十三": [123],
    "一亿两千万": [1.2e8],
    "1.5亿元": [1.5e8],
    "3万亿": [3e12],
    "三点五亿": [3.5e8],
    "20多万人": [2e5],
    "增长百分之三十": [30],
    "增长30%": [30],
    "二〇二〇年": [2020],
    "我买了三本书": [3],
    "他有两个孩子": [2],
    "等了一个小时": [1],
    "等了十分钟": [10],
    "十五岁": [15],
    "他得了第一名": [1],
    "三四个人": [3, 4],
    "零下五度": [-5],
    "气温是-5度": [-5],
    "下午三点半见": [15.5],
    "八点十五分出发": [8.25],
    "2到3万人": [2e4, 3e4],
    "2020年3月5日": [2020, 3, 5],
    "跑了5千米": [5],
    "共1,200人": [1200],
    "我们一起去,十分高兴,都一样": [],
    "万一下雨,千万不要出门": [],
    "星期三去四川看一个朋友": [],
    "乱七八糟,百度一下": [],
}
RUSSIAN = {
    "2 млн рублей": [2e6],
    "2 000 000 рублей": [2e6],
    "рост на 2,5%": [2.5],
    "2,5 тыс. человек": [2500],
    "две тысячи": [2000],
    "в две тысячи двадцатом году": [2020],
    "около трёхсот сорока пяти человек": [345],
    "с двумя детьми": [2],
    "полтора миллиона": [1.5e6],
    "два с половиной миллиарда": [2.5e9],
    "тысяча девятьсот восемьдесят четыре": [1984],
    "на третьем и на 5-м этаже": [3, 5],
    "минус десять градусов": [-10],
    "от 2 до 3 млн": [2e6, 3e6],
    "в семь часов вечера": [19],
    "через три дня": [3],
    "Один из них любит семью": [],
    "тысячи людей": [],
}


@pytest.mark.parametrize(("text", "values"), (ENGLISH | CHINESE | RUSSIAN).items())
def test_numbers_are_read_by_value(text, values):
    assert [number.value for number in read_sentence(text).sentence.numbers] == values


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("It cost  $２ million.", "２ million"),
        ("增長了百分之三十。", "百分之三十"),
        ("Всего 2\u00a0000\u00a0000 рублей", "2\u00a0000\u00a0000"),
    ],
)
def test_a_number_points_at_all_its_words(text, written):
    passage = read_sentence(text)
    (number,) = passage.sentence.numbers
    assert passage.span(number.start, number.end).text == written


def test_long_serial_numbers_stay_apart():
    first, second = (read_sentence(f"card 1234567890123456789{last}").sentence for last in "12")
    assert [number.value for number in first.numbers] != [number.value for number in second.numbers]
