"""From linked sentences to the passages and the coverage that a verdict reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.features.articles.links import Link
from paraphrase.results import Alignment, Coverage, Difference, Span
from paraphrase.text.reading import Article

_DECIMALS = 6


@dataclass
class Run:
    """Links that advance through both articles without a gap."""

    links: list[Link] = field(default_factory=list)

    @property
    def rows(self) -> range:
        return range(self.links[0].row, self.links[-1].row + 1)

    @property
    def columns(self) -> range:
        return range(self.links[0].column, self.links[-1].column + 1)


def runs_of(links: Sequence[Link], *, diagonal: bool = True) -> list[Run]:
    """Without `diagonal`, only a sentence and the parts that it was split into stay together."""
    steps = ((0, 1), (1, 0), (1, 1)) if diagonal else ((0, 1), (1, 0))
    runs: list[Run] = []
    by_end: dict[tuple[int, int], Run] = {}
    for link in sorted(links):
        before = ((link.row - down, link.column - right) for down, right in steps)
        if (end := next((place for place in before if place in by_end), None)) is None:
            runs.append(run := Run())
        else:
            run = by_end.pop(end)
        run.links.append(link)
        by_end[link.row, link.column] = run
    return runs


def span_of(article: Article, indexes: range) -> Span:
    start, end = article.passages[indexes[0]].whole.start, article.passages[indexes[-1]].whole.end
    return Span(start=start, end=end, text=article.text[start:end])


def alignment_of(run: Run, a: Article, b: Article, differences: list[Difference] | None) -> Alignment:
    probability = sum(link.probability for link in run.links) / len(run.links)
    return Alignment(
        a=span_of(a, run.rows),
        b=span_of(b, run.columns),
        probability=round(probability, _DECIMALS),
        differences=differences,
    )


def coverage_of(links: Sequence[Link], a: PreparedArticle, b: PreparedArticle) -> Coverage:
    """Of what is not left out. By normalised characters, so that spacing and line ends count for nothing."""

    def share(article: PreparedArticle, linked: set[int]) -> float:
        sizes = {place: len(article.whole.passages[place].sentence.text) for place in article.places}
        return round(sum(sizes.get(place, 0) for place in linked) / sum(sizes.values()), _DECIMALS)

    return Coverage(a=share(a, {link.row for link in links}), b=share(b, {link.column for link in links}))
