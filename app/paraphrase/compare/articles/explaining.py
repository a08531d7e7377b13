"""The differences inside an alignment, found one sentence at a time."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from paraphrase import cancelling
from paraphrase.compare.articles.alignments import runs_of
from paraphrase.compare.articles.prepared import cut
from paraphrase.compare.differences import find_differences
from paraphrase.errors import InputError
from paraphrase.features.articles.links import Link
from paraphrase.graders.protocol import SentencePair
from paraphrase.graders.sentences import grade_pairs
from paraphrase.graders.wurae import WuraeSentences
from paraphrase.inference.encodings import Encodings
from paraphrase.results import Difference, Grade
from paraphrase.text.reading import Article, Passage, read_sentence
from paraphrase.timing import stage

_MOST_PARTS = 4


class Piece(NamedTuple):
    """A passage whose spans count from `offset` in its article."""

    passage: Passage
    offset: int = 0


Pieces = tuple[Piece, Piece]


def sentences_of(pieces: Pieces) -> SentencePair:
    return pieces[0].passage.sentence, pieces[1].passage.sentence


def changed_pieces(links: Sequence[Link], a: Article, b: Article) -> Iterator[Pieces]:
    """The parts of a split sentence are read as one, or each would seem to lack the other's words."""
    for run in runs_of(links, diagonal=False):
        own, other = _joined(a, run.rows), _joined(b, run.columns)
        singly = [(Piece(a.passages[link.row]), Piece(b.passages[link.column])) for link in run.links]
        for pair in [(own, other)] if own and other else singly:
            if pair[0].passage.sentence.text != pair[1].passage.sentence.text:
                yield pair


def differences_of(
    encodings: Encodings, links: Sequence[Link], a: Article, b: Article, known: Mapping[SentencePair, Grade]
) -> list[Difference]:
    """`known` has the grades that the model has given. The other pairs go by the quicker `wurae`."""
    differences = []
    for pieces in changed_pieces(links, a, b):
        grade = known.get(sentences_of(pieces))
        if grade is None and differences_between(encodings, pieces, None):
            grade = _quick_grade(encodings, pieces)
        differences += [
            Difference(
                kind=each.kind,
                a=each.a and cut(a.text, each.a, pieces[0].offset),
                b=each.b and cut(b.text, each.b, pieces[1].offset),
            )
            for each in (differences_between(encodings, pieces, grade) if grade else [])
        ]
    return differences


def differences_between(encodings: Encodings, pieces: Pieces, grade: Grade | None) -> list[Difference]:
    phrases_a, phrases_b = encodings.phrases(sentences_of(pieces))
    cancelling.check()
    with stage("explain"):
        a, b = pieces[0].passage, pieces[1].passage
        return find_differences(a, b, phrases_a, phrases_b, encodings.models.lexicon, grade=grade)


def _quick_grade(encodings: Encodings, pieces: Pieces) -> Grade:
    """Never `non`: the link is better evidence of that."""
    grades = grade_pairs(encodings, [sentences_of(pieces)], WuraeSentences(encodings.models))[0]
    return "precise" if grades.argmax() == 0 else "near"


def _joined(article: Article, indexes: range) -> Piece | None:
    first, last = article.passages[indexes[0]], article.passages[indexes[-1]]
    if len(indexes) == 1:
        return Piece(first)
    if len(indexes) > _MOST_PARTS:
        return None
    text = first.sent[first.whole.start : last.whole.end]
    try:
        return Piece(read_sentence(text, language=first.sentence.language), first.whole.start)
    except InputError:
        return None  # too long, or in a script that only the rest of the article made acceptable
