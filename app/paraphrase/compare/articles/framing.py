"""What only the two texts together show: one form, one system prompt, or the same opening or ending."""

from collections.abc import Iterable

import regex

from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.results import LeftOutKind
from paraphrase.text.apparatus.forms import find_shared_form
from paraphrase.text.apparatus.layout import indexes_of, size_of, text_size

Pair = tuple[PreparedArticle, PreparedArticle]

_SYSTEM = regex.compile(r"(?i)\W{0,4}(?:system(?: prompt| message)?|系统(?:提示)?|система)\W{0,2}[:>\]]")
_USER = regex.compile(
    r"(?i)\W{0,4}(?:user|human|customer|question|用户|问题|пользователь|вопрос)\W{0,2}[:>\]]"
)
_FILLED_IN = 60  # the size of a name, a date or a title inside a header
_MOST_FILLED_IN = 4
_LEAST_FRAME = 0.1  # of the shorter text


def without_common_frame(a: PreparedArticle, b: PreparedArticle) -> Pair:
    """Sets aside what both have, where its kind is plain."""
    prompt = _system_prompt(a)
    if prompt and prompt == _system_prompt(b):
        return a.without(range(len(prompt)), "shared"), b.without(range(len(prompt)), "shared")
    questions, stock_answers = find_shared_form(a.lines, b.lines)
    a, b = (
        _without_lines(_without_lines(each, questions, "template"), stock_answers, "shared")
        for each in (a, b)
    )
    return a, b


def inside_shared_edges(a: PreparedArticle, b: PreparedArticle) -> Pair | None:
    """Both without the opening and the ending that they share. None if those are slight, or all of one."""
    texts_a, texts_b = ([each.text for each in side.sentences] for side in (a, b))
    frame = _edges(texts_a, set(texts_b)) & _edges(texts_b, set(texts_a))
    if frame:
        # A form that was not known for one goes on between its answers.
        frame |= _lone_sentences(a) & _lone_sentences(b)
    framed = [[index for index, text in enumerate(texts) if text in frame] for texts in (texts_a, texts_b)]
    shares = [
        size_of(side.own, indexes) / size_of(side.own, range(len(side.places)))
        for side, indexes in zip((a, b), framed, strict=True)
    ]
    if not _LEAST_FRAME <= max(shares) < 1:
        return None
    return a.without(framed[0], "shared"), b.without(framed[1], "shared")


def _system_prompt(article: PreparedArticle) -> list[str]:
    """All that comes before the user's last turn."""
    if not _SYSTEM.match(article.own.passages[0].sentence.text):
        return []
    texts = [each.text for each in article.sentences]
    return texts[: max((index for index, text in enumerate(texts) if _USER.match(text)), default=0)]


def _without_lines(article: PreparedArticle, texts: set[str], kind: LeftOutKind) -> PreparedArticle:
    if not texts:
        return article
    return article.without(indexes_of(line for line in article.lines if line.text in texts), kind)


def _lone_sentences(article: PreparedArticle) -> set[str]:
    return {line.text for line in article.lines if len(line.indexes) == 1}


def _edges(texts: list[str], other: set[str]) -> set[str]:
    return _opening(texts, other) | _opening(reversed(texts), other)


def _opening(texts: Iterable[str], other: set[str]) -> set[str]:
    shared, filled_in = set(), 0
    for text in texts:
        if text in other:
            shared.add(text)
        elif text_size(text) > _FILLED_IN or (filled_in := filled_in + 1) > _MOST_FILLED_IN:
            break
    return shared
