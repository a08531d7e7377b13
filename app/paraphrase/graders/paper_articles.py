"""The `wurae` article model: the paper's classifier over sentence vectors and three number flags."""

from typing import NamedTuple

import numpy as np

from paraphrase.features.articles.links import Linking
from paraphrase.features.articles.profile import Profile
from paraphrase.features.figures import number_flags
from paraphrase.inference.batching import pad
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.runtime import Feeds
from paraphrase.inference.word_vectors import unit
from paraphrase.text.sentence import Sentence
from paraphrase.timing import stage

PAPER_GRAPH = "article"
# A longer article is pooled into this many runs of sentences.
MAX_UNITS = 55
_CHUNK = 256


class Everything(NamedTuple):
    sentences: list[Sentence]


class PaperArticles:
    def plan(self, linking: Linking) -> Everything:
        return Everything(linking.a.sentences + linking.b.sentences)

    def grade(self, linking: Linking, plan: Everything, encodings: Encodings) -> tuple[np.ndarray, Linking]:
        feeds = paper_feeds(linking, *(sentence_vectors(encodings, side) for side in (linking.a, linking.b)))
        with stage("articles"):
            return encodings.models.graph(PAPER_GRAPH).run(pad([feeds]))[0][0], linking


def sentence_vectors(encodings: Encodings, profile: Profile) -> np.ndarray:
    """In chunks, between which an abandoned request can be dropped."""
    chunks = (profile.sentences[start : start + _CHUNK] for start in range(0, len(profile), _CHUNK))
    return np.array([phrases.root for chunk in chunks for phrases in encodings.phrases(chunk)])


def paper_feeds(linking: Linking, vectors_a: np.ndarray, vectors_b: np.ndarray) -> Feeds:
    """Beside the paper's cosines, the matrix has two channels of cues: shared terms, and links."""
    feeds = {"features": np.array(number_flags(linking.a.values(), linking.b.values()), np.float32)}
    runs, sketches = [], []
    sides = zip(
        "ab", (linking.a, linking.b), (vectors_a, vectors_b), linking.best_probabilities(), strict=True
    )
    for name, profile, vectors, best in sides:
        run_of = np.arange(len(profile)) * min(len(profile), MAX_UNITS) // len(profile)
        starts = np.flatnonzero(np.diff(run_of, prepend=-1))
        masses = np.add.reduceat(profile.masses, starts)
        linked = np.add.reduceat(best * profile.masses, starts) / masses
        feeds |= {
            f"units_{name}": unit(np.add.reduceat(vectors, starts)),
            f"length_{name}": np.array(len(starts), np.int64),
            f"cues_{name}": np.column_stack([np.log1p(np.minimum(masses, 60)) / 2, linked]).astype(
                np.float32
            ),
        }
        runs.append(run_of)
        sketches.append(unit(np.add.reduceat(profile.sketches, starts)))
    terms = sketches[0] @ sketches[1].T
    links = np.zeros_like(terms)
    np.maximum.at(links, (runs[0][linking.found.rows], runs[1][linking.found.columns]), linking.probabilities)
    return feeds | {"cells": np.stack([terms, links])}
