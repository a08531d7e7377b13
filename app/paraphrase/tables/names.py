"""The names that columns usually have."""

import re
import unicodedata
from collections.abc import Iterable

# The likeliest first.
_STEMS = (
    *("text", "sentence", "question", "sent", "string", "headline", "title", "article", "document", "doc"),
    *("phrase", "query", "s", "q", "текст", "предложение", "вопрос", "заголовок", "фраза", "статья"),
    *("文本", "句子", "问题", "問題", "标题", "標題", "文章"),
)
_ENDINGS = (
    *(("a", "b"), ("1", "2"), ("one", "two"), ("left", "right"), ("а", "б"), ("а", "в"), ("一", "二")),
)
PAIR_NAMES = (
    *((stem + a, stem + b) for stem in _STEMS for a, b in _ENDINGS),
    *((f"1{stem}", f"2{stem}") for stem in _STEMS),
    *((f"first{stem}", f"second{stem}") for stem in _STEMS),
    *((first, "paraphrase") for first in ("original", "text", "sentence", "source")),
    ("premise", "hypothesis"),
    ("original", "rewrite"),
    ("source", "target"),
    ("reference", "candidate"),
    ("a", "b"),
)
TEXT_NAMES = (
    *("text", "sentence", "question", "headline", "title", "article", "body", "content", "document", "query"),
    *("texts", "sentences", "questions", "headlines", "titles"),
    *("текст", "предложение", "вопрос", "заголовок", "статья"),
    *("文本", "句子", "问题", "問題", "标题", "標題", "正文", "内容", "內容"),
)
LABEL_NAMES = (
    *("label", "grade", "isparaphrase", "isduplicate", "class", "quality", "goldlabel", "gold"),
    *("метка", "класс", "оценка", "标签", "標籤"),
)


def plain(name: str) -> str:
    """`Text A`, `text_a` and `textA` are one name."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def usual_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """The usual pairs of names that are among these, in plain form."""
    present = set(map(plain, names))
    return [(a, b) for a, b in PAIR_NAMES if a in present and b in present]


def distinct(names: Iterable[str]) -> list[str]:
    """A name for each column: an empty one becomes `column_3`, and a second `note` becomes `note_2`."""
    wanted = [name or f"column_{position}" for position, name in enumerate(names, start=1)]
    taken, chosen = set(wanted), dict[str, None]()
    for name in wanted:
        free, copy = name, 1
        while free in chosen or (copy > 1 and free in taken):
            copy += 1
            free = f"{name}_{copy}"
        chosen[free] = None
    return list(chosen)
