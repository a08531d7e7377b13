import textwrap

import pytest

from paraphrase.text.reading import read_article
from paraphrase.text.splitting import MAX_PASSAGES

PARAGRAPHS = {
    "en": "The council met on Monday to discuss the bridge that Mr. Smith and Anna Jones had designed for "
    "North London in 2019. Nobody from the Ministry of Transport came - a snub, some said. The vote on the "
    "plan was put off until March, when the Mayor returns from Paris.",
    "ru": "Совет собрался в понедельник, чтобы обсудить мост, который А. С. Иванов построил в Нижнем "
    "Новгороде в 2019 г. за свой счет. Из Министерства транспорта никто не приехал. "
    "Голосование отложили до марта.",
    "zh": "市议会星期一开会讨论了王先生在2019年为北区设计的大桥,但是交通部没有派人参加这次会议。"
    "表决推迟到明年三月,那时市长将从巴黎回来。"
    "居民对这个结果感到非常失望,并且表示还会继续向有关部门反映情况。",
}


def passages(text):
    return [passage.whole.text for passage in read_article(text).passages]


def lines(text):
    return [passage.sentence.text for passage in read_article(text).passages]


@pytest.mark.parametrize(
    "case",
    [
        "Dr. J. R. Smith paid $3.50 on Jan. 5.| He lives at No. 10.| Really?| Yes!",
        "She moved to the U.S.| The U.S. Senate, e.g. Sen. Lee, objected.",
        'He said "Stop."| "Why?" she asked.| (It was late.)| Nobody knew.',
        "my order is late. |where is it? |please help",
        "А. С. Пушкин жил на ул. Мойке, т. е. в центре.| Это стоило 5 тыс. руб.| — Дорого!",
        "他说：“我们走吧。”|大家都同意了！|“真的吗？”|价格是3.5元。|我读了《为什么？》这本书。",
        "Markets fall\n|Shares dropped on Monday.\n\n|What to buy:\n|1. Milk\n|2. Eggs\n|• bread",
        "apples\n|pears\n|plums",
        "今日要闻\n|股市周一大幅下跌，投资者纷纷离场。\n|一、原因\n|二、影响",
        "It rained.\n***\n|We stayed in.",
        "We went to the\nBritish Museum, and\nthen home.",
    ],
)
def test_passages_end_at_the_bars(case):
    assert passages(case.replace("|", "")) == [part.strip(" \n*") for part in case.split("|")]


@pytest.mark.parametrize("width", [25, 31, 40, 57, 72, 80])
@pytest.mark.parametrize("language", PARAGRAPHS)
def test_hard_wrapping_changes_no_sentence(language, width):
    paragraph = PARAGRAPHS[language]
    wrapped = textwrap.fill(paragraph, width // 2 if language == "zh" else width)
    assert lines(f"News\n{wrapped}\n\n{wrapped}") == ["News", *lines(paragraph) * 2]
    assert len(lines(paragraph)) == 3


@pytest.mark.parametrize(
    "piece", ["the cat sat on a mat ", "кошка спала на диване ", "我们今天讨论经济问题", "x", "7", "😀", "👨‍"]
)
def test_text_without_punctuation_is_divided_and_all_read(piece):
    text = piece * 400
    article = read_article(text)
    assert "".join(passages(text)).replace(" ", "").strip("\u200d") == text.replace(" ", "").strip("\u200d")
    assert all(len(passage.sentence.text) <= 400 for passage in article.passages)
    assert all(len(passage.sentence.text.split()) <= 60 for passage in article.passages)
    assert len(article.passages) > 2


def test_an_endless_sentence_is_cut_at_its_commas():
    parts = passages("the train left the station late in the evening, " * 30)
    assert len(parts) > 1
    assert all(part.endswith("evening,") for part in parts)


def test_chinese_is_cut_between_words():
    article = read_article("经济发展需要互联网" * 60)
    assert {word.key for passage in article.passages for word in passage.sentence.words} == {
        word.key for word in read_article("经济发展需要互联网").passages[0].sentence.words
    }


def test_a_flood_of_tiny_lines_is_joined_up():
    parts = passages("Ok\n" * 10_000)
    assert len(parts) <= MAX_PASSAGES
    assert sum(part.count("Ok") for part in parts) == 10_000
