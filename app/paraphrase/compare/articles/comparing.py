"""Two articles in, a verdict with its aligned passages out."""

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.compare.articles.alignments import alignment_of, coverage_of, runs_of
from paraphrase.compare.articles.explaining import changed_pieces, differences_of
from paraphrase.compare.matrix import sentence_matrix
from paraphrase.compare.verdict import verdict_fields
from paraphrase.features.articles.links import Link, Linking, link_articles
from paraphrase.features.articles.profile import make_profile
from paraphrase.graders.protocol import Model
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.options import Options
from paraphrase.results import ArticleVerdict
from paraphrase.text.foreign import language_warnings
from paraphrase.text.reading import Article
from paraphrase.text.sentence import Sentence

_COPY = np.array([1.0, 0.0, 0.0])


def compare_articles(
    models: Models,
    cache: Cache | None,
    a: Article,
    b: Article,
    model: Model,
    options: Options,
    *,
    matrix: bool = False,
) -> ArticleVerdict:
    sentences_a, sentences_b = ([passage.sentence for passage in each.passages] for each in (a, b))
    if [each.text for each in sentences_a] == [each.text for each in sentences_b]:
        # A copy by definition, however little it says and whatever a bundle's models have learned.
        encodings, grades = Encodings(models, None, (), ()), _COPY
        links = [Link(index, index, 1.0) for index in range(len(sentences_a))]
    else:
        encodings, grades, links = _compare(models, cache, a, b, model, explain=options.explain or matrix)
    warnings = language_warnings(sentences_a, "text_a") + language_warnings(sentences_b, "text_b")
    return ArticleVerdict(
        **verdict_fields(grades, (a.language, b.language), model.name, options, warnings),
        matrix=sentence_matrix(encodings, a, b) if matrix else None,
        coverage=coverage_of(links, a, b),
        alignments=[
            alignment_of(run, a, b, differences_of(encodings, run.links, a, b) if options.explain else None)
            for run in runs_of(links)
        ],
    )


def _compare(
    models: Models, cache: Cache | None, a: Article, b: Article, model: Model, *, explain: bool
) -> tuple[Encodings, np.ndarray, list[Link]]:
    """The models see one order only, so swapping the texts changes nothing."""
    profile_a, profile_b = make_profile(a, models.word_vectors), make_profile(b, models.word_vectors)
    is_swapped = profile_b.rank < profile_a.rank
    linking = link_articles(models, *((profile_b, profile_a) if is_swapped else (profile_a, profile_b)))

    def links_of(linking: Linking) -> list[Link]:
        return [Link(j, i, p) if is_swapped else Link(i, j, p) for i, j, p in linking.links()]

    # Linking needs no cache entry, so the one look-up can ask for just what the rest will read.
    everything = profile_a.sentences + profile_b.sentences
    explained: list[Sentence] = []
    if explain:
        pieces = changed_pieces(links_of(linking), a, b)
        explained = everything + [piece.passage.sentence for pair in pieces for piece in pair]
    plan = model.articles.plan(linking)
    encodings = Encodings(models, cache, plan.sentences + explained, model.sentences.encodings)
    grades, linking = model.articles.grade(linking, plan, encodings)
    return encodings, grades, links_of(linking)
