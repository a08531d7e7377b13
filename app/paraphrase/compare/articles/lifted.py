"""Whether two articles share a passage, however unlike the wholes are."""

from collections.abc import Iterator, Sequence

from paraphrase.compare.articles.alignments import runs_of
from paraphrase.compare.articles.matching import overlap
from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.features.articles.links import Link
from paraphrase.text.apparatus.layout import text_size

# In letters. Honest answers to one question agree for a sentence or two, so fewer sentences must say more.
_LEAST_SENTENCES, _LEAST_SIZE, _LEAST_SIZE_OF_FEWER = 3, 190, 250
_GAP_COST = 20
_WORD_FOR_WORD = 0.85
_COPIED_WEIGHT, _QUOTED_WEIGHT = 1.5, 0.5


def shares_passage(links: Sequence[Link], a: PreparedArticle, b: PreparedArticle) -> bool:
    """Links count in the whole articles."""
    for passage, gaps in _passages(links):
        own = [link for link in passage if link.row not in a.kinds and link.column not in b.kinds]
        weights = [_weight(link, a, b) for link in own]
        sides = [
            (article, {int(link[side]): weight for link, weight in zip(own, weights, strict=True)})
            for side, article in enumerate((a, b))
        ]
        size = min(
            sum(
                weight * text_size(article.whole.passages[place].sentence.text)
                for place, weight in each.items()
            )
            for article, each in sides
        )
        is_long = min(len(each) for _, each in sides) >= _LEAST_SENTENCES
        if size - gaps * _GAP_COST >= (_LEAST_SIZE if is_long else _LEAST_SIZE_OF_FEWER):
            return True
    return False


def _passages(links: Sequence[Link]) -> Iterator[tuple[list[Link], int]]:
    """Each run, and runs joined across a sentence that is changed past knowing, with a count of those."""
    by_end: dict[tuple[int, int], tuple[list[Link], int]] = {}
    for run in runs_of(links):
        yield (passage := (run.links, 0))
        if before := by_end.get((run.rows[0] - 2, run.columns[0] - 2)):
            yield (passage := (before[0] + run.links, before[1] + 1))
        by_end[run.rows[-1], run.columns[-1]] = passage


def _weight(link: Link, a: PreparedArticle, b: PreparedArticle) -> float:
    own, other = a.whole.passages[link.row].sentence, b.whole.passages[link.column].sentence
    if '"' in own.text and '"' in other.text:
        return link.probability * _QUOTED_WEIGHT  # both may quote the set text
    return link.probability * (_COPIED_WEIGHT if overlap(own, other) >= _WORD_FOR_WORD else 1)
