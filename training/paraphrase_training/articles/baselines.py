"""What a user would get from a plain cosine, with its threshold tuned on the training groups."""

import random
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from paraphrase.text.reading import read_article
from paraphrase_training.articles.examples import ArticlePair, GoldLink
from paraphrase_training.articles.shelf import vectoriser
from paraphrase_training.articles.tasks import Task, alignment_counts, f1_of

# Two lists of texts to the matrix of their cosines.
Cosines = Callable[[Sequence[str], Sequence[str]], np.ndarray]

_TUNING_PAIRS = 300
_TUNING_PLANTED = 50
_THRESHOLDS = np.linspace(0.05, 0.95, 19)


def tfidf_cosines(pairs: Sequence[ArticlePair]) -> Cosines:
    """Document frequencies come from all the pairs, so that the baseline knows every name."""
    fitted = vectoriser().fit(sorted({text for pair in pairs for text in (pair.text_a, pair.text_b)}))
    return lambda a, b: (fitted.transform(a) @ fitted.transform(b).T).toarray()


def embedding_cosines(base_model: str) -> Cosines:
    """sentence-transformers as it comes, which reads the first 128 word pieces of a text."""
    from sentence_transformers import SentenceTransformer  # only the `bench` extra has it

    model = SentenceTransformer(base_model)
    known: dict[str, np.ndarray] = {}

    def cosines(a: Sequence[str], b: Sequence[str]) -> np.ndarray:
        if missing := sorted({*a, *b} - known.keys()):
            vectors = model.encode(missing, batch_size=8, normalize_embeddings=True, show_progress_bar=False)
            known.update(zip(missing, vectors, strict=True))
        return np.array([known[text] for text in a]) @ np.array([known[text] for text in b]).T

    return cosines


def task_figure(cosines: Cosines, task: Task, training: list[ArticlePair], test: list[ArticlePair]) -> float:
    def scores(pairs: list[ArticlePair]) -> np.ndarray:
        return np.array([cosines([pair.text_a], [pair.text_b])[0, 0] for pair in pairs])

    tuning = _sample(training, _TUNING_PAIRS)
    truth, tuning_scores = task.truth(tuning), scores(tuning)
    ordered = np.sort(tuning_scores)
    between = (ordered + np.concatenate([ordered[:1], ordered[:-1]])) / 2
    threshold = max(between, key=lambda cut: task.measure(truth, tuning_scores - cut + 0.5))
    return task.measure(task.truth(test), scores(test) - threshold + 0.5)


def planted_figure(cosines: Cosines, training: list[ArticlePair], test: list[ArticlePair]) -> float:
    """Each sentence is aligned with its nearest in the other text, if their cosine reaches the threshold."""

    @cache
    def nearest(pair: ArticlePair) -> list[tuple[float, GoldLink]]:
        a, b = (
            [passage.whole for passage in read_article(text).passages] for text in (pair.text_a, pair.text_b)
        )
        matrix = cosines([span.text for span in a], [span.text for span in b])
        places = {*enumerate(matrix.argmax(axis=1)), *((i, j) for j, i in enumerate(matrix.argmax(axis=0)))}
        return [(matrix[i, j], (a[i].start, a[i].end, b[j].start, b[j].end)) for i, j in places]

    def figure(pairs: list[ArticlePair], cut: float) -> float:
        return f1_of(
            [
                alignment_counts(pair, [link for cosine, link in nearest(pair) if cosine >= cut])
                for pair in pairs
            ]
        )

    tuning = _sample(training, _TUNING_PLANTED)
    return figure(test, max(_THRESHOLDS, key=lambda cut: figure(tuning, cut)))


def _sample(pairs: list[ArticlePair], count: int) -> list[ArticlePair]:
    return random.Random(0).sample(pairs, min(count, len(pairs)))
