"""Quotations that are both marked and attributed. Marks alone may be a title, irony or a disguise."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import regex

from paraphrase.text.apparatus.layout import Line, indexes_of, text_size
from paraphrase.text.reading import Article

_SPEECH = regex.compile(
    r"""\b(?: sa(?:id|ys?|ying) | t(?:old|ells|elling) | wr(?:ote|ites?|iting) | (?:went|goes)\ on
      | puts?\ it | according\ to | in\ the\ words\ of | in\ (?:his|her|their|\w+'s)\ words | reads?
      | (?:add|ask|explain|claim|insist|warn|recall|remark|comment|suggest|assert|contend|maintain|shout
          |answer|report|point)(?:s|ed|ing)
      | (?:argu|not|stat|observ|declar|conclud|continu|describ|defin|announc|quot|emphasi[sz])(?:es?|ed|ing)
      | repli(?:es|ed) | admit(?:s|ted)
      | (?:сказа|заяв|отме[тч]|подчерк|добав|сообщ|поясн|объясн|рассказ|говор|писа|пиш|напис|утвержда|счита
          |призна|уточн|цитиру|указыва|указа|ответ|спрос|заключ|прокомментир|замеча|замет|вспомина)
          \w{0,5}(?:л[аи]?|[еиюуя]т)(?:ся|сь)?
      | по\ (?:словам|мнению|выражению) | согласно
      | sagte? | schreibt | schrieb | (?:erklär|beton|mein|ergänz)te? | laut
      | dit | (?:déclar|expliqu|affirm|ajout|soulign)[eé] | écrit | selon
      | di(?:jo|ce|sse|z) | (?:afirm|explic|declar|señal)(?:a|ó|ou) | según | escribe | escreve | segundo
      | detto | dichiarato | scrive | secondo | zei | zegt | volgens | powiedzia\w+ | dedi
    )\b
    | 说 | 表示 | 指出 | 认为 | 写道 | 强调 | 称 | 告诉 | 坦言 | 介绍 | 回应 | 回忆 | 提到 | 所言 | 曰 | 云:
    | 解释 | と(?:述べ|語|话|話|言|書|指摘|説明) | によ(?:ると|れば) | 말했 | 밝혔 | 따르면""",
    regex.VERBOSE | regex.IGNORECASE,
)
_CITATION = regex.compile(
    r"\((?:[^()]{0,60}\b(?:1[5-9]|20)\d\d[a-z]?\b[^()]{0,20}"
    r"|\p{Lu}\p{L}+,? \d{1,4}|(?:pp?|с)\. ?\d[^()]{0,9})\)"
    r"|\[\d{1,3}(?:[,:][^\]]{1,12})?\]|[¹²³⁴-⁹]|[—–]\s?\p{Lu}\p{L}+ \p{Lu}|——\p{Han}"
)
_MARK = regex.compile(r"""["`]|(?<![\p{L}\d])'|'(?![\p{L}\d])""")
_DASHED = regex.compile(r"[—–-] .*?[,?!] ?[—–-] (\w+(?: \w+)?)")
_SHORTEST = 20  # anything less is a term or a title
_LONGEST = 1500  # without a fresh mark: the closing one was forgotten
_QUOTED_SHARE = 0.5
_CITATION_LINE = 80


class _Piece(NamedTuple):
    """`text[start:end]` of the passage with this index lies between quotation marks."""

    passage: int
    start: int
    end: int


def find_quotations(article: Article, lines: list[Line]) -> set[int]:
    """The passages that are mainly quotation. The words that name the speaker go with them."""
    texts = [passage.sentence.text for passage in article.passages]
    quotations = list(_marked(texts, lines))
    outside = texts.copy()
    for index, start, end in reversed([piece for pieces in quotations for piece in pieces]):
        outside[index] = f"{outside[index][:start]} {outside[index][end:]}"

    quoted: Counter[int] = Counter()
    for pieces in quotations:
        first, last = pieces[0].passage, pieces[-1].passage
        sizes = {index: text_size(texts[index][start:end]) for index, start, end in pieces}
        around = [outside[first], outside[last]]
        if pieces[0].start == 0 and first:
            around.append(outside[first - 1])
        if (
            last + 1 < len(texts)
            and len(texts[last + 1]) <= _CITATION_LINE
            and _CITATION.match(texts[last + 1])
        ):
            around.append(texts[last + 1])
        goes_on = first in quoted or (pieces[0].start == 0 and first - 1 in quoted)
        if goes_on or (sum(sizes.values()) >= _SHORTEST and any(map(_attributes, around))):
            quoted.update(sizes)
    found = {index for index, size in quoted.items() if size >= _QUOTED_SHARE * text_size(texts[index])}
    return found | indexes_of(_set_off(lines))


def _attributes(text: str) -> bool:
    return bool(_SPEECH.search(text) or _CITATION.search(text))


def _marked(texts: list[str], lines: list[Line]) -> Iterator[list[_Piece]]:
    """News opens each paragraph of a long quotation anew, and closes only the last."""
    pieces: list[_Piece] = []
    opener, length = "", 0
    for line in lines:
        for index in line.indexes:
            text, start = texts[index], 0
            is_reopened = index == line.indexes[0] and text[0] == opener
            is_new_paragraph = index == line.indexes[0] and line.opens_paragraph
            if is_reopened:
                length = 0
            elif is_new_paragraph or length > _LONGEST:
                pieces, opener, length = [], "", 0
            for mark in _MARK.finditer(text, is_reopened):
                if not opener and _may_open(text, mark.start()):
                    opener, start = mark[0], mark.start()
                elif mark[0] == opener.replace("`", "'") and _may_close(text, mark.start()):
                    yield [*pieces, _Piece(index, start, mark.end())]
                    pieces, opener, length = [], "", 0
            if opener:
                pieces.append(_Piece(index, start, len(text)))
                length += len(text)


def _may_open(text: str, place: int) -> bool:
    before, after = text[place - 1 : place], text[place + 1 : place + 2]
    is_word_end = before.isalnum() and (before.isascii() or text[place] == "'")
    return bool(after) and not is_word_end and after not in " ,;:)"


def _may_close(text: str, place: int) -> bool:
    before, after = text[place - 1 : place], text[place + 1 : place + 2]
    is_possessive = text[place] == "'" and before == "s" and after == " "
    return not is_possessive and not (before == " " and after.isalnum())


def _set_off(lines: list[Line]) -> Iterator[Line]:
    """Lines behind ">" under one that says whose they are, and Russian speech behind a dash."""
    before = None
    for is_quoted, run in groupby(lines, lambda line: line.text.startswith(">")):
        block = list(run)
        if is_quoted and before and (_attributes(before.text[-200:]) or _CITATION.search(block[-1].text)):
            yield from block
        before = block[-1]
    for line in lines:
        if (speech := _DASHED.match(line.text)) and _SPEECH.search(speech[1]):
            yield line
