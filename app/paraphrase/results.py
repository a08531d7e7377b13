"""What a comparison returns. The same classes are the JSON replies."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from paraphrase.options import Language, ModelName

Grade = Literal["precise", "near", "non"]
Relation = Literal["same", "a_says_more", "b_says_more", "conflict", "unrelated"]
LeftOutKind = Literal["shared", "template", "references", "quotation", "signature", "markup"]
DifferenceKind = Literal["negation", "number", "literal", "name", "antonym", "order", "extra"]

# The order of every network's outputs.
GRADES: tuple[Grade, ...] = ("precise", "near", "non")


def _is_absent(value: object) -> bool:
    return value is None


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)


class Span(Result):
    """Code points of the text as sent: `sent[start:end] == text`."""

    start: int
    end: int
    text: str


class Grades(Result):
    """The probability of each grade. They sum to 1."""

    precise: float
    near: float
    non: float

    def __getitem__(self, grade: Grade) -> float:
        return float(getattr(self, grade))


class Notice(Result):
    """Something that lowers trust in a verdict."""

    code: str
    message: str


class Match(Result):
    """A phrase of each text, saying the same thing."""

    a: Span
    b: Span
    similarity: float


class Difference(Result):
    """A place where the texts differ. A side is null when that text has nothing there."""

    kind: DifferenceKind
    a: Span | None
    b: Span | None


class Evidence(Result):
    matches: list[Match]
    differences: list[Difference]


class Matrix(Result):
    """`similarities[i][j]` is the cosine of `a[i]` with `b[j]`: words, or the sentences of articles."""

    a: list[Span]
    b: list[Span]
    similarities: list[list[float]]


class LeftOutSpan(Span):
    kind: LeftOutKind


class LeftOut(Result):
    """What was set aside in each text before judging."""

    a: list[LeftOutSpan]
    b: list[LeftOutSpan]


class Verdict(Result):
    probability: float
    is_paraphrase: bool
    grade: Grade
    grades: Grades
    language: Language = Field(description="An ISO 639-1 code, or `mixed`.")
    model: ModelName
    warnings: list[Notice]
    relation: Relation | None = Field(default=None, exclude_if=_is_absent, description="From `deep`.")
    left_out: LeftOut | None = Field(default=None, exclude_if=_is_absent, description="When anything was.")
    evidence: Evidence | None = Field(default=None, exclude_if=_is_absent, description="With `explain`.")
    matrix: Matrix | None = Field(default=None, exclude_if=_is_absent, description="With `matrix`.")


class Alignment(Result):
    """A passage of each article, saying the same thing."""

    a: Span
    b: Span
    probability: float
    differences: list[Difference] | None = Field(
        default=None, exclude_if=_is_absent, description="With `explain`."
    )


class Coverage(Result):
    """The share of each article that lies inside an alignment."""

    a: float
    b: float


class ArticleVerdict(Verdict):
    coverage: Coverage
    alignments: list[Alignment]
    shares_passage: bool = Field(
        default=False, description="A passage of one is lifted from the other, word for word or reworded."
    )
