"""Two articles in the making, and the edits of a rewriter. Matching passages are known throughout."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from paraphrase.options import Language
from paraphrase_training.articles.examples import ArticlePair
from paraphrase_training.corpora.pair import Label

_FINAL_MARK = re.compile(r"[.。]$")
_CLAUSE_BREAK = re.compile(r"(?<=\D), (?:and |but |а |и )?|[，；]|; ")
_STOP = {"en": ".", "ru": ".", "zh": "。"}
_JOINT = {"en": ", and ", "ru": ", и ", "zh": "，"}
_BOILERPLATE: dict[Language, tuple[str, ...]] = {
    "en": (
        "Home | News | Sport | Business | Weather",
        "Sign up for our morning newsletter and never miss a story.",
        "We use cookies to improve your experience on this site.",
        "Share this article on Facebook or Twitter.",
        "Copyright 2019. All rights reserved.",
        "Advertisement",
        "Have a tip? Write to the news desk.",
        "Comments are closed for this story.",
    ),
    "ru": (
        "Главная | Новости | Спорт | Экономика | Погода",
        "Подписывайтесь на наш канал, чтобы первыми узнавать новости.",
        "Сайт использует файлы cookie.",
        "Поделиться в социальных сетях",
        "Все права защищены. При перепечатке ссылка обязательна.",
        "Реклама",
        "Нашли опечатку? Выделите ее и сообщите редакции.",
        "Фото: пресс-служба",
    ),
    "zh": (
        "首页 | 新闻 | 体育 | 财经 | 天气",
        "欢迎关注我们的公众号，获取更多精彩内容。",
        "本文仅代表作者观点，不代表本站立场。",
        "分享到微博",
        "版权所有，未经授权不得转载。",
        "广告",
        "点击进入专题，查看更多报道。",
        "网友评论仅供参考。",
    ),
}


class Line(NamedTuple):
    """Lines of the two sides match when they share a tag."""

    text: str
    tags: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Draft:
    a: list[Line]
    b: list[Line]
    language_a: Language
    language_b: Language

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]], language_a: Language, language_b: Language) -> "Draft":
        a, b = ([Line(pair[side], frozenset([tag])) for tag, pair in enumerate(pairs)] for side in (0, 1))
        return cls(a, b, language_a, language_b)

    def swapped(self) -> "Draft":
        return Draft(self.b, self.a, self.language_b, self.language_a)

    def pair(self, label: Label, source: str, kind: str) -> ArticlePair:
        links = tuple(
            (*span_a, *span_b)
            for line_a, span_a in zip(self.a, _spans(self.a), strict=True)
            for line_b, span_b in zip(self.b, _spans(self.b), strict=True)
            if line_a.tags & line_b.tags
        )
        text_a, text_b = ("\n".join(line.text for line in side) for side in (self.a, self.b))
        return ArticlePair(text_a, text_b, label, source, kind, links)


def _spans(lines: list[Line]) -> list[tuple[int, int]]:
    spans, start = [], 0
    for line in lines:
        spans.append((start, start + len(line.text)))
        start += len(line.text) + 1
    return spans


def closed(sentence: str, language: Language) -> str:
    """With a capital and a final mark, without which the next line would read as its continuation."""
    sentence = " ".join(sentence.split())
    ending = "" if re.search(r"[.!?。！？][\"'”»)]*$", sentence) else _STOP[language]
    return sentence[:1].upper() + sentence[1:] + ending


def recut(draft: Draft, share: float, rng: random.Random) -> Draft:
    """Merges about `share` of side b's lines into the line before, and splits as many at a clause."""
    language = draft.language_b
    lines: list[Line] = []
    for line in draft.b:
        draw, text = rng.random(), line.text
        middle = [m for m in _CLAUSE_BREAK.finditer(text) if 0.3 < m.start() / len(text) < 0.7]
        if draw < share and lines and len(lines[-1].tags) == 1 and _FINAL_MARK.search(lines[-1].text):
            last = lines.pop()
            lines.append(Line(last.text[:-1] + _JOINT[language] + text, last.tags | line.tags))
        elif draw > 1 - 2 * share and middle:
            cut = rng.choice(middle)
            lines += [
                Line(closed(half, language), line.tags) for half in (text[: cut.start()], text[cut.end() :])
            ]
        else:
            lines.append(line)
    return replace(draft, b=lines)


def edited(draft: Draft, strangers: Sequence[str], rng: random.Random) -> Draft:
    """Side b after some of a rewriter's edits. `strangers` supply a new headline and added sentences."""
    if rng.random() < 0.5:
        kept = max(2, round(len(draft.b) * rng.uniform(0.55, 0.95)))
        chosen = sorted(rng.sample(range(len(draft.b)), min(kept, len(draft.b))))
        draft = replace(draft, b=[draft.b[index] for index in chosen])
    if rng.random() < 0.6:
        draft = recut(draft, rng.uniform(0.1, 0.35), rng)
    lines = list(draft.b)
    if rng.random() < 0.5:
        size = rng.choice((1, 1, 2, 3))
        blocks = [lines[start : start + size] for start in range(0, len(lines), size)]
        lines = [line for block in rng.sample(blocks, len(blocks)) for line in block]
    if rng.random() < 0.5:
        for number, text in enumerate(strangers[: rng.randint(1, max(1, len(lines) // 5))]):
            lines.insert(rng.randint(0, len(lines)) if number else 0, Line(text))
    draft = replace(draft, b=lines)
    return framed(draft, rng) if rng.random() < 0.4 else draft


def framed(draft: Draft, rng: random.Random) -> Draft:
    """Side b inside a web page's furniture."""
    furniture = [Line(text + "\n") for text in rng.sample(_BOILERPLATE[draft.language_b], rng.randint(2, 6))]
    above = rng.randint(0, len(furniture))
    return replace(draft, b=furniture[:above] + draft.b + furniture[above:])


def planted(draft: Draft, host_a: Sequence[str], host_b: Sequence[str], rng: random.Random) -> Draft:
    """Each side somewhere inside its own host."""

    def inside(lines: list[Line], host: Sequence[str]) -> list[Line]:
        place = rng.randint(0, len(host))
        return [*map(Line, host[:place]), *lines, *map(Line, host[place:])]

    return replace(draft, a=inside(draft.a, host_a), b=inside(draft.b, host_b))
