"""Articles of a sentence or two. One word may reverse them, so the sentence model judges them."""

from dataclasses import replace

from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.errors import InputError
from paraphrase.features.articles.links import Link
from paraphrase.graders.protocol import Model
from paraphrase.options import Options
from paraphrase.results import LeftOut, LeftOutSpan, Verdict

MOST_SENTENCES = 2


def judge_as_sentences(
    sentences: SentenceComparer, a: PreparedArticle, b: PreparedArticle, model: Model, options: Options
) -> Verdict | None:
    """None for texts that are too long for it, and for the same sentences in another order."""
    if max(len(a.places), len(b.places)) > MOST_SENTENCES:
        return None
    if {each.text for each in a.sentences} == {each.text for each in b.sentences}:
        return None
    try:
        pair = sentences.read_pair(_own_text(a), _own_text(b), model, options)
    except InputError:
        return None
    return sentences.compare([pair], model, options.model_copy(update={"explain": False}))[0]


def without_frames(
    a: PreparedArticle, b: PreparedArticle, links: list[Link], frames: LeftOut | None
) -> tuple[PreparedArticle, PreparedArticle, list[Link]]:
    """Takes over what the sentence model has set aside in its turn."""
    if frames is None:
        return a, b, links
    a, b = _without(a, frames.a), _without(b, frames.b)
    return a, b, [link for link in links if link.row not in a.kinds and link.column not in b.kinds]


def _own_text(article: PreparedArticle) -> str:
    """Spaces stand for what is left out, so offsets hold."""
    text = article.whole.passages[0].sent
    pieces: list[str] = []
    position = 0
    for place in sorted(article.kinds):
        span = article.whole.passages[place].whole
        pieces += text[position : span.start], " " * (span.end - span.start)
        position = span.end
    return "".join(pieces) + text[position:]


def _without(article: PreparedArticle, frames: list[LeftOutSpan]) -> PreparedArticle:
    for frame in frames:
        inside = [
            index
            for index, passage in enumerate(article.own.passages)
            if frame.start <= passage.whole.start and passage.whole.end <= frame.end
        ]
        part = frame.start, frame.end, frame.kind  # a greeting, say, at the start of a sentence
        article = (
            article.without(inside, frame.kind) if inside else replace(article, parts=(*article.parts, part))
        )
    return article
