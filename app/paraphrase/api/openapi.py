"""What FastAPI cannot work out for the OpenAPI document: bodies that it never reads, refusals and keys."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from paraphrase.api.keys import is_open
from paraphrase.api.responses import MEDIA_TYPE
from paraphrase.service.examples import Examples
from paraphrase.service.problems import Problem, problem
from paraphrase.settings import Settings

EXAMPLE_DETAILS = {
    "malformed_body": "The body is not JSON: Expecting value at line 1, column 12.",
    "unauthorized": "The key is missing or wrong.",
    "body_too_large": "The body is over the limit of 8,388,608 bytes.",
    "invalid_request": "text_b is missing.",
    "blank_text": "text_a has nothing to read.",
    "unsupported_language": "text_a is in a script that is not supported.",
    "text_too_long": "text_a is too long for a sentence. Use /paraphrase/article.",
    "unreadable_document": "essay.pdf holds pictures and no text.",
    "forbidden": "A page of another origin may not use collections.",
    "not_found": "There is no collection named 'tickets'.",
    "collection_exists": "The collection 'tickets' exists, with the unit article.",
    "collection_full": "The collection has 1,000,000 texts, and 1 more would pass the limit.",
    "store_unavailable": "The store in PostgreSQL cannot be used: connection failed.",
    "rebuilding": "The collection's vectors are being rebuilt for this bundle: 1,280 of 5,000 are ready.",
    "overloaded": "The queue is full.",
    "internal_error": "The service failed on this request.",
    "not_ready": "The models are not loaded yet.",
}
ANY_WORKER_REFUSALS = (
    "unauthorized",
    "body_too_large",
    "invalid_request",
    "overloaded",
    "internal_error",
    "not_ready",
)
TEXT_REFUSALS = ("malformed_body", "blank_text", "unsupported_language", "text_too_long")
REFERENCE = "#/components/schemas/{model}"
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}

# The schemas that `described` has referred to.
_bodies: dict[type[BaseModel], None] = {Problem: None}


def described(
    tag: str,
    reply: Any,
    body: type[BaseModel] | None = None,
    examples: Examples | None = None,
    codes: tuple[str, ...] = (),
) -> dict[str, Any]:
    """The decorator's arguments for a route that a worker answers."""
    codes = (*ANY_WORKER_REFUSALS, *(TEXT_REFUSALS if body else ()), *codes)
    arguments = {"tags": [tag], "response_model": reply, "responses": refusals(*codes)}
    if body:
        _bodies[body] = None
        content = {
            "schema": {"$ref": REFERENCE.format(model=body.__name__)},
            "examples": {name: {"value": value} for name, value in (examples or {}).items()},
        }
        is_required = any(field.is_required() for field in body.model_fields.values())
        arguments["openapi_extra"] = {
            "requestBody": {"required": is_required, "content": {"application/json": content}}
        }
    return arguments


def refusals(*codes: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI responses for these codes."""
    by_status: dict[int, list[Problem]] = {}
    for code in codes:
        example = problem(code, EXAMPLE_DETAILS[code])
        by_status.setdefault(example.status, []).append(example)
    return {status: _response(examples) for status, examples in by_status.items()}


def complete_document(app: FastAPI, settings: Settings) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        schemas = document["components"]["schemas"]
        _, bodies = models_json_schema([(body, "validation") for body in _bodies], ref_template=REFERENCE)
        schemas |= bodies["$defs"] | schemas
        schemas["BatchRequest"]["properties"]["pairs"]["maxItems"] = settings.max_batch_pairs
        _describe_keys(document, required=bool(settings.api_keys))
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _describe_keys(document: dict[str, Any], *, required: bool) -> None:
    document["components"]["securitySchemes"] = {
        "key": {"type": "http", "scheme": "bearer", "description": "Needed when PARAPHRASE_API_KEYS is set."}
    }
    for path, methods in document["paths"].items():
        if required and not is_open(path):
            for operation in methods.values():
                operation["security"] = [{"key": []}]


def _response(examples: list[Problem]) -> dict[str, Any]:
    content = {
        "schema": {"$ref": REFERENCE.format(model="Problem")},
        "examples": {example.code: {"value": example.model_dump()} for example in examples},
    }
    response = {
        "description": ", ".join(f"`{example.code}`" for example in examples),
        "content": {MEDIA_TYPE: content},
    }
    return {**response, "headers": RETRY_AFTER} if examples[0].status in (429, 503) else response
