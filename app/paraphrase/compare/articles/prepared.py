"""An article that is read, stripped and profiled once, however often it is compared."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from paraphrase.documents.markup import blank_markup
from paraphrase.features.articles.profile import Profile, make_profile
from paraphrase.inference.word_vectors import WordVectors
from paraphrase.options import Language, LanguageOption
from paraphrase.results import LeftOutKind, LeftOutSpan, Span
from paraphrase.text.apparatus import find_apparatus
from paraphrase.text.apparatus.layout import Line, lines_of
from paraphrase.text.apparatus.templates import Template
from paraphrase.text.reading import Article, read_article
from paraphrase.text.sentence import Sentence

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class PreparedArticle:
    whole: Article
    kinds: Mapping[int, LeftOutKind] = field(default_factory=dict)  # of the passages that are left out
    parts: tuple[tuple[int, int, LeftOutKind], ...] = ()  # left out too, but no passages: tags, say
    # A template would have left nothing to judge, so it was kept.
    is_only_template: bool = False

    @cached_property
    def places(self) -> list[int]:
        """Where each of the author's own passages stands in the whole."""
        return [place for place in range(len(self.whole.passages)) if place not in self.kinds]

    @cached_property
    def own(self) -> Article:
        return replace(self.whole, passages=[self.whole.passages[place] for place in self.places])

    @cached_property
    def lines(self) -> list[Line]:
        """Of the author's own passages."""
        return lines_of(self.own)

    @property
    def sentences(self) -> list[Sentence]:
        return [passage.sentence for passage in self.own.passages]

    @property
    def language(self) -> Language:
        return self.whole.language

    @property
    def left_out(self) -> list[LeftOutSpan]:
        passages = self.whole.passages
        spans = list(self.parts)
        for kind, run in groupby(range(len(passages)), self.kinds.get):
            if kind and (places := list(run)):
                spans.append((passages[places[0]].whole.start, passages[places[-1]].whole.end, kind))
        return [
            LeftOutSpan(start=start, end=end, text=self.whole.text[start:end], kind=kind)
            for start, end, kind in sorted(spans)
        ]

    def without(self, indexes: Iterable[int], kind: LeftOutKind = "template") -> "PreparedArticle":
        """`indexes` count in `sentences`."""
        further = {self.places[index]: kind for index in indexes}
        if len(further) == len(self.places):
            return replace(self, is_only_template=True)
        return replace(self, kinds={**self.kinds, **further}) if further else self

    def profile(self, word_vectors: WordVectors) -> Profile:
        if "_profile" not in vars(self):
            vars(self)["_profile"] = make_profile(self.own, word_vectors)
        return vars(self)["_profile"]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_profile"}


def cut(text: str, span: Span, offset: int = 0) -> Span:
    """A passage's own spans show a web page's tags as blanks. This one is of the text as sent."""
    start, end = span.start + offset, span.end + offset
    return Span(start=start, end=end, text=text[start:end])


def prepare_article(
    text: str, *, language: LanguageOption = "auto", field: str = "text", template: Template | None = None
) -> PreparedArticle:
    # What is no sound string goes straight to the reader, which words the refusal.
    visible, markup = (
        blank_markup(text) if isinstance(text, str) and not _SURROGATE.search(text) else (text, [])
    )
    article = read_article(visible, language=language, field=field)
    if visible != text:
        passages = [replace(each, whole=cut(text, each.whole)) for each in article.passages]
        article = replace(article, text=text, passages=passages)
    prepared = PreparedArticle(
        article, find_apparatus(article), tuple((start, end, "markup") for start, end in markup)
    )
    if template is None:
        return prepared
    return prepared.without(index for index, each in enumerate(prepared.sentences) if template.covers(each))
