"""The rerank formats of Cohere, Jina and Text Embeddings Inference. The score is sameness, not relevance."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, RootModel

from paraphrase.errors import InputError
from paraphrase.options import MinGrade
from paraphrase.results import Verdict
from paraphrase.service.bodies import parse_json, validate
from paraphrase.service.calls import Answer, Call

if TYPE_CHECKING:
    from paraphrase.detector import Detector

Document = str | dict[str, Any]


def _is_absent(value: object) -> bool:
    return value is None


class RerankRequest(BaseModel):
    """Clients send fields of their own, and nulls. Both are passed over."""

    model_config = ConfigDict(extra="ignore", frozen=True, strict=True)

    query: str
    documents: Annotated[list[Document], Field(fail_fast=True)] | None = Field(
        default=None, description="For Cohere's and Jina's reply."
    )
    texts: Annotated[list[str], Field(fail_fast=True)] | None = Field(
        default=None, description="Instead of `documents`, for the reply of Text Embeddings Inference."
    )
    top_n: int | None = Field(default=None, ge=1)
    rank_fields: Annotated[list[str], Field(max_length=32)] | None = Field(
        default=None, description="Of documents that are objects; `text` by default."
    )
    return_documents: bool | None = None
    return_text: bool | None = None
    model: str | None = Field(default=None, description="Another maker's name stands for the default model.")
    min_grade: MinGrade | None = None


class Ranked(BaseModel):
    index: int
    relevance_score: float = Field(description="The verdict's `probability`.")
    document: dict[str, str] | None = Field(default=None, exclude_if=_is_absent)


class Meta(BaseModel):
    warnings: list[str] = Field(description="One for each document that could not be read, and so scores 0.")


class CohereReply(BaseModel):
    results: list[Ranked]
    meta: Meta


class Scored(BaseModel):
    index: int
    score: float = Field(description="The verdict's `probability`.")
    text: str | None = Field(default=None, exclude_if=_is_absent)
    warning: str | None = Field(default=None, exclude_if=_is_absent, description="Why it scores 0 unread.")


class TeiReply(RootModel[list[Scored]]):
    """Best first."""


def rerank(detector: "Detector", call: Call) -> Answer:
    # The front imports this module too, and needs no models.
    from paraphrase.graders import MODEL_NAMES

    request = validate(parse_json(call.body), RerankRequest)
    field, texts = _texts_of(request, detector.settings.max_mine_texts)
    options: dict[str, Any] = {"min_grade": request.min_grade or "near"}
    if request.model in MODEL_NAMES:
        options["model"] = request.model
    outcomes = _compare_with_each(detector, request.query, texts, options)
    scores = [each.probability if isinstance(each, Verdict) else 0.0 for each in outcomes]
    warnings = {
        index: each.worded(f"{field}[{index}]", **call.advice)
        for index, each in enumerate(outcomes)
        if isinstance(each, InputError)
    }
    order = sorted(range(len(texts)), key=lambda index: -scores[index])[: request.top_n]
    echoes = {
        index: texts[index].encode(errors="replace").decode()
        for index in (order if request.return_documents or request.return_text else ())
    }
    verdicts = [each for each in outcomes if isinstance(each, Verdict)]
    if field == "texts":
        scored = [
            Scored(index=i, score=scores[i], text=echoes.get(i), warning=warnings.get(i)) for i in order
        ]
        return TeiReply(scored), verdicts
    ranked = [
        Ranked(index=i, relevance_score=scores[i], document={"text": echoes[i]} if echoes else None)
        for i in order
    ]
    return CohereReply(results=ranked, meta=Meta(warnings=list(warnings.values()))), verdicts


def _texts_of(request: RerankRequest, limit: int) -> tuple[str, list[str]]:
    field, given = ("documents", request.documents) if request.texts is None else ("texts", request.texts)
    if given is None:
        raise InputError("invalid_request", "is missing. Give it, or texts.", field)
    if len(given) > limit:
        raise InputError("invalid_request", f"has {len(given):,} items and the limit is {limit:,}.", field)
    names = request.rank_fields or ["text"]
    texts = []
    for index, document in enumerate(given):
        parts = [document] if isinstance(document, str) else [document.get(name) for name in names]
        if not (found := [part for part in parts if isinstance(part, str)]):
            cause = f"has no string under {' or '.join(names)}. Name its fields in rank_fields."
            raise InputError("invalid_request", cause, f"{field}[{index}]")
        texts.append("\n".join(found))
    return field, texts


def _compare_with_each(
    detector: "Detector", query: str, texts: list[str], options: dict[str, Any]
) -> list[Verdict | InputError]:
    """Clients expect a long text to be cut short. It is read whole instead, as an article."""
    outcomes = detector.compare_many([(query, text) for text in texts], return_errors=True, **options)
    for index, outcome in enumerate(outcomes):
        if isinstance(outcome, InputError) and outcome.reason == "sentence_too_long":
            try:
                outcome = outcomes[index] = detector.compare_articles(query, texts[index], **options)
            except InputError as error:
                outcome = outcomes[index] = error
        if isinstance(outcome, InputError) and outcome.field != "text_b":
            raise InputError(outcome.code, outcome.cause, outcome.field and "query", outcome.reason)
    return outcomes
