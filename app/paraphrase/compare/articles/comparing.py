"""Two articles in, a verdict with its aligned passages out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from paraphrase.cache.protocol import Cache
from paraphrase.compare.articles.alignments import alignment_of, coverage_of, runs_of
from paraphrase.compare.articles.conflicts import disagree, find_suspects, grade_suspects
from paraphrase.compare.articles.explaining import changed_pieces, differences_of, sentences_of
from paraphrase.compare.articles.framing import inside_shared_edges, without_common_frame
from paraphrase.compare.articles.judging import Judged, is_copy, judge, judge_copy
from paraphrase.compare.articles.lifted import shares_passage
from paraphrase.compare.articles.matching import in_wholes, with_linked
from paraphrase.compare.articles.prepared import PreparedArticle, prepare_article
from paraphrase.compare.articles.short import judge_as_sentences, without_frames
from paraphrase.compare.matrix import sentence_matrix
from paraphrase.compare.sentence_verdicts import SentenceComparer
from paraphrase.compare.verdict import disguise_warnings, verdict_fields
from paraphrase.errors import InputError
from paraphrase.features.articles.links import Link
from paraphrase.graders import open_model
from paraphrase.graders.protocol import Model
from paraphrase.inference.models import Models
from paraphrase.options import LanguageOption, Options
from paraphrase.results import GRADES, ArticleVerdict, LeftOut, Notice, Verdict
from paraphrase.settings import Settings
from paraphrase.text.apparatus.templates import Template
from paraphrase.timing import stage

_CONFLICT = Notice(
    code="conflict",
    message="Matching passages disagree: in a negation, a figure or an opposite. `explain` shows where.",
)
_SHARED_FRAME = Notice(
    code="shared_frame",
    message="The verdict rests on an opening or ending that is the same word for word, and the rest does not "
    "match. That may be a template or a theft. If it is a template, give it as `ignore`.",
)
_REMEMBERED_TEMPLATES = 4
_HALF = 0.5


class ArticleComparer:
    def __init__(
        self, models: Models, cache: Cache | None, settings: Settings, sentences: SentenceComparer
    ) -> None:
        self._models = models
        self._cache = cache
        self._settings = settings
        self._sentences = sentences
        self._template = lru_cache(_REMEMBERED_TEMPLATES)(self._read_template)

    def compare_texts(
        self, text_a: str, text_b: str, options: Options, *, matrix: bool = False
    ) -> ArticleVerdict:
        texts = {"text_a": text_a, "text_b": text_b}
        for field, text in texts.items():
            self._check_length(text, field)
        a, b = (self.prepare(text, options, field) for field, text in texts.items())
        return self.compare(a, b, options, matrix=matrix)

    def prepare(self, text: str, options: Options, field: str) -> PreparedArticle:
        self._check_length(text, field)
        with stage("read"):
            template = self.template(options)
            prepared = prepare_article(text, language=options.language, field=field, template=template)
        self._models.check_languages([each.sentence for each in prepared.whole.passages], field)
        return prepared

    def template(self, options: Options) -> Template | None:
        return self._template(options.ignore, options.language) if options.ignore else None

    def compare(
        self,
        a: PreparedArticle,
        b: PreparedArticle,
        options: Options,
        *,
        matrix: bool = False,
        wanted: Callable[[ArticleVerdict], bool] | None = None,
    ) -> ArticleVerdict:
        """A verdict that is not `wanted` comes without the warnings and differences that take time."""
        model = open_model(options.model or self._settings.default_model, self._models)
        if not is_copy(a, b):
            a, b = without_common_frame(a, b)
        judged, short = self._judge(a, b, model, options, explain=options.explain or matrix)
        shown_a, shown_b, links = without_frames(a, b, judged.links, short.left_out if short else None)
        shown_a = with_linked(shown_a, {link.row for link in links})
        shown_b = with_linked(shown_b, {link.column for link in links})
        left_a, left_b, runs = shown_a.left_out, shown_b.left_out, runs_of(links)
        verdict = ArticleVerdict(
            **verdict_fields(judged.grades, (a.language, b.language), model.name, options, []),
            relation=short.relation if short else None,
            left_out=LeftOut(a=left_a, b=left_b) if left_a or left_b else None,
            coverage=coverage_of(links, shown_a, shown_b),
            shares_passage=shares_passage(links, a, b),
            alignments=[alignment_of(run, a.whole, b.whole, None) for run in runs],
        )
        if wanted and not wanted(verdict):
            return verdict

        encodings = judged.encodings
        changed = {
            sentences_of(pieces): pieces
            for each in (judged.first_links, links)
            for pieces in changed_pieces(each, a.whole, b.whole)
        }
        suspects = find_suspects(self._models, changed.values(), model)
        known = grade_suspects(encodings, suspects, model.sentences)
        warnings = self._warnings(a, "text_a", model, options) + self._warnings(b, "text_b", model, options)
        if any(disagree(encodings, pieces, known[sentences_of(pieces)], model) for pieces in suspects):
            warnings.append(_CONFLICT)
        if not short and self._rests_on_frame(a, b, judged, model, options):
            warnings.append(_SHARED_FRAME)
        additions: dict[str, object] = {"warnings": warnings}
        if options.explain:
            additions["alignments"] = [
                alignment_of(
                    run, a.whole, b.whole, differences_of(encodings, run.links, a.whole, b.whole, known)
                )
                for run in runs
            ]
        if matrix:
            additions["matrix"] = sentence_matrix(encodings, shown_a.own, shown_b.own)
        return verdict.model_copy(update=additions)

    def _judge(
        self, a: PreparedArticle, b: PreparedArticle, model: Model, options: Options, *, explain: bool = False
    ) -> tuple[Judged, Verdict | None]:
        """With the sentence model's verdict, where that decides."""
        if is_copy(a, b):
            return judge_copy(self._models, a, b), None
        short = judge_as_sentences(self._sentences, a, b, model, options)
        grades = None if short is None else np.array([short.grades[grade] for grade in GRADES])
        # The sentence model has made this request's one trip to the cache.
        judged = judge(
            self._models, None if short else self._cache, a, b, model, grades=grades, explain=explain
        )
        if short and short.grades.non < _HALF and not judged.links:
            last_a, last_b, probability = len(a.places) - 1, len(b.places) - 1, 1 - short.grades.non
            ends = {Link(0, 0, probability), Link(last_a, last_b, probability)}
            judged = replace(judged, links=in_wholes(sorted(ends), a, b))
        return judged, short

    def _rests_on_frame(
        self, a: PreparedArticle, b: PreparedArticle, judged: Judged, model: Model, options: Options
    ) -> bool:
        precise, _, non = judged.grades
        if non >= _HALF or not (inside := inside_shared_edges(a, b)):
            return False
        covered = coverage_of(judged.links, *inside)
        if max(covered.a, covered.b) > _HALF:
            return False
        rest, short = self._judge(*inside, model, options)
        return bool(rest.grades[2] >= _HALF or (not short and rest.grades[0] < _HALF <= precise))

    def _warnings(self, article: PreparedArticle, field: str, model: Model, options: Options) -> list[Notice]:
        warnings = self._models.coverage.warnings(
            article.sentences, field, is_forced=options.language != "auto", by_encoder=model.embed is not None
        )
        if article.is_only_template:
            message = f"{field} has nothing but the template, so the template was not left out of it."
            warnings = [*warnings, Notice(code="only_template", message=message)]
        return warnings + disguise_warnings(article.whole.passages[0].sent, field)

    def _read_template(self, texts: Sequence[str], language: LanguageOption) -> Template:
        size, limit = sum(map(len, texts)), self._settings.max_article_chars
        if size > limit:
            cause = f"Option ignore has {size:,} characters in all, and may have {limit:,}."
            raise InputError("text_too_long", cause)
        wholes = (
            prepare_article(text, language=language, field=f"Text {number} of ignore").whole
            for number, text in enumerate(texts, start=1)
        )
        return Template(passage.sentence for whole in wholes for passage in whole.passages)

    def _check_length(self, text: object, field: str) -> None:
        limit = self._settings.max_article_chars
        if isinstance(text, str) and len(text) > limit:
            cause = f"has {len(text):,} characters, and an article may have {limit:,}."
            raise InputError("text_too_long", cause, field, "article_too_long")
