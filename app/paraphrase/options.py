"""The options of a comparison, shared by Python, HTTP and the command line."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Language = Literal["en", "zh", "ru"]
LanguageOption = Literal["auto", "en", "zh", "ru"]
ModelName = Literal["wurae", "hybrid"]
MinGrade = Literal["near", "precise"]

LANGUAGES: tuple[Language, ...] = ("en", "zh", "ru")


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    language: LanguageOption = Field(default="auto", description="`auto` reads it from each text's script.")
    model: ModelName | None = Field(default=None, description="By default the most accurate in the bundle.")
    min_grade: MinGrade = Field(default="near", description="The least grade that counts as a paraphrase.")
    threshold: float = Field(
        default=0.5, ge=0, le=1, allow_inf_nan=False, description="The least probability of a paraphrase."
    )
    explain: bool = Field(default=False, description="Add the evidence for the verdict.")
