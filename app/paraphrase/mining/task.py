"""What a search was asked for, in a form that can be sent to a worker."""

from dataclasses import dataclass
from typing import get_args

from paraphrase.compare.comparer import Comparer
from paraphrase.errors import InputError
from paraphrase.mining.articles import ArticleExaminer
from paraphrase.mining.results import Unit
from paraphrase.mining.sentences import SentenceExaminer
from paraphrase.options import Options


@dataclass(frozen=True)
class Task:
    unit: Unit
    options: Options
    passages: bool = False

    def examiner(self, comparer: Comparer) -> SentenceExaminer | ArticleExaminer:
        if self.unit not in get_args(Unit):
            raise InputError("invalid_request", "Option unit: Input should be 'sentence' or 'article'.")
        if self.unit == "article":
            return ArticleExaminer(comparer, self.options, self.passages)
        if self.passages:
            raise InputError("invalid_request", "Option passages is for articles. Set the unit to article.")
        return SentenceExaminer(comparer, self.options)
