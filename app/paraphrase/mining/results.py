"""What mining returns. The same classes are the JSON reply."""

from typing import Literal

from pydantic import Field

from paraphrase.results import ArticleVerdict, Result, Verdict

Unit = Literal["sentence", "article"]
Side = Literal["texts", "against"]


class FoundPair(Verdict):
    """The verdict on two texts of a collection."""

    index_a: int = Field(description="Into `texts`.")
    index_b: int = Field(description="Into `against` when it is given, else into `texts`.")


class FoundArticlePair(FoundPair, ArticleVerdict):
    """The verdict on two articles of a collection."""


class Skipped(Result):
    """A text that could not be read. `code` and `detail` are those of a refusal."""

    field: Side
    index: int
    code: str
    detail: str


class SharedTemplate(Result):
    """A passage that a large share of the articles have, and that was left out of them."""

    text: str
    count: int = Field(description="How many have it. Copies of one article count once.")


class Findings(Result):
    pairs: list[FoundArticlePair | FoundPair] = Field(
        description="The paraphrases, likeliest first. With `passages`, also articles that share one."
    )
    groups: list[list[int]] = Field(description="Indexes of texts that say one thing. Empty with `against`.")
    skipped: list[Skipped]
    keep: list[int] = Field(default=[], description="For each group, the index of the text to keep.")
    templates: list[SharedTemplate] = Field(
        default=[], description="Left out of the articles that have them."
    )
