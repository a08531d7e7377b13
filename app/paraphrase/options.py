"""The options of a comparison, shared by Python, HTTP and the command line."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, StrictStr

Language = str  # an ISO 639-1 code
LanguageOption = str  # a Language, or "auto"
ModelName = str
MinGrade = Literal["near", "precise"]

# Those that need no download. Bundles have an input for each, so the list never changes.
LANGUAGES: tuple[Language, ...] = ("en", "zh", "ru")


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    language: LanguageOption = Field(
        default="auto",
        pattern="^(auto|[a-z]{2})$",
        description="`auto`, or one of the `languages` of `/info`.",
    )
    model: ModelName | None = Field(
        default=None, description="One of the `models` of `/info`; by default its `default_model`."
    )
    min_grade: MinGrade = Field(default="near", description="The least grade that counts as a paraphrase.")
    threshold: float = Field(
        default=0.5, ge=0, le=1, allow_inf_nan=False, description="The least probability of a paraphrase."
    )
    explain: bool = Field(default=False, description="Add the evidence for the verdict.")
    ignore: tuple[StrictStr, ...] = Field(
        default=(),
        strict=False,  # a list will do
        fail_fast=True,
        description="For articles: templates to leave out, such as an assignment's header.",
    )
