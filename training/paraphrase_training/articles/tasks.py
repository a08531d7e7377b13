"""The questions that the article models are measured on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from paraphrase.text.reading import read_article
from paraphrase_training import metrics
from paraphrase_training.articles.examples import ArticlePair, GoldLink
from paraphrase_training.articles.reading import overlapping
from paraphrase_training.corpora.held_out import chance


@dataclass(frozen=True)
class Task:
    """Tell the `positive` kinds of pair from the `negative` ones. With one side alone: the share found."""

    name: str
    positive: tuple[str, ...]
    negative: tuple[str, ...] = ()
    least: Literal["near", "precise"] = "near"
    measure: metrics.Measure = metrics.balanced_accuracy
    keeps: Callable[[ArticlePair], bool] = lambda _: True

    def pairs(self, pairs: Sequence[ArticlePair], most: int | None = None) -> list[ArticlePair]:
        """With `most`, a sample that is always the same."""
        own = [pair for pair in pairs if _kind(pair) in self.positive + self.negative and self.keeps(pair)]
        return sorted(own, key=lambda pair: chance(pair.text_a))[:most] if most else own

    def truth(self, pairs: Sequence[ArticlePair]) -> np.ndarray:
        return np.array([_kind(pair) in self.positive for pair in pairs])

    def probabilities(self, grades: np.ndarray) -> np.ndarray:
        return grades[:, 0] if self.least == "precise" else 1 - grades[:, 2]


def _kind(pair: ArticlePair) -> str:
    """Two kinds hold both answers."""
    return f"{pair.kind}, non" if pair.kind in ("cnpa", "openings") and pair.label == "non" else pair.kind


def is_across_languages(pair: ArticlePair) -> bool:
    return "+" in pair.source


def is_in_one_language(pair: ArticlePair) -> bool:
    return not is_across_languages(pair)


def _in(language: str) -> Callable[[ArticlePair], bool]:
    return lambda pair: pair.source.startswith(language)


def _under_a_fifth(_: np.ndarray, probabilities: np.ndarray) -> float:
    return 100 * float(np.mean(probabilities < 0.2))


_SAME_EVENT = ("same event", "derived", "independent")
# Those with both answers, on which a baseline's threshold can be tuned.
MAIN_TASKS = (
    Task("CNPA-style pairs", ("cnpa",), ("cnpa, non",), measure=metrics.accuracy),
    Task("Two translations or another document", ("two translations",), ("other document",), "precise"),
    Task("Derived or independent, AUC", ("derived",), ("independent",), "precise", metrics.auc),
    Task("Same or nearest other event, Russian", _SAME_EVENT, ("other event",), keeps=_in("ru")),
    Task("Same or nearest other event, English", _SAME_EVENT, ("other event",), keeps=_in("en")),
)
FURTHER_TASKS = (
    Task("Simplified articles are `precise`", ("rewrite",), least="precise"),
    Task("Edited rewrites are `precise`", ("edited",), least="precise", keeps=is_in_one_language),
    Task("Edited translations are `precise`", ("edited",), least="precise", keeps=is_across_languages),
    Task("Short rewrites are `precise`", ("short",), least="precise", keeps=is_in_one_language),
    Task("Short translations are `precise`", ("short",), least="precise", keeps=is_across_languages),
    Task("Independent reports are not `precise`", (), ("independent", "two reports"), "precise"),
    Task("Derived reports are `precise`", ("derived",), least="precise"),
    Task("Close rewrites of essays are `precise`", ("close rewrite",), least="precise"),
    Task("Loose rewrites of essays are `precise`", ("loose rewrite",), least="precise"),
    Task("Independent essays are not `precise`", (), ("independent essays",), "precise"),
    Task("Reports in two languages: one event or two", ("reports in two languages",), ("other report",)),
    Task("Alike, on the same day or days apart", ("same day",), ("days apart",)),
    Task("Same or other event, by the openings", ("openings",), ("openings, non",)),
    Task("Unrelated texts score under 0.2", (), ("unrelated",), measure=_under_a_fifth),
    Task("Other languages: translations into English are `precise`", ("other language",), least="precise"),
    Task("Other languages: unrelated texts score under 0.2", (), ("stranger",), measure=_under_a_fifth),
)


def alignment_counts(pair: ArticlePair, reported: Sequence[GoldLink]) -> np.ndarray:
    """Sentences of both texts: aligned with their true counterpart, aligned at all, and planted."""
    counts = np.zeros(3, int)
    for text, own, other in ((pair.text_a, 0, 2), (pair.text_b, 2, 0)):
        spans = _sentence_spans(text)
        right, aligned, planted = np.zeros((3, len(spans)), bool)
        for gold in pair.links or ():
            planted |= overlapping(spans, *gold[own : own + 2])
        for link in reported:
            inside = overlapping(spans, *link[own : own + 2])
            aligned |= inside
            for gold in pair.links or ():
                if gold[other] < link[other + 1] and link[other] < gold[other + 1]:
                    right |= inside & overlapping(spans, *gold[own : own + 2])
        counts += right.sum(), aligned.sum(), planted.sum()
    return counts


def f1_of(counts: Sequence[np.ndarray]) -> float:
    right, aligned, planted = np.sum(counts, axis=0)
    return 200 * float(right / max(aligned + planted, 1))


@lru_cache(maxsize=512)
def _sentence_spans(text: str) -> np.ndarray:
    return np.array([(passage.whole.start, passage.whole.end) for passage in read_article(text).passages])
