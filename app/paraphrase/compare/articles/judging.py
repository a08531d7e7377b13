"""The grades of two articles, and the links between their sentences."""

from dataclasses import dataclass

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.compare.articles.conflicts import find_suspects
from paraphrase.compare.articles.explaining import changed_pieces, sentences_of
from paraphrase.compare.articles.matching import in_wholes, shown_links, swapped
from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.features.articles.links import Link, Linking, link_articles
from paraphrase.graders.protocol import Model
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.text.sentence import Sentence

_COPY = np.array([1.0, 0.0, 0.0])


@dataclass(frozen=True)
class Judged:
    """Links count in the whole articles."""

    grades: np.ndarray
    links: list[Link]
    # Before the model's checks, which may break the link of two sentences just because they disagree.
    first_links: list[Link]
    encodings: Encodings


def is_copy(a: PreparedArticle, b: PreparedArticle) -> bool:
    return [each.text for each in a.sentences] == [each.text for each in b.sentences]


def judge_copy(models: Models, a: PreparedArticle, b: PreparedArticle) -> Judged:
    """A copy by definition, however little it says and whatever a bundle's models have learned."""
    links = in_wholes([Link(index, index, 1.0) for index in range(len(a.places))], a, b)
    return Judged(_COPY, links, links, Encodings(models, None, (), ()))


def judge(
    models: Models,
    cache: Cache | None,
    a: PreparedArticle,
    b: PreparedArticle,
    model: Model,
    *,
    grades: np.ndarray | None = None,
    explain: bool = False,
) -> Judged:
    """The models see one order only, so swapping the texts changes nothing. Given `grades`, it only links."""
    profile_a, profile_b = a.profile(models.word_vectors), b.profile(models.word_vectors)
    is_swapped = profile_b.rank < profile_a.rank
    linking = link_articles(models, *((profile_b, profile_a) if is_swapped else (profile_a, profile_b)))

    def links_of(linking: Linking) -> list[Link]:
        return in_wholes(swapped(shown_links(linking)) if is_swapped else shown_links(linking), a, b)

    # Linking needs no cache entry, so the one look-up can ask for just what the rest will read.
    first_links = links_of(linking)
    changed = list(changed_pieces(first_links, a.whole, b.whole))
    wanted: list[Sentence] = profile_a.sentences + profile_b.sentences if explain else []
    for pieces in changed if explain else find_suspects(models, changed, model):
        wanted += sentences_of(pieces)
    if grades is not None:
        return Judged(
            grades, first_links, first_links, Encodings(models, cache, wanted, model.sentences.encodings)
        )
    plan = model.articles.plan(linking)
    encodings = Encodings(models, cache, plan.sentences + wanted, model.sentences.encodings)
    grades, linking = model.articles.grade(linking, plan, encodings)
    return Judged(grades, links_of(linking), first_links, encodings)
