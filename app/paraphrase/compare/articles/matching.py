"""From the links between the authors' own sentences to those that a verdict shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paraphrase.compare.articles.prepared import PreparedArticle
from paraphrase.features.articles.links import Link, Linking
from paraphrase.features.articles.profile import Profile
from paraphrase.text.sentence import Sentence

_CARRIED_OVERLAP, _CARRIED_LENGTH = 0.5, 0.6
# What a further sentence must add to the share of its partner that is matched, and have matched of itself.
_LEAST_GAIN, _LEAST_MATCHED = 0.1, 0.25
_NEAR, _SYNONYM = 0.4, 0.75  # cosines of word vectors


def shown_links(linking: Linking) -> list[Link]:
    """A sentence joins its neighbour's match only if it says some of what that neighbour leaves out."""
    links = _without_hangers_on(linking.links(), linking.a, linking.b)
    return sorted(swapped(_without_hangers_on(swapped(links), linking.b, linking.a)))


def swapped(links: Sequence[Link]) -> list[Link]:
    return [Link(column, row, probability) for row, column, probability in links]


def in_wholes(links: Sequence[Link], a: PreparedArticle, b: PreparedArticle) -> list[Link]:
    """Counted in all the passages, and with the quotations that go on with a match in both texts."""
    found = {(a.places[row], b.places[column]): probability for row, column, probability in links}
    if "quotation" in (*a.kinds.values(), *b.kinds.values()):
        _carry_quotations(found, a, b)
    return [Link(*place, probability) for place, probability in sorted(found.items())]


def with_linked(article: PreparedArticle, linked: set[int]) -> PreparedArticle:
    """Whoever took a passage took the quotations in it, which are then not left out."""
    if linked.isdisjoint(article.kinds):
        return article
    return replace(
        article, kinds={place: kind for place, kind in article.kinds.items() if place not in linked}
    )


def _without_hangers_on(links: list[Link], a: Profile, b: Profile) -> list[Link]:
    by_row = defaultdict(list)
    for link in links:
        by_row[link.row].append(link)
    return [link for own in by_row.values() for link in (_needed(own, a, b) if len(own) > 1 else own)]


def _needed(links: list[Link], a: Profile, b: Profile) -> list[Link]:
    """Of one sentence's links, the fullest, its repeats, and those that match a further part of it."""
    terms = a.terms[links[0].row]
    weights = a.weights[terms] / a.weights[terms].sum()
    closeness = {link: _closeness(a, terms, b, b.terms[link.column]) for link in links}
    matched = np.zeros(len(terms))
    kept: list[Link] = []
    for link in sorted(links, key=lambda link: -weights @ closeness[link].max(axis=1)):
        others = b.weights[b.terms[link.column]]
        best, own_share = closeness[link].max(axis=1), others @ closeness[link].max(axis=0) / others.sum()
        adds = weights @ np.maximum(best - matched, 0) >= _LEAST_GAIN and own_share >= _LEAST_MATCHED
        if not kept or adds or own_share >= _SYNONYM:
            matched = np.maximum(matched, best)
            kept.append(link)
    return kept


def _closeness(a: Profile, own: np.ndarray, b: Profile, other: np.ndarray) -> np.ndarray:
    cosines = a.vectors[own] @ b.vectors[other].T
    is_same = (a.codes[own, None] == b.codes[other]) | (a.sounds[own, None] == b.sounds[other])
    return np.where(is_same, 1, np.clip((cosines - _NEAR) / (_SYNONYM - _NEAR), 0, 1))


def _carry_quotations(found: dict[tuple[int, int], float], a: PreparedArticle, b: PreparedArticle) -> None:
    frontier = list(found)
    while frontier:
        row, column = place = frontier.pop()
        for step in (-1, 1):
            beside = row + step, column + step
            if beside not in found and _quote_alike(a, beside[0], b, beside[1]):
                found[beside] = found[place]
                frontier.append(beside)


def _quote_alike(a: PreparedArticle, row: int, b: PreparedArticle, column: int) -> bool:
    if not (0 <= row < len(a.whole.passages) and 0 <= column < len(b.whole.passages)):
        return False
    if {a.kinds.get(row), b.kinds.get(column)} - {None} != {"quotation"}:
        return False
    own, other = a.whole.passages[row].sentence, b.whole.passages[column].sentence
    if own.language == other.language:
        return overlap(own, other) >= _CARRIED_OVERLAP
    # A translation shares no words, but quotes in the same place and at about the same length.
    shorter, longer = sorted((len(own.words), len(other.words)))
    return '"' in own.text and '"' in other.text and shorter >= _CARRIED_LENGTH * longer


def stems_of(sentence: Sentence) -> set[str]:
    return {word.stem for word in sentence.words if word.kind != "punctuation"}


def overlap(a: Sentence, b: Sentence) -> float:
    own, other = stems_of(a), stems_of(b)
    return 2 * len(own & other) / max(len(own) + len(other), 1)
