"""Passages that a large share of a collection's articles have in common, and that none of them wrote."""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paraphrase.mining.results import SharedTemplate
from paraphrase.text.reading import Article

# By runs of words, since two files of one text seldom break their lines alike.
_RUN = 5
_MIXERS = np.random.default_rng(0).integers(2**63, size=_RUN, dtype=np.uint64)
_COVERED_SHARE = 0.75
# Three students may well copy one paragraph.
_FEWEST_HOLDERS = 4
# An opening or an ending is a template in fewer texts than a passage in the middle.
_EDGE_SHARE, _EDGE_HOLDERS = 1 / 3, 20
# A text with less of its own than this is a copy, and is no witness to a template.
_OWN_BESIDE_EDGES, _OWN_BESIDE_MOST = 0.5, 0.1
_FILLED_IN_WORDS, _MOST_FILLED_IN = 12, 5  # a name, a date or a title inside a header


@dataclass(frozen=True)
class Wording:
    """An article's words, as hashes."""

    runs: np.ndarray  # one from each word on, as far as a whole run is left
    sentences: np.ndarray
    sizes: np.ndarray  # [sentences], in words
    spans: np.ndarray  # [sentences, 2], in the text as sent

    @property
    def hashes(self) -> np.ndarray:
        return np.union1d(self.runs, self.sentences)


def wording_of(article: Article) -> Wording:
    keys = [
        [word.key for word in passage.sentence.words if word.kind != "punctuation"] or [passage.sentence.text]
        for passage in article.passages
    ]
    words = np.array([zlib.crc32(key.encode()) for each in keys for key in each], np.uint64)
    return Wording(
        runs=sliding_window_view(words, _RUN) @ _MIXERS if len(words) >= _RUN else words[:0],
        sentences=np.array([zlib.crc32(" ".join(each).encode()) for each in keys], np.uint64),
        sizes=np.array(list(map(len, keys))),
        spans=np.array([(passage.whole.start, passage.whole.end) for passage in article.passages]),
    )


class _Census:
    """In how many of these articles each run and each sentence stands."""

    def __init__(self, wordings: Sequence[Wording]) -> None:
        hashes = np.concatenate([np.zeros(1, np.uint64), *(each.hashes for each in wordings)])
        self._hashes, self._counts = np.unique(hashes, return_counts=True)

    def holders(self, wording: Wording) -> np.ndarray:
        """For each sentence, how many have most of it."""
        by_word = np.zeros(wording.sizes.sum(), int)
        by_run = self._count(wording.runs)
        for offset in range(_RUN):
            covered = by_word[offset : offset + len(by_run)]
            np.maximum(covered, by_run, out=covered)
        order = np.lexsort((by_word, np.repeat(np.arange(len(wording.sizes)), wording.sizes)))
        places = wording.sizes.cumsum() - np.ceil(wording.sizes * _COVERED_SHARE).astype(int)
        return np.maximum(by_word[order[places]], self._count(wording.sentences))

    def _count(self, hashes: np.ndarray) -> np.ndarray:
        places = np.searchsorted(self._hashes, hashes, "right") - 1
        return np.where(self._hashes[places] == hashes, self._counts[places], 0)


def find_templates(
    texts: Sequence[str], wordings: Sequence[Wording]
) -> tuple[list[tuple[int, ...]], list[SharedTemplate]]:
    """Of articles that all differ: each one's sentences of template, and the passages that those make."""
    fewest = min(_FEWEST_HOLDERS, max(len(texts), 3))
    at_edge = max(fewest, min(math.ceil(_EDGE_SHARE * len(texts)), _EDGE_HOLDERS))
    anywhere = max(fewest, len(texts) // 2 + 1)
    holders = list(map(_Census(wordings).holders, wordings))

    def witnesses(enough: int, own_share: float) -> _Census:
        return _Census(
            [
                each
                for each, counts in zip(wordings, holders, strict=True)
                if each.sizes[counts < enough].sum() >= own_share * each.sizes.sum()
            ]
        )

    by_edges, by_most = witnesses(at_edge, _OWN_BESIDE_EDGES), witnesses(anywhere, _OWN_BESIDE_MOST)
    templates = []
    for each in wordings:
        is_template = by_most.holders(each) >= anywhere
        is_common = is_template | (by_edges.holders(each) >= at_edge)
        for order in (range(len(is_common)), reversed(range(len(is_common)))):
            is_template[list(_edge(iter(order), is_common, each.sizes))] = True
        templates.append(tuple(np.flatnonzero(is_template).tolist()))
    return templates, list(_passages(texts, wordings, holders, templates))


def _edge(order: Iterator[int], is_common: np.ndarray, sizes: np.ndarray) -> Iterator[int]:
    filled_in = 0
    for index in order:
        if is_common[index]:
            yield index
        elif sizes[index] > _FILLED_IN_WORDS or (filled_in := filled_in + 1) > _MOST_FILLED_IN:
            return


def _passages(
    texts: Sequence[str],
    wordings: Sequence[Wording],
    holders: Sequence[np.ndarray],
    templates: Sequence[tuple[int, ...]],
) -> Iterator[SharedTemplate]:
    """Each as it stands in the first text that has it."""
    seen: set[int] = set()
    for text, wording, counts, template in zip(texts, wordings, holders, templates, strict=True):
        firsts = np.cumsum([0, *wording.sizes])
        for _, run in groupby(enumerate(template), lambda each: each[1] - each[0]):
            indexes = [index for _, index in run]
            first, last = indexes[0], indexes[-1]
            inside = wording.runs[firsts[first] : max(0, firsts[last + 1] - _RUN + 1)].tolist()
            hashes = {*inside, *wording.sentences[indexes].tolist()}
            if 2 * len(hashes - seen) > len(hashes):
                passage = text[wording.spans[first, 0] : wording.spans[last, 1]]
                yield SharedTemplate(text=passage, count=int(np.median(counts[indexes])))
            seen |= hashes
