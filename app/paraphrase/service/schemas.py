"""The bodies of requests and replies. Verdicts themselves are in `paraphrase.results`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from paraphrase.mining.results import Unit
from paraphrase.options import ModelName, Options
from paraphrase.results import Notice, Verdict
from paraphrase.service.problems import Problem


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _keep_few_fields(cls, value: object) -> object:
        """Pydantic reports every unknown field, which takes seconds for a million. The first is enough."""
        if isinstance(value, dict) and len(value) > 100:
            return dict(item for item, _ in zip(value.items(), range(100), strict=False))
        return value


class Request(Options, Fields):
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Options.model_fields}


class TextPair(Fields):
    text_a: str
    text_b: str


class PairRequest(Request, TextPair):
    """Two texts and the options."""

    matrix: bool = Field(default=False, description="Add the similarity matrix.")


class BatchRequest(Request):
    pairs: list[TextPair] = Field(
        min_length=1,
        fail_fast=True,
        description="At most `limits.max_batch_pairs` of `/info`: 256 by default.",
    )


class MineRequest(Request):
    texts: list[str] = Field(
        min_length=1,
        fail_fast=True,
        description="With `against`, at most `limits.max_mine_texts` of `/info`: 2,000 by default.",
    )
    against: Annotated[list[str], Field(fail_fast=True)] | None = Field(
        default=None, description="Look for paraphrases of `texts` among these, and not among themselves."
    )
    unit: Unit = Field(default="sentence", description="What each text is.")
    passages: bool = Field(
        default=False,
        description="Also list articles that are no paraphrases as wholes, but share a passage.",
    )


class RefusedPair(BaseModel):
    error: Problem


class BatchReply(BaseModel):
    results: list[Verdict | RefusedPair] = Field(description="In the order of `pairs`.")


class DocumentText(BaseModel):
    text: str
    warnings: list[Notice] = Field(description="What could not be read, or was guessed.")


class Status(BaseModel):
    status: Literal["ok"] = "ok"


class Info(BaseModel):
    model_config = ConfigDict(extra="allow")

    version: str
    device: Literal["cpu", "cuda"]
    models: list[ModelName]
    default_model: ModelName = Field(description="For requests that name none.")
    languages: list[str] = Field(description="The ISO 639-1 codes of the languages served.")
    terms: Literal["commercial", "non-commercial"] = Field(description="The use that the bundle allows.")
    parser: str
    cache: str = Field(description="`memory` or `redis`.")
    workers: int
    limits: dict[str, int]
