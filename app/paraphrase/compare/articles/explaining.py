"""The differences inside an alignment, found one sentence at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraphrase import cancelling
from paraphrase.compare.articles.alignments import runs_of, span_of
from paraphrase.compare.differences import find_differences
from paraphrase.errors import InputError
from paraphrase.features.articles.links import Link
from paraphrase.graders.sentences import grade_pairs
from paraphrase.graders.wurae import WuraeSentences
from paraphrase.inference.encodings import Encodings
from paraphrase.results import GRADES, Difference, Span
from paraphrase.text.reading import Article, Passage, read_sentence
from paraphrase.timing import stage

_MOST_PARTS = 4


class Piece(NamedTuple):
    """A passage whose spans count from `offset` in its article."""

    passage: Passage
    offset: int = 0


def changed_pieces(links: Sequence[Link], a: Article, b: Article) -> Iterator[tuple[Piece, Piece]]:
    """The parts of a split sentence are read as one, or each would seem to lack the other's words."""
    for run in runs_of(links, diagonal=False):
        own, other = _joined(a, run.rows), _joined(b, run.columns)
        singly = [(Piece(a.passages[link.row]), Piece(b.passages[link.column])) for link in run.links]
        for pair in [(own, other)] if own and other else singly:
            if pair[0].passage.sentence.text != pair[1].passage.sentence.text:
                yield pair


def differences_of(encodings: Encodings, links: Sequence[Link], a: Article, b: Article) -> list[Difference]:
    differences = []
    for own, other in changed_pieces(links, a, b):
        phrases_a, phrases_b = encodings.phrases([own.passage.sentence, other.passage.sentence])
        cancelling.check()
        with stage("explain"):
            found = find_differences(
                own.passage, other.passage, phrases_a, phrases_b, encodings.models.lexicon
            )
        # Word vectors take a loose rewording for extra words, which the sentence model can rule out.
        if any(each.kind == "extra" for each in found) and _is_precise(encodings, own, other):
            found = [each for each in found if each.kind != "extra"]
        differences += [
            Difference(kind=each.kind, a=_moved(each.a, own.offset), b=_moved(each.b, other.offset))
            for each in found
        ]
    return differences


def _is_precise(encodings: Encodings, a: Piece, b: Piece) -> bool:
    grades = grade_pairs(
        encodings, [(a.passage.sentence, b.passage.sentence)], WuraeSentences(encodings.models)
    )[0]
    return GRADES[grades.argmax()] == "precise"


def _joined(article: Article, indexes: range) -> Piece | None:
    first = article.passages[indexes[0]]
    if len(indexes) == 1:
        return Piece(first)
    if len(indexes) > _MOST_PARTS:
        return None
    span = span_of(article, indexes)
    try:
        return Piece(read_sentence(span.text, language=first.sentence.language), span.start)
    except InputError:
        return None  # too long, or in a script that only the rest of the article made acceptable


def _moved(span: Span | None, offset: int) -> Span | None:
    return span and Span(start=span.start + offset, end=span.end + offset, text=span.text)
